"""A model in a folder that the user names."""

import json
from collections.abc import Callable
from pathlib import Path

import pytest

from memory_home import MemoryHome
from notes import PILLS, finds
from real_models import MINILM, MINILM_ONNX, MULTILINGUAL, Model
from sandbox import files_under


def use(home: MemoryHome, folder: Path) -> None:
    home.be_patient()
    home.configure({"embedding.model": str(folder), "embedding.provider": "builtin"})


def test_a_folder_serves_hosts_and_commands_and_is_left_as_it_was(served: MemoryHome, tmp_path: Path) -> None:
    folder = MINILM_ONNX.link_into(tmp_path / "my modèles")
    (folder / "onnx/model_quantized.onnx").rename(folder / "model.onnx")
    before = files_under(folder)
    served.tell("s", PILLS.text)
    use(served, folder)
    served.settle()
    assert finds(served, PILLS)
    assert served.call("embedding.test").items() >= {"dimensions": 384, "multilingual": False}.items()
    served.stop()
    assert PILLS.text in served.run("recall", PILLS.by_meaning)
    assert PILLS.text in served.run("search", PILLS.by_meaning)
    assert files_under(folder) == before


def config(**changes: object) -> bytes:
    return json.dumps(json.loads(MINILM.file("config.json").read_text()) | changes).encode()


@pytest.mark.parametrize(
    ("model", "name", "damage"),
    [
        pytest.param(MINILM_ONNX, "tokenizer.json", None, id="no tokenizer"),
        pytest.param(MINILM_ONNX, "tokenizer.json", lambda good: good[:5000], id="cut tokenizer"),
        pytest.param(MINILM_ONNX, "tokenizer.json", lambda good: good.replace(b'"WordPiece"', b'"BPE"'), id="BPE"),
        pytest.param(MINILM_ONNX, "onnx/model_quantized.onnx", None, id="no graph"),
        pytest.param(MINILM_ONNX, "onnx/model_quantized.onnx", lambda good: good[:5000], id="cut graph"),
        pytest.param(MINILM, "model.safetensors", lambda good: good[:100_000], id="cut weights"),
        pytest.param(MINILM, "model.safetensors", lambda _: b"version https://git-lfs", id="pointer for weights"),
        pytest.param(MINILM, "config.json", lambda _: config(model_type="mpnet"), id="not BERT"),
        pytest.param(MINILM, "config.json", lambda _: config(num_hidden_layers=7), id="a layer too many"),
        pytest.param(MINILM, "config.json", lambda _: config(num_attention_heads=0), id="no heads"),
        pytest.param(MULTILINGUAL, "sentencepiece.bpe.model", lambda good: good[:5000], id="cut SentencePiece"),
    ],
)
def test_a_bad_folder_is_named_while_keywords_work(
    served: MemoryHome, tmp_path: Path, model: Model, name: str, damage: Callable[[bytes], bytes] | None
) -> None:
    folder = model.link_into(tmp_path)
    (folder / name).unlink()
    if damage:
        (folder / name).write_bytes(damage(model.file(name).read_bytes()))
    served.tell("s", PILLS.text)
    use(served, folder)
    assert served.wait_for_problem(folder.name)["search_level"] == "lexical"
    assert folder.name in served.refusal("call", "embedding.test")
    assert PILLS.text in served.ask(PILLS.by_keyword)["context"]


def test_a_folder_that_appears_later_is_taken_up(served: MemoryHome, tmp_path: Path) -> None:
    served.tell("s", PILLS.text)
    use(served, tmp_path / "mounted" / MINILM_ONNX.name)
    served.wait_for_problem("mounted")
    MINILM_ONNX.link_into(tmp_path / "staged").parent.rename(tmp_path / "mounted")
    assert served.wait_for_vectors()["problems"] == []
    assert finds(served, PILLS)
