"""Short runs, with a fixed seed, of the long trials in tests/bench (F31)."""

import re
import sys
from pathlib import Path

from memory_home import MEMORYCTL
from real_models import MINILM_ONNX
from sandbox import Sandbox

BENCH = Path(__file__).parents[1] / "bench"


def test_no_acknowledged_turn_is_lost_or_repeated_by_a_kill(sandbox: Sandbox) -> None:
    sandbox.environment["MEMORYCTL"] = str(MEMORYCTL)
    assert "acknowledged turns is stored once" in sandbox.run(sys.executable, BENCH / "crash_eval.py", "--kills", "25")


def test_sixteen_clients_get_no_error_while_upkeep_runs(sandbox: Sandbox) -> None:
    sandbox.environment["MEMORYCTL"] = str(MEMORYCTL)
    options = ["--messages", "5000", "--seconds", "6", "--pause", "0.05"]
    assert re.search(r"Jobs finished: .*dedup", sandbox.run(sys.executable, BENCH / "soak_eval.py", *options))


def test_the_host_takes_synthetic_vectors_for_its_own(sandbox: Sandbox) -> None:
    sandbox.environment["MEMORYCTL"] = str(MEMORYCTL)
    MINILM_ONNX.link_into(sandbox.model_cache)
    done = sandbox.attempt(sys.executable, BENCH / "speed_eval.py", "--messages", "400", "--synthetic-vectors")
    assert "| 400, hybrid, synthetic vectors |" in done.stdout
    given, embedded = map(int, re.findall(r"(\d+) synthetic vectors, and (-?\d+) from the model", done.stderr)[0])
    assert given >= 400
    assert 0 <= embedded < 100


def test_the_runner_goes_on_after_a_benchmark_that_fails_or_lacks_its_data(sandbox: Sandbox) -> None:
    sandbox.environment["MEMORYCTL"] = str(MEMORYCTL)
    (sandbox.workdir / "working-chats").mkdir()
    (sandbox.workdir / "working-chats/1.json").write_text("not JSON")
    names = ["working-chats", "friendly-chat", "secrets"]
    output = sandbox.attempt(sys.executable, BENCH / "run.py", "--data", sandbox.workdir, *names, status=1).stdout
    assert "### Working chats\n\n**`working-chats` failed.**" in output
    assert "### Friendly chat\n\n`friendly-chat` is left out: it needs `locomo`" in output
    assert (
        "## Secrets\n\n| Half | Secrets masked | Near misses untouched |\n| --- | --- | --- |\n| Training |" in output
    )
