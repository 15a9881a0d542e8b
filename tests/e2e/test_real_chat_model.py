"""Learning with a real Ollama and a real, very small chat model."""

import shutil

from chat_server import teach
from memory_home import MemoryHome
from real_models import SMOLLM, Ollama
from sandbox import Sandbox

CELLO_SAID = "Twenty years of playing the cello have ruined my left wrist."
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

    status = teach(idle_memory, CELLO_SAID)
    assert (status["error"], status["failed_messages"], status["requests_today"]) == ("", 0, 1)
    assert status["tokens_today"] > 100
    # Its wording, and whether it is sure, may vary with the processor.
    print(idle_memory.sql("SELECT * FROM facts"))
    [(fact_id,), *_] = idle_memory.sql("SELECT id FROM facts WHERE origin = 'model'")
    learned = idle_memory.call("facts.get", fact_id=fact_id)
    assert learned["said_by"] == "user"
    assert learned["sources"][0]["quote"] in CELLO_SAID

    idle_memory.configure({"llm.model": "absent"})
    assert "not found" in idle_memory.refusal("call", "llm.test")
