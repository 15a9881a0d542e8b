"""Gets a host to listen when none does."""

import logging
import math
import os
import subprocess
import threading
import time
from pathlib import Path

from .connection import Connection

logger = logging.getLogger(__name__)

START_INTERVAL = 5.0
START_WAIT = 3.0

# Hermes loads its API keys into the environment, so only what is named here is passed on.
_PASSED_NAMES = frozenset(
    {"PATH", "HOME", "USER", "LOGNAME", "LANG", "LANGUAGE", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "HERMES_HOME"}
    | {"SSL_CERT_FILE", "SSL_CERT_DIR", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"}
    | {"HF_ENDPOINT", "HF_HUB_OFFLINE", "OLLAMA_HOST", "SSH_AUTH_SOCK"}
    | {"CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME"}
)
_PASSED_PREFIXES = ("LC_", "XDG_", "MEMORY_OS_")

# A service's stop kills all that is in its cgroup, so the host gets a scope of its own where the user has a manager.
_OWN_SCOPE = 'scope="systemd-run --user --scope --collect --quiet --"; $scope true && exec $scope "$@"; exec "$@"'


class Launcher:
    """Starts a host that outlives Hermes, at most once in START_INTERVAL seconds."""

    def __init__(self, connection: Connection) -> None:
        self._command = [connection.memoryctl, "--home", connection.home, "serve"]
        if "INVOCATION_ID" in os.environ:  # which systemd gives a service
            self._command = ["/bin/sh", "-c", _OWN_SCOPE, "sh", *self._command]
        self._lock = threading.Lock()
        self._started_at = -math.inf
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Start a host without waiting for it. A surplus one exits by itself."""
        with self._lock:
            if time.monotonic() - self._started_at < START_INTERVAL:
                return
            self._started_at = time.monotonic()
            try:
                self._process = subprocess.Popen(
                    self._command,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    cwd="/",
                    env=_environment(),
                    start_new_session=True,
                )
            except OSError as error:
                logger.warning("Cannot start Memory OS: %s", error)
                return
            # Waiting for the child keeps it from becoming a zombie under a long-lived gateway.
            threading.Thread(target=self._process.wait, name="memoryos-reaper", daemon=True).start()

    def expected_by(self) -> float:
        """Return the monotonic time until which a host that we have just started is worth waiting for."""
        running = self._process is not None and self._process.returncode is None
        return self._started_at + START_WAIT if running else -math.inf


class GuestLauncher:
    """Asks a host that we cannot start for a socket in the Hermes home, by making the folder for it."""

    def __init__(self, socket: Path) -> None:
        self._folder = socket.parent
        self._asked_at = -math.inf

    def start(self) -> None:
        """Ask, unless that has been done before."""
        try:
            self._folder.parent.mkdir(mode=0o700, exist_ok=True)
            self._folder.mkdir(mode=0o700)
        except OSError as error:
            logger.debug("Not asking for a socket: %s", error)
        else:
            self._asked_at = time.monotonic()

    def expected_by(self) -> float:
        """Return the monotonic time until which a socket that we have just asked for is worth waiting for."""
        return self._asked_at + START_WAIT


def _environment() -> dict[str, str]:
    # A system service is not told where its user's manager is.
    runtime = f"/run/user/{os.geteuid()}"
    return ({"XDG_RUNTIME_DIR": runtime} if Path(runtime).is_dir() else {}) | {
        name: value
        for name, value in os.environ.items()
        if name.upper() in _PASSED_NAMES or name.startswith(_PASSED_PREFIXES)
    }
