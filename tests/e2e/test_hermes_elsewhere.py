"""Hermes where it cannot see our home: in a mount namespace, as in Docker, and behind an sshd on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from link import connect, request_line
from memory_home import MEMORYCTL, MemoryHome
from model_server import REPLY, ModelRequest, ModelServer
from optional_parts import require
from real_hermes import HERMES, Hermes
from sandbox import Sandbox, files_under
from waiting import wait_until

FACT = "My cat is called Biscuit."
QUESTION = "What is my cat called?"
GUEST_SOCKET = "memoryos/.cache/host.sock"

UNSHARE = ("unshare", "--map-root-user", "--mount")
# The home is mounted elsewhere, and all else of the user's is covered.
CONTAINER = """
set -e
mount --bind "$1" "$2"
mount -t tmpfs none "$3"
mount -t tmpfs none "$4"
export HERMES_HOME="$2" HOME="$2"
cd /
shift 4
exec "$@"
"""
SSHD_CONFIG = """\
ListenAddress 127.0.0.1:{port}
HostKey {folder}/key
AuthorizedKeysFile {folder}/key.pub
PidFile none
StrictModes no
UsePAM no
"""
SSH_CONFIG = """\
Host server
  HostName 127.0.0.1
  Port {port}
  IdentityFile {folder}/key
  IdentitiesOnly yes
  UserKnownHostsFile {folder}/known_hosts
  StrictHostKeyChecking accept-new
  LogLevel ERROR
"""


@pytest.fixture
def short_folder() -> Iterator[Path]:
    """For paths that a socket must fit under."""
    with tempfile.TemporaryDirectory(prefix="mos-") as name:
        yield Path(name)


def in_container(sandbox: Sandbox, model: ModelServer, mount_point: Path, prompt: str) -> ModelRequest:
    require(
        subprocess.run([*UNSHARE, "true"], capture_output=True, check=False).returncode == 0,
        "User namespaces are refused here, as in most containers: run the tests where `unshare -rm true` succeeds",
    )
    mounts = (sandbox.hermes_home, mount_point, sandbox.root, MEMORYCTL.parent)
    hermes = (HERMES, "-z", prompt, "-t", "memory")
    output = sandbox.run(*UNSHARE, "sh", "-c", CONTAINER, "sh", *mounts, *hermes)
    assert output.strip().endswith(REPLY), output
    return model.requests[-1]


def test_hermes_in_a_container_works_after_one_connect(
    hermes: Hermes, idle_memory: MemoryHome, sandbox: Sandbox, model: ModelServer, short_folder: Path
) -> None:
    before = hermes.config.read_bytes()
    idle_memory.run("connect", "hermes", "--docker", "--yes")
    assert "memory_search" in in_container(sandbox, model, short_folder, FACT).tools
    assert "Biscuit" in in_container(sandbox, model, short_folder, QUESTION).recalled
    assert (idle_memory.count("messages"), hermes.spooled()) == (4, [])

    idle_memory.stop()
    in_container(sandbox, model, short_folder, "My dog is called Pretzel.")
    assert "keep the window or `memoryctl serve` running" in idle_memory.attempt("doctor", status=1).stdout
    idle_memory.serve()
    wait_until((hermes.home / GUEST_SOCKET).exists, "the next host listens there")
    in_container(sandbox, model, short_folder, "Hello.")
    assert "Pretzel" in idle_memory.search("dog")
    assert "incomplete" not in sandbox.run(HERMES, "backup", "-o", sandbox.root / "backup.zip")

    idle_memory.run("disconnect", "hermes")
    assert (hermes.config.read_bytes(), (hermes.home / "memoryos").exists()) == (before, False)


def test_a_guest_gets_its_own_profiles_hooks_and_tools_alone(
    hermes: Hermes, memory: MemoryHome, short_folder: Path
) -> None:
    memory.tell("s1", FACT, scope={"profile": "private"})
    assert not (hermes.home / GUEST_SOCKET).exists()
    (hermes.home / GUEST_SOCKET).parent.mkdir(parents=True)
    (short_folder / "home").symlink_to(hermes.home)
    wait_until((hermes.home / GUEST_SOCKET).exists, "the host listens there")
    with connect(str(short_folder / "home" / GUEST_SOCKET)) as link:
        asked = {"session_id": "s2", "user_message": QUESTION, "scope": {"profile": "private"}}
        assert link.call("pre_llm_call", **asked)["context"] == ""
        assert memory.call("traces.list")["traces"][0]["scope"] == {"profile": "default"}
    with socket.socket(socket.AF_UNIX) as link, link.makefile("rw") as stream:
        link.connect(str(short_folder / "home" / GUEST_SOCKET))
        print(request_line("export", path=str(short_folder / "out")).decode().strip(), file=stream, flush=True)
        assert "only hooks and tools" in json.loads(stream.readline())["error"]["message"]


class Sshd:
    """This account behind an sshd on loopback, which the sandbox's ssh knows as `server`."""

    def __init__(self, sandbox: Sandbox, folder: Path) -> None:
        program = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
        require(program and shutil.which("ssh"), "sshd or ssh is missing: install openssh-server and openssh-client")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._address = probe.getsockname()
        sandbox.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key")
        for name, text in (("sshd_config", SSHD_CONFIG), ("ssh_config", SSH_CONFIG)):
            (folder / name).write_text(text.format(port=self._address[1], folder=folder))
        # ssh finds its settings by the account's entry, not by HOME.
        (folder / "ssh").write_text(f'#!/bin/sh\nexec {shutil.which("ssh")} -F {folder}/ssh_config "$@"\n')
        (folder / "ssh").chmod(0o700)
        sandbox.environment["PATH"] = f"{folder}:{sandbox.environment['PATH']}"
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)
        self._command = [program, "-D", "-f", folder / "sshd_config", "-E", folder / "log"]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        self._process = subprocess.Popen(self._command)
        wait_until(self._listens, "sshd listens")

    def stop(self) -> None:
        """End its connections too, as a server that goes down does."""
        if process := self._process:
            self._process = None
            for child in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
                os.kill(int(child), signal.SIGTERM)
            process.terminate()
            process.wait()

    def _listens(self) -> bool:
        with socket.socket() as link:
            return link.connect_ex(self._address) == 0


