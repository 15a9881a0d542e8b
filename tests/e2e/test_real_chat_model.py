"""Learning with a real Ollama and a real, very small chat model."""

import shutil

from chat_server import teach
from memory_home import MemoryHome
from real_models import SMOLLM, Ollama
from sandbox import Sandbox

# Remarks that make no fact without a chat model. One so small misses some, and which may vary with the processor.
REMARKS = (
    "This morning I played the cello for two hours.",
    "Yesterday I walked along the river for an hour.",
    "Last night I read in the garden until midnight.",
    "This afternoon I baked a lemon cake.",
)
# It takes the likeliest token, so that runs agree, and is cut off after the facts, which saves time.
MODELFILE = "FROM .\nPARAMETER num_thread 1\nPARAMETER top_k 1\nPARAMETER stop notes\n"


def test_the_offered_model_teaches_a_fact(real_ollama: Ollama, sandbox: Sandbox, idle_memory: MemoryHome) -> None:
    for name in SMOLLM.files:
        shutil.copyfile(SMOLLM.file(name), sandbox.workdir / name)
    (sandbox.workdir / "Modelfile").write_text(MODELFILE)
    real_ollama.create("smollm", sandbox.workdir / "Modelfile")
    sandbox.environment["OLLAMA_HOST"] = real_ollama.url
    idle_memory.serve()
    [offer] = idle_memory.call("llm.offers")["offers"]
    assert (offer["url"], offer["model"], offer["paid"]) == (real_ollama.url, "smollm:latest", False)
    idle_memory.call("llm.use", id="ollama")

    for requests, remark in enumerate(REMARKS, 1):
        status = teach(idle_memory, remark, session=f"s{requests}")
        assert (status["error"], status["failed_messages"], status["requests_today"]) == ("", 0, requests)
        if taught := idle_memory.sql("SELECT id FROM facts WHERE origin = 'model'"):
            break
    assert status["tokens_today"] > 100
    assert taught
    learned = idle_memory.call("facts.get", fact_id=taught[0][0])
    assert learned["said_by"] == "user"
    assert learned["sources"][0]["quote"] in remark

    idle_memory.configure({"llm.model": "absent"})
    assert "not found" in idle_memory.refusal("call", "llm.test")
