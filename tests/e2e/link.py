"""One connection to a host's socket."""

import contextlib
import json
import socket
from collections.abc import Iterator
from typing import Any, BinaryIO

from waiting import HANG_GUARD


def request_line(method: str, request_id: object = 1, /, **params: object) -> bytes:
    request = {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}
    return json.dumps(request, ensure_ascii=False).encode() + b"\n"


class Link:
    def __init__(self, connection: socket.socket, replies: BinaryIO) -> None:
        self.socket = connection
        self._replies = replies

    def send(self, data: bytes) -> None:
        self.socket.sendall(data)

    def receive(self) -> dict[str, Any]:
        line = self._replies.readline()
        if not line.endswith(b"\n"):
            raise ConnectionResetError("the host closed the connection")
        return json.loads(line)

    def call(self, method: str, /, **params: object) -> dict[str, Any]:
        self.send(request_line(method, **params))
        reply = self.receive()
        assert "result" in reply, reply
        return reply["result"]


@contextlib.contextmanager
def connect(path: str) -> Iterator[Link]:
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as replies:
        connection.settimeout(HANG_GUARD)
        connection.connect(path)
        yield Link(connection, replies)
