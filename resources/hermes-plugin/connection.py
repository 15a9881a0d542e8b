"""The files that `memoryctl connect hermes` writes beside the plugin."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Connection:
    """Where the host is, and which profile this Hermes home has in it."""

    memoryctl: str
    home: str
    socket: str
    profile: str


def read_connection(folder: Path) -> Connection:
    """Read connection.json. Raises OSError or ValueError."""
    path = folder / "connection.json"
    match json.loads(path.read_bytes()):
        case {"memoryctl": str(memoryctl), "home": str(home), "socket": str(socket), "profile": str(profile)}:
            return Connection(memoryctl, home, socket, profile)
        case _:
            raise ValueError(f"{path} is incomplete; run `memoryctl connect hermes` again")


def read_tools(folder: Path) -> list[dict[str, Any]]:
    """Read tools.json. It is a file because Hermes fixes its tool list before the host may be up."""
    return [
        {key: tool[key] for key in ("name", "description", "parameters")}
        for tool in json.loads((folder / "tools.json").read_bytes())
    ]
