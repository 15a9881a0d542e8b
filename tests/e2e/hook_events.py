"""A coding agent's session as `memoryctl hook` sees it, with the events that the real ones send."""

import itertools
import json
from pathlib import Path
from typing import Any

from memory_home import MemoryHome

AGENTS = ("claude-code", "codex", "gemini-cli")
_numbers = itertools.count()


class HookedSession:
    def __init__(self, memory: MemoryHome, agent: str, name: str, cwd: Path | str = "/") -> None:
        self.memory = memory
        self.agent = agent
        self.name = name
        self.cwd = cwd
        self._turn: dict[str, str] = {}

    def send(self, event: str, **fields: object) -> dict[str, Any]:
        common = {"session_id": self.name, "cwd": str(self.cwd), "hook_event_name": event, "transcript_path": None}
        return json.loads(self.memory.attempt("hook", self.agent, stdin=json.dumps(common | fields)).stdout)

    def start(self, source: str = "startup") -> dict[str, Any]:
        return self.send("SessionStart", source=source)

    def prompt(self, text: str, **fields: object) -> dict[str, Any]:
        number = next(_numbers)
        if self.agent == "gemini-cli":
            self._turn = {"prompt": text}
            return self.send("BeforeAgent", prompt=text, timestamp=f"2026-03-01T10:00:00.{number:06}Z", **fields)
        self._turn = {"turn_id" if self.agent == "codex" else "prompt_id": f"turn-{number}"}
        return self.send("UserPromptSubmit", prompt=text, **self._turn, **fields)

    def stop(self, reply: str) -> dict[str, Any]:
        if self.agent == "gemini-cli":
            return self.send("AfterAgent", prompt_response=reply, **self._turn)
        return self.send("Stop", last_assistant_message=reply, **self._turn)

    def turn(self, text: str, reply: str = "Noted.") -> str:
        """Return what the model was given with the prompt."""
        given = context_of(self.prompt(text))
        self.stop(reply)
        return given

    def end(self) -> dict[str, Any]:
        return self.send("SessionEnd", reason="other")

    def stored(self) -> list[str]:
        return self.memory.transcript(self.name)


def context_of(output: dict[str, Any]) -> str:
    return output.get("hookSpecificOutput", {}).get("additionalContext", "")
