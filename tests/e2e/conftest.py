from collections.abc import Iterator
from pathlib import Path

import pytest

from memory_home import MemoryHome
from model_server import ModelServer
from real_hermes import Hermes
from sandbox import Sandbox


@pytest.fixture
def sandbox(tmp_path: Path) -> Sandbox:
    return Sandbox(tmp_path)


@pytest.fixture
def model() -> Iterator[ModelServer]:
    with ModelServer() as server:
        yield server
        server.shutdown()


@pytest.fixture
def hermes(sandbox: Sandbox, model: ModelServer) -> Hermes:
    """Hermes, not yet connected."""
    return Hermes(sandbox, model)


@pytest.fixture
def idle_memory(sandbox: Sandbox) -> Iterator[MemoryHome]:
    """A home with no host running."""
    home = MemoryHome(sandbox)
    yield home
    home.stop()


@pytest.fixture
def memory(idle_memory: MemoryHome, hermes: Hermes) -> MemoryHome:  # noqa: ARG001 - Hermes must be set up first
    """A served home that Hermes is connected to."""
    idle_memory.serve()
    idle_memory.run("connect", "hermes", "--yes")
    return idle_memory
