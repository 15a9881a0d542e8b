"""The built-in tokenizers and encoder against Python's, through vector-tool."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import sentencepiece

from memory_home import MEMORYCTL
from notes import NOTES
from real_models import (
    E5,
    MINILM,
    MINILM_ONNX,
    MULTILINGUAL,
    Model,
    NumpyEncoder,
    OnnxEncoder,
    ReferenceTokenizer,
    unit,
)
from sandbox import Sandbox

VECTOR_TOOL = MEMORYCTL.with_name("vector-tool")

# Where the tokenizers package departs from SentencePiece, with which XLM-R was trained.
DISPUTED = [
    "\uff76\uff9e\uff77\uff9e",  # it leaves the voicing marks of half-width kana apart
    "\u1112\u1161\u11ab \u3131\u314f",  # and Hangul jamo
    "a\u0323\u0307 a\u0307\u0323",  # it drops a second accent
    "next\x85line",  # it takes this for a space
]
AWKWARD = [
    *DISPUTED,
    "",
    " \t\r\n ",
    "  Leading,   inner\tand\ntrailing\r\nspace  ",
    "don't can't it\u2019s rock'n'roll \u201cquoted\u201d \u00abguillemets\u00bb \u00bfqu\u00e9? a\u2014b\u2026",
    "x=f(a[0])+$HOME^2 `ls` ~/.ssh|tee <in> C++ #tag @me 1,234.50 v2.4.1 https://a.example/b?c=d&e_f",
    "Caf\u00e9 cafe\u0301 \u00c5ngstr\u00f6m \u212b na\u00efve Stra\u00dfe \u1e9e \u0141\u00f3d\u017a \u00d8re",
    "\u0130stanbul \u0131s\u0131 DI\u015e \u01c5 \u0149 \u01f0",  # case mappings that change the length
    "\u039f\u0394\u03a5\u03a3\u03a3\u0395\u03a5\u03a3 \u03a3 \u03bb\u03cc\u03b3\u03bf\u03c2",  # final sigma
    "Tiếng Việt có dấu, Привет, ёжик й",
    "我的猫叫饼干。東京タワーへ行きました、ガギグ パピプ",
    "\uff76\uff77 \uff21\uff22\uff23\uff11\uff12\uff01\u3000\u3231 \u337f",  # half and full width
    "한국어 맞춤법 \u314b\u314b",
    "مَرْحَبًا بالعالم \ufdfa שָׁלוֹם \u200f\u202eabc\u202c",
    "नमस्ते दुनिया क़ \u0958 தமிழ் বাংলা สวัสดีครับ น้ำ",
    "\U00020000\U0002a700\U0002b820\U0002b920\U0002ceb0\U00030000 \uf900\U0002f800 a\u3400b\u3007c",  # rare Han
    "\U0001f408 cat\U0001f408cat \U0001f468\u200d\U0001f469\u200d\U0001f467 \U0001f1f3\U0001f1f4 \u2764\ufe0f 1\u20e3",
    "\ufb01ne \ufb04 \u00bd x\u00b2 \u2167 \u2460 \u2122 \U0001d407\U0001d41e \u20ac5 \u00a35 \u00b0 \u00b1 \u2192",
    "nul\0bell\adel\x7fesc\x1b[0m vt\vff\ffs\x1c \ufffd",
    "soft\u00adhyphen zero\u200bwidth\u200cnon\u2060joiner \ufeffbom",
    "no\u00a0break thin\u2009space line\u2028para\u2029ogham\u1680narrow\u202fend",
    "private\ue000use \U000f0000 unassigned\u0378point \uffff \U000e0041tag",
    "\u0301lone Z\u0351\u0327\u0316algo",
    "##ing ## a##b \u2581 \u2581word a\u2581b",  # the tokenizers' own markers
    "a" * 100,
    "a" * 101 + " after",
    "pneumonoultramicroscopicsilicovolcanoconiosis 0123456789abcdef0123456789ABCDEF",
    "word " * 600,
    "unbelievably " * 126 + "antidisestablishmentarianism " * 40,
    "漢" * 700,
]
PLAIN = [text for note in NOTES for text in note]

Embed = Callable[..., list[dict[str, Any]]]


def shuffled(count: int) -> list[str]:
    """Short runs of the awkward texts in new company."""
    chooser, pool = random.Random(4), " ".join(AWKWARD[:-6])
    starts = [chooser.choices(range(len(pool)), k=4) for _ in range(count)]
    return ["".join(pool[start : start + chooser.randint(1, 5)] for start in each) for each in starts]


@pytest.fixture
def embed(sandbox: Sandbox, tmp_path: Path) -> Embed:
    def run(model: Model | Path, texts: list[str], *files: str) -> list[dict[str, Any]]:
        folder = model if isinstance(model, Path) else model.link_into(tmp_path, *files)
        output = sandbox.run(VECTOR_TOOL, "embed", folder, stdin="".join(f"{json.dumps(text)}\n" for text in texts))
        return [json.loads(line) for line in output.splitlines()]

    return run


def distance(rows: list[dict[str, Any]], encode: Callable[[list[int]], np.ndarray]) -> float:
    """The furthest that a vector lies from the reference's for the same tokens."""
    return max(np.linalg.norm(row["vector"] - unit(encode(row["ids"]))) for row in rows)


