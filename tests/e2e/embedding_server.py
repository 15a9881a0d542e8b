"""An embedding service in OpenAI's and Ollama's dialects. Its models are all-MiniLM-L6-v2, turned and stretched."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from loopback import Loopback, Reply, Request
from real_models import MINILM_ONNX, OnnxEncoder, ReferenceTokenizer, unit

MODEL = "test-embedder"


@functools.cache
def _minilm() -> Callable[[str], np.ndarray]:
    tokenize, encode = ReferenceTokenizer(MINILM_ONNX), OnnxEncoder(MINILM_ONNX.file("onnx/model_quantized.onnx"))
    return functools.cache(lambda text: unit(encode(tokenize(text))))


@dataclass(frozen=True)
class Variant:
    """Knows what MiniLM knows, in vectors that cannot be compared with those of another seed."""

    dimensions: int = 384
    seed: int = 0
    offset: float = 0  # the length of a part that all vectors share, which pushes every cosine towards 1
    length: float = 1

    def embed(self, text: str) -> list[float]:
        rotation, shared = self._parts
        return (self.length * unit(rotation @ _minilm()(text) + self.offset * shared)).round(6).tolist()

    @functools.cached_property
    def _parts(self) -> tuple[np.ndarray, np.ndarray]:
        random = np.random.default_rng(self.seed)
        rotation = np.linalg.qr(random.normal(size=(max(self.dimensions, 384), 384))).Q[: self.dimensions]
        return rotation, unit(random.normal(size=self.dimensions))


def mentions(request: Request, text: str) -> bool:
    return any(text in each for each in request.json["input"])


def error(status: int, message: str, **headers: str) -> Reply:
    headers = {name.replace("_", "-").title(): value for name, value in headers.items()}
    return Reply({"error": {"message": message, "type": "invalid_request_error"}}, status, headers)


class EmbeddingServer(Loopback):
    def __init__(self) -> None:
        _minilm()
        super().__init__()
        self.models = {MODEL: Variant()}
        self.key: str | None = None

    def settings(self, provider: str = "openai", model: str = MODEL) -> dict[str, str]:
        """The provider comes last, so that its default address is never in force."""
        url = f"{self.url}/v1" if provider == "openai" else self.url
        return {"embedding.url": url, "embedding.model": model, "embedding.provider": provider}

    def times_sent(self, text: str) -> int:
        return sum(mentions(request, text) for request in self.requests)

    def answer(self, request: Request) -> Reply:
        if request.method != "POST" or request.path not in {"/v1/embeddings", "/api/embed"}:
            return Reply(b"404 page not found", 404)
        if self.key and (given := request.headers.get("Authorization", "")) != f"Bearer {self.key}":
            return error(401, f"Incorrect API key provided: {given.removeprefix('Bearer ')}")
        assert request.headers.get_content_type() == "application/json"
        name, texts = request.json["model"], request.json["input"]
        assert texts
        assert all(texts), "OpenAI refuses an empty text"
        if name not in self.models:
            return error(404, f"The model `{name}` does not exist")
        vectors = [self.models[name].embed(text) for text in texts]
        if request.path == "/api/embed":
            return Reply({"model": name, "embeddings": vectors})
        data = [{"object": "embedding", "index": index, "embedding": vector} for index, vector in enumerate(vectors)]
        usage = {"prompt_tokens": 0, "total_tokens": 0}
        return Reply({"object": "list", "model": name, "data": data[::-1], "usage": usage})  # only the index counts
