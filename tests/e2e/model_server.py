"""An OpenAI-compatible model on the loopback interface that records what Hermes sends it."""

import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

REPLY = "Noted."
SUMMARY = "## Goal\nThe summary alone mentions a zeppelin."

_FENCE = re.compile(r"<memory-context>(.*?)</memory-context>", re.DOTALL)


@dataclass
class ModelRequest:
    body: dict[str, Any]

    def texts(self, role: str) -> list[str]:
        return [message["content"] for message in self.body["messages"] if message["role"] == role]

    @property
    def recalled(self) -> str:
        """What is inside the memory fence of the newest user message."""
        return "\n".join(_FENCE.findall(self.texts("user")[-1]))

    @property
    def everything(self) -> str:
        return json.dumps(self.body["messages"], ensure_ascii=False)

    @property
    def tools(self) -> list[str]:
        return [tool["function"]["name"] for tool in self.body.get("tools", [])]


class ModelServer(ThreadingHTTPServer):
    """Answers each turn with REPLY, unless a tool call is queued, and Hermes's side calls with SUMMARY."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests: list[ModelRequest] = []
        self._queued: list[dict[str, Any]] = []
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def call_tool_next(self, name: str, arguments: dict[str, Any]) -> None:
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": 0, "id": f"call_{len(self.requests)}", "type": "function", "function": function}
        self._queued.append({"role": "assistant", "tool_calls": [call]})

    def answer(self, body: dict[str, Any]) -> dict[str, Any]:
        self.requests.append(ModelRequest(body))
        return self._queued.pop(0) if self._queued else {"role": "assistant", "content": REPLY}


class _Handler(BaseHTTPRequestHandler):
    server: ModelServer

    def do_GET(self) -> None:
        self.send_error(404)  # Hermes probes for several kinds of local server

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/v1/chat/completions":
            self.send_error(404)
        elif body.get("stream"):
            delta = self.server.answer(body)
            choices = [{"delta": delta}, {"delta": {}, "finish_reason": "stop" if "content" in delta else "tool_calls"}]
            events = [*(_completion("chat.completion.chunk", choice) for choice in choices), "[DONE]"]
            self._send("text/event-stream", "".join(f"data: {event}\n\n" for event in events))
        else:
            choice = {"message": {"role": "assistant", "content": SUMMARY}, "finish_reason": "stop"}
            self._send("application/json", _completion("chat.completion", choice))

    def log_message(self, *_arguments: object) -> None:
        pass

    def _send(self, content_type: str, text: str) -> None:
        payload = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)


def _completion(kind: str, choice: dict[str, Any]) -> str:
    return json.dumps(
        {"id": "1", "object": kind, "created": 0, "model": "test-model", "choices": [{"index": 0, **choice}]}
    )