def differences(texts: list[str], rows: list[dict[str, Any]], tokenize: Callable[[str], list[int]]) -> list[str]:
    return [text for text, row in zip(texts, rows, strict=True) if row["ids"] != tokenize(text)]


def test_word_pieces_are_those_of_the_tokenizers_package(embed: Embed) -> None:
    texts = PLAIN + AWKWARD + shuffled(300)
    assert differences(texts, embed(MINILM_ONNX, texts), ReferenceTokenizer(MINILM_ONNX)) == []


def test_sentence_pieces_are_those_of_sentencepiece_and_mostly_of_tokenizers(embed: Embed) -> None:
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(MULTILINGUAL.file("sentencepiece.bpe.model")))

    def tokenize(text: str) -> list[int]:
        """XLM-R's ids are one higher than the pieces', but for the unknown piece."""
        return [0, *[piece + 1 if piece else 3 for piece in pieces.encode(text)][:126], 2]

    fixed = PLAIN + AWKWARD
    texts = fixed + shuffled(100)
    rows = embed(MULTILINGUAL, texts)
    assert differences(texts, rows, tokenize) == []
    assert differences(fixed, rows[: len(fixed)], ReferenceTokenizer(MULTILINGUAL, 128)) == DISPUTED


@pytest.mark.parametrize("model", [MINILM_ONNX, MULTILINGUAL], ids=["bert", "xlm-r"])
def test_a_special_token_in_a_text_is_plain_text(embed: Embed, model: Model) -> None:
    empty, row = embed(model, ["", "a [SEP] b [CLS] c </s> d <s> e"])
    assert [row["ids"][0], row["ids"][-1]] == empty["ids"]
    assert not set(row["ids"][1:-1]) & set(empty["ids"])


# The quantised graph's rounding depends on the processor and on the version of ONNX Runtime.
@pytest.mark.parametrize(("graph", "limit"), [("onnx/model.onnx", 1e-3), ("onnx/model_quantized.onnx", 0.15)])
def test_the_vectors_of_a_graph_are_those_of_onnxruntime(embed: Embed, graph: str, limit: float) -> None:
    rows = embed(MINILM_ONNX, PLAIN + AWKWARD, "tokenizer.json", graph)
    assert distance(rows, OnnxEncoder(MINILM_ONNX.file(graph))) < limit


def test_the_graph_built_from_weights_equals_the_exported_one(embed: Embed) -> None:
    assert distance(embed(MINILM, PLAIN + AWKWARD), OnnxEncoder(MINILM_ONNX.file("onnx/model.onnx"))) < 1e-3


@pytest.mark.parametrize("model", [E5, MULTILINGUAL], ids=lambda model: model.name)
def test_the_graph_built_from_weights_computes_bert(embed: Embed, model: Model) -> None:
    assert distance(embed(model, [PLAIN[0], "我的猫叫饼干。 Привет"]), NumpyEncoder(model)) < 1e-3


def test_a_folder_sets_the_length_limit(embed: Embed, tmp_path: Path) -> None:
    folder = MINILM_ONNX.link_into(tmp_path)
    (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 16}')
    [row] = embed(folder, ["word " * 40])
    assert row["ids"] == ReferenceTokenizer(MINILM_ONNX, 16)("word " * 40)
