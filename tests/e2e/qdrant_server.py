"""Qdrant's REST interface over the official client: its request models check a body, and its local mode answers."""

import re
import threading
import warnings
from importlib.metadata import version
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python
from qdrant_client import QdrantClient, models

from loopback import Loopback, Reply, Request

VERSION = version("qdrant-client")

_BODIES = {
    "PUT ": models.CreateCollection,
    "PUT /index": models.CreateFieldIndex,
    "PUT /points": models.PointsList,
    "POST /points/delete": models.PointIdsList,
    "POST /points/count": models.CountRequest,
    "POST /points/query": models.QueryRequest,
}


def failure(status: int, message: str) -> Reply:
    return Reply({"status": {"error": message}, "time": 0.0}, status)


def _success(result: object) -> Reply:
    return Reply({"result": to_jsonable_python(result, exclude_none=True), "status": "ok", "time": 0.0})


class QdrantServer(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.key: str | None = None
        self.store = QdrantClient(":memory:")
        self.lock = threading.Lock()  # the local mode is for one thread at a time
        self.indexed: dict[str, list[str]] = {}  # payload fields by collection

    def settings(self) -> dict[str, str]:
        """The back end comes last, so that its default address is never in force."""
        return {"qdrant.url": self.url, "vector.backend": "qdrant"}

    def collections(self) -> list[str]:
        with self.lock:
            return sorted(each.name for each in self.store.get_collections().collections)

    def points(self, collection: str | None = None) -> dict[int, models.Record]:
        """Return the points of a collection, by default the only one."""
        [name] = [collection] if collection else self.collections()
        with self.lock:
            return {point.id: point for point in self.store.scroll(name, limit=10_000, with_vectors=True)[0]}

    def answer(self, request: Request) -> Reply:
        if request.path == "/":  # needs no key, so it cannot tell whether a key is right
            return Reply({"title": "qdrant - vector search engine", "version": VERSION})
        if self.key and request.headers["api-key"] != self.key:
            return Reply(b"Invalid API key or JWT", 401)
        if not (route := re.fullmatch(r"/collections(?:/([^/]+)(.*))?", request.path)):
            return Reply(status=404)
        with self.lock:
            if not route[1]:
                return _success(self.store.get_collections())
            try:
                return self._on_collection(route[1], f"{request.method} {route[2]}", request)
            except (ValidationError, ValueError, AssertionError) as refusal:
                self.complaints.append(f"{request.method} {request.path}: {refusal!r:.2000}")
                return failure(400, f"Wrong input: {refusal}")

    def _on_collection(self, name: str, action: str, request: Request) -> Reply:
        exists = self.store.collection_exists(name)
        if action == "GET /exists":
            return _success({"exists": exists})
        if action == "DELETE ":
            return _success(exists and self.store.delete_collection(name))
        assert request.headers.get_content_type() == "application/json"
        body = _BODIES[action].model_validate_json(request.body, strict=True)
        if action == "PUT ":
            if exists:
                return failure(409, f"Wrong input: Collection `{name}` already exists!")
            self.indexed[name] = []
            return _success(self.store.create_collection(name, body.vectors, body.sparse_vectors))
        if not exists:
            return failure(404, f"Not found: Collection `{name}` doesn't exist!")
        if isinstance(body, models.PointsList | models.PointIdsList):
            assert "wait=true" in request.query, "Qdrant would acknowledge this before doing it"
        return _success(self._perform(name, body))

    def _perform(self, name: str, body: Any) -> object:
        match body:
            case models.CreateFieldIndex():
                self.indexed[name].append(body.field_name)
                with warnings.catch_warnings(action="ignore"):  # that the local mode has no use for it
                    return self.store.create_payload_index(name, body.field_name, body.field_schema)
            case models.PointsList():
                for point in body.points:
                    indices = getattr(point.vector.get("sparse"), "indices", [])
                    assert all(0 <= index < 2**32 for index in indices), "a sparse index is an unsigned 32-bit number"
                return self.store.upsert(name, body.points)
            case models.PointIdsList():
                return self.store.delete(name, body)
            case models.CountRequest():
                return self.store.count(name, body.filter)
        return self.store.query_points(
            name,
            body.query,
            using=body.using,
            prefetch=body.prefetch,
            query_filter=body.filter,
            limit=body.limit or 10,
            offset=body.offset,
            score_threshold=body.score_threshold,
            with_payload=body.with_payload or False,
            with_vectors=body.with_vector or False,
        )
