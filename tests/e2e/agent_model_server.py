"""A model on the loopback interface for Codex, Gemini CLI and Claude Code, each in its maker's protocol."""

import json
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from loopback import Loopback, Reply, Request

REPLY = "Noted."
SUMMARY = "The summary alone mentions a zeppelin."

Json = dict[str, Any]


@dataclass
class ToolCall:
    name: str
    arguments: Json
    preamble: str = ""


@dataclass
class AgentRequest:
    body: Json

    @property
    def everything(self) -> str:
        """All the text that the model was sent, apart from the descriptions of tools."""
        parts = ("instructions", "input", "systemInstruction", "contents", "system", "messages")
        return "\n".join(_strings([self.body.get(part) for part in parts]))

    @property
    def tools(self) -> list[str]:
        """The tools on offer. One of Codex's that is in a namespace is written NAMESPACE.NAME."""
        names = []
        for tool in self.body.get("tools", []):
            if "functionDeclarations" in tool:
                names += [function["name"] for function in tool["functionDeclarations"]]
            elif tool.get("type") == "namespace":
                names += [f"{tool['name']}.{function['name']}" for function in tool["tools"]]
            else:
                names.append(tool.get("name") or tool["type"])
        return names


class AgentModelServer(Loopback):
    """Answers each turn with `reply`, unless a tool call is queued, and requests that offer no tools with SUMMARY."""

    def __init__(self) -> None:
        super().__init__()
        self.reply = REPLY
        self.turns: list[AgentRequest] = []  # a tool call makes two: one before it, and one with its result
        self.input_tokens = 100  # as reported to the agent, which compacts when it nears the context's size
        self._queued: list[ToolCall] = []

    def call_tool_next(self, name: str, arguments: Json, preamble: str = "") -> None:
        """Call a tool, named as in AgentRequest.tools, after saying the preamble."""
        self._queued.append(ToolCall(name, arguments, preamble))

    def answer(self, request: Request) -> Reply:
        if request.method != "POST":
            return Reply(status=404)
        if request.path == "/v1/responses":
            return _stream(_openai(*self._decide(request), self.input_tokens))
        if request.path == "/v1/messages":
            return _stream(_anthropic(*self._decide(request), self.input_tokens, request.json["model"]))
        if request.path.endswith(":streamGenerateContent"):
            return _stream([_gemini(*self._decide(request), self.input_tokens)])
        if request.path.endswith(":generateContent"):
            return Reply(_gemini(SUMMARY, None, self.input_tokens))
        return Reply(status=404)

    def _decide(self, request: Request) -> tuple[str, ToolCall | None]:
        turn = AgentRequest(request.json)
        if not turn.tools:
            return SUMMARY, None
        self.turns.append(turn)
        if not self._queued:
            return self.reply, None
        call = self._queued.pop(0)
        return call.preamble, call


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _strings(child)


def _new_id(prefix: str) -> str:
    return f"{prefix}_{uuid.uuid4().hex}"


def _stream(events: list[Json]) -> Reply:
    text = ""
    for event in events:
        if "type" in event:
            text += f"event: {event['type']}\n"
        text += f"data: {json.dumps(event)}\n\n"
    return Reply(text.encode(), headers={"Content-Type": "text/event-stream"})


def _openai(text: str, call: ToolCall | None, input_tokens: int) -> list[Json]:
    items: list[Json] = []
    if text:
        content = [{"type": "output_text", "text": text}]
        items.append({"type": "message", "id": _new_id("msg"), "role": "assistant", "content": content})
    if call:
        namespace, _, name = call.name.rpartition(".")
        function = {"name": name, "namespace": namespace or None, "arguments": json.dumps(call.arguments)}
        items.append({"type": "function_call", "id": _new_id("fc"), "call_id": _new_id("call"), **function})
    response = {"id": _new_id("resp")}
    usage = {"input_tokens": input_tokens, "output_tokens": 1, "total_tokens": input_tokens + 1}
    return [
        {"type": "response.created", "response": response},
        *({"type": "response.output_item.done", "item": item} for item in items),
        {"type": "response.completed", "response": response | {"usage": usage}},
    ]


def _anthropic(text: str, call: ToolCall | None, input_tokens: int, model: str) -> list[Json]:
    blocks: list[tuple[Json, Json]] = []
    if text:
        blocks.append(({"type": "text", "text": ""}, {"type": "text_delta", "text": text}))
    if call:
        use = {"type": "tool_use", "id": _new_id("toolu"), "name": call.name, "input": {}}
        blocks.append((use, {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}))
    usage = {"input_tokens": input_tokens, "output_tokens": 1}
    message = {"id": _new_id("msg"), "type": "message", "role": "assistant", "model": model, "content": []}
    events: list[Json] = [{"type": "message_start", "message": message | {"usage": usage}}]
    for index, (block, delta) in enumerate(blocks):
        events += [
            {"type": "content_block_start", "index": index, "content_block": block},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    ending = {"stop_reason": "tool_use" if call else "end_turn"}
    return [*events, {"type": "message_delta", "delta": ending, "usage": usage}, {"type": "message_stop"}]


def _gemini(text: str, call: ToolCall | None, input_tokens: int) -> Json:
    parts: list[Json] = [{"text": text}] if text else []
    if call:
        parts.append({"functionCall": {"name": call.name, "args": call.arguments}})
    return {
        "candidates": [{"index": 0, "content": {"role": "model", "parts": parts}, "finishReason": "STOP"}],
        "usageMetadata": {
            "promptTokenCount": input_tokens,
            "candidatesTokenCount": 1,
            "totalTokenCount": input_tokens + 1,
        },
    }
