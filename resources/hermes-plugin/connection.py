"""The files that `memoryctl connect hermes` writes beside the plugin."""

import json
import os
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
    hermes_home: str = ""  # as the host knows it

    def is_out_of_reach(self, hermes_home: Path) -> bool:
        """Tell whether those paths are another machine's, as on a server or in a container."""
        if not self.socket:
            return True
        if os.access(self.socket, os.F_OK) or os.access(self.home, os.F_OK) or not self.hermes_home:
            return False
        return Path(self.hermes_home) != hermes_home.resolve() or not os.access(self.memoryctl, os.X_OK)


def read_connection(folder: Path) -> Connection:
    """Read connection.json. Raises OSError or ValueError."""
    path = folder / "connection.json"
    match content := json.loads(path.read_bytes()):
        case {"memoryctl": str(memoryctl), "home": str(home), "socket": str(socket), "profile": str(profile)}:
            return Connection(memoryctl, home, socket, profile, str(content.get("hermes_home", "")))
        case _:
            raise ValueError(f"{path} is incomplete; run `memoryctl connect hermes` again")


def read_tools(folder: Path) -> list[dict[str, Any]]:
    """Read the tools that this connection has. They are in a file because Hermes asks before the host may be up."""
    return [{key: tool[key] for key in ("name", "description", "parameters")} for tool in _tool_table(folder)]


def read_timeout(folder: Path, name: str) -> float | None:
    """Return the seconds that a slow tool may take, or None for any other."""
    return next((tool.get("timeout") for tool in _tool_table(folder) if tool["name"] == name), None)


def _tool_table(folder: Path) -> list[dict[str, Any]]:
    return list(json.loads((folder / "tools.json").read_bytes()))
