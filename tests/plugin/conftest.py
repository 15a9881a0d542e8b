import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from fake_host import FakeHost, HermesHome
from memoryos import provider


@pytest.fixture
def folder() -> Iterator[Path]:
    # pytest's own temporary paths can be too long for a socket.
    with tempfile.TemporaryDirectory(prefix="mos-", ignore_cleanup_errors=True) as name:
        yield Path(name)


@pytest.fixture
def host(folder: Path) -> Iterator[FakeHost]:
    fake = FakeHost(folder / "socket")
    fake.start()
    yield fake
    fake.stop()


@pytest.fixture
def home(folder: Path, host: FakeHost) -> HermesHome:
    return HermesHome(folder / "hermes", host.path)


@pytest.fixture
def short_waits(monkeypatch: pytest.MonkeyPatch) -> None:
    """Spare tests that run into a deadline on purpose most of the wait."""
    for name in ("PROMPT_WAIT", "TURN_WAIT", "NOTICE_WAIT", "TOOL_WAIT", "SHUTDOWN_WAIT"):
        monkeypatch.setattr(provider, name, 0.3)