@pytest.fixture
def sshd(sandbox: Sandbox, short_folder: Path) -> Iterator[Sshd]:
    server = Sshd(sandbox, short_folder)
    server.start()
    yield server
    server.stop()


def test_one_command_connects_hermes_on_a_server(
    sshd: Sshd, idle_memory: MemoryHome, sandbox: Sandbox, model: ModelServer, short_folder: Path
) -> None:
    sandbox.hermes_home = short_folder / "it's 100%"
    sandbox.hermes_home.mkdir()
    sandbox.environment["HERMES_HOME"] = str(sandbox.hermes_home)
    hermes = Hermes(sandbox, model)
    hermes.config.chmod(0o640)
    before = files_under(hermes.home)
    where = ("--ssh", "server", "--hermes-home", hermes.home)
    assert "Sets:" in idle_memory.attempt("connect", "hermes", *where, "--dry-run").stderr
    assert files_under(hermes.home) == before

    idle_memory.run("connect", "hermes", *where, "--yes")
    assert str(idle_memory.path) not in (hermes.home / "plugins/memoryos/connection.json").read_text()
    wait_until((hermes.home / GUEST_SOCKET).exists, "the tunnel is up")
    idle_memory.tell("here", FACT)
    assert "Biscuit" in hermes.new_session(QUESTION).recalled
    assert idle_memory.status()["problems"] == []

    sshd.stop()
    idle_memory.wait_for_problem("tunnel")
    hermes.new_session("My dog is called Pretzel.")
    assert len(hermes.spooled()) == 1
    sshd.start()
    idle_memory.wait_for(lambda now: not now["problems"], "the tunnel is up again")
    assert "Pretzel" in hermes.new_session("What is my dog called?").everything

    idle_memory.run("disconnect", "hermes", "--ssh", "server")
    assert (hermes.config.read_bytes(), hermes.config.stat().st_mode & 0o777) == (before["config.yaml"], 0o640)
    assert not (hermes.home / "plugins").exists()


def test_a_server_that_cannot_be_used_is_named(sshd: Sshd, idle_memory: MemoryHome, short_folder: Path) -> None:
    def refusal(*options: str | Path) -> str:
        return idle_memory.refusal("connect", "hermes", "--yes", *options)

    assert "no Hermes home at server:" in refusal("--ssh", "server", "--hermes-home", short_folder / "none")
    (short_folder / "config.yaml").write_text("memory: [")
    assert f"server:{short_folder}/config.yaml" in refusal("--ssh", "server", "--hermes-home", short_folder)
    assert "not a server" in refusal("--ssh=-v")
    sshd.stop()
    assert "without asking" in refusal("--ssh", "server", "--hermes-home", short_folder)
    assert idle_memory.sql("SELECT * FROM hermes_homes") == []
