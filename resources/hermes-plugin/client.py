"""JSON-RPC over the host's socket, with one total deadline for each call."""

import json
import math
import os
import socket
import struct
import time
from pathlib import Path

from .launcher import START_WAIT, GuestLauncher, Launcher
from .wire import MAX_LINE_BYTES, Params, encode, fit

_PERMANENT_CODES = frozenset({-32700, -32600, -32601, -32602})
_RETRY_PAUSE = 0.03
_REPLY_MARGIN = 0.15  # for the reply to get here before we stop listening
_MAX_REPLY_BYTES = 4 * MAX_LINE_BYTES


class HostError(Exception):
    """A call failed, and may work later."""


class RefusedError(HostError):
    """The request itself is at fault, so sending it again is useless."""


class UnansweredError(HostError):
    """The request went out and no answer came, so the host may have acted on it."""


class Client:
    """Opens a connection for each call, so threads share nothing and a late reply cannot be taken for the next."""

    def __init__(self, socket_path: str, launcher: Launcher | GuestLauncher) -> None:
        self._socket_path = socket_path
        self._launcher = launcher

    def call(
        self,
        method: str,
        params: Params,
        wait: float,
        *,
        repeatable: bool = True,
        tell_deadline: bool = False,
        reach_within: float = math.inf,
    ) -> Params:
        """Return the result, or raise HostError after `wait` seconds (START_WAIT for a host that is starting).

        A request that is not `repeatable` is never sent twice. `tell_deadline` adds the time left as `deadline_ms`.
        `reach_within` ends a long wait early if there is no host to wait for.
        """
        began = time.monotonic()

        def deadline(seconds: float = wait) -> float:
            return max(began + seconds, min(began + START_WAIT, self._launcher.expected_by()))

        params = fit(params)
        reached = sent = False
        while True:
            try:
                with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM) as link:
                    until = deadline()
                    self._connect(link, until)
                    reached = True
                    line = _request(method, _with_deadline(params, until) if tell_deadline else params)
                    link.settimeout(_time_left(until))
                    link.sendall(line)
                    sent = True
                    return _result(_read_line(link, until))
            except OSError as error:
                # A host that hung up on us is handing the socket over; a third would only get in the way.
                if isinstance(error, FileNotFoundError | ConnectionRefusedError) and not reached:
                    self._launcher.start()
                if (sent and not repeatable) or time.monotonic() + _RETRY_PAUSE >= deadline(min(wait, reach_within)):
                    failure = UnansweredError if sent else HostError
                    raise failure(f"Memory OS did not answer: {error}") from error
            time.sleep(_RETRY_PAUSE)

    def wake(self) -> None:
        """Start the host if nothing is listening, without waiting for it."""
        with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM) as link:
            link.settimeout(_RETRY_PAUSE)
            try:
                link.connect(self._socket_path)
            except (FileNotFoundError, ConnectionRefusedError):
                self._launcher.start()
            except OSError:
                return  # busy or unusable, which another host would not mend

    def _connect(self, link: socket.socket, until: float) -> None:
        link.settimeout(_time_left(until))
        link.connect(self._socket_path)
        # Whoever can put a socket into the Hermes home can change this plugin too.
        if not isinstance(self._launcher, GuestLauncher) and self._peer_uid(link) != os.geteuid():
            raise HostError(f"{self._socket_path} belongs to another user")

    def _peer_uid(self, link: socket.socket) -> int:
        if not hasattr(socket, "SO_PEERCRED"):
            return Path(self._socket_path).stat().st_uid
        credentials = struct.Struct("iII")
        _pid, uid, _gid = credentials.unpack(link.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, credentials.size))
        return int(uid)


def _time_left(until: float) -> float:
    left = until - time.monotonic()
    if left <= 0:
        raise TimeoutError("timed out")
    return left


def _with_deadline(params: Params, until: float) -> Params:
    # With less than the margin left this times out unsent: the host would count as injected what nobody received.
    return params | {"deadline_ms": max(1, int(_time_left(until - _REPLY_MARGIN) * 1000))}


def _request(method: str, params: Params) -> bytes:
    try:
        line = encode({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + b"\n"
    except (TypeError, ValueError) as error:
        raise RefusedError(f"The request is not valid JSON: {error}") from error
    if len(line) > MAX_LINE_BYTES:
        raise RefusedError("The request is larger than 16 MiB")
    return line


def _read_line(link: socket.socket, until: float) -> bytearray:
    line = bytearray()
    while len(line) <= _MAX_REPLY_BYTES:
        link.settimeout(_time_left(until))
        chunk = link.recv(1 << 16)
        if not chunk:
            raise ConnectionResetError("the connection was closed")
        part, newline, _rest = chunk.partition(b"\n")
        line += part
        if newline:
            return line
    raise UnansweredError("The reply from Memory OS is too large")


def _result(line: bytearray) -> Params:
    try:
        reply = json.loads(line)
    except ValueError as error:
        raise UnansweredError("The reply from Memory OS is not JSON") from error
    match reply:
        case {"result": dict(result)}:
            return result
        case {"error": {"code": int(code), "message": str(message)}}:
            raise RefusedError(message) if code in _PERMANENT_CODES else HostError(message)
        case _:
            raise UnansweredError("The reply from Memory OS is not JSON-RPC")
