"""Real models from huggingface.co, a real Ollama to serve them, and what Python's own libraries make of them."""

import json
import math
import os
import shutil
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import safetensors.numpy
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, Truncation

from optional_parts import require
from sandbox import Sandbox
from waiting import HANG_GUARD, wait_until

_BUILD = Path(__file__).parents[2] / "build"
OLLAMA = Path(os.environ.get("OLLAMA") or shutil.which("ollama") or _BUILD / "ollama/bin/ollama").absolute()
CACHE = Path(os.environ.get("MEMORY_OS_TEST_CACHE") or _BUILD / "test-cache").absolute()


@dataclass(frozen=True)
class Model:
    repository: str
    revision: str
    files: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    def file(self, name: str) -> Path:
        """Return a file of the repository, which is downloaded once."""
        return Path(hf_hub_download(self.repository, name, revision=self.revision, cache_dir=CACHE))

    def link_into(self, parent: Path, *files: str) -> Path:
        """Make a folder with the model's name that has these files, or the usual ones."""
        folder = parent / self.name
        for name in files or self.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(self.file(name).resolve())
        return folder


_WEIGHTS = ("config.json", "sentence_bert_config.json", "model.safetensors")
MINILM_ONNX = Model(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ("tokenizer.json", "onnx/model_quantized.onnx"),
)
MINILM = Model(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    (*_WEIGHTS, "tokenizer.json", "1_Pooling/config.json"),
)
E5 = Model("intfloat/e5-small-v2", "ffb93f3bd4047442299a41ebb6fa998a38507c52", MINILM.files)
MULTILINGUAL = Model(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    (*_WEIGHTS, "sentencepiece.bpe.model"),
)
SMOLLM = Model(
    "HuggingFaceTB/SmolLM2-360M-Instruct",
    "a10cc1512eabd3dde888204e902eca88bddb4951",
    ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"),
)


class Ollama:
    """A server of our own, which starts with no models."""

    def __init__(self, sandbox: Sandbox) -> None:
        require(
            OLLAMA.is_file(),
            "Ollama is missing: put it on PATH or name it in OLLAMA, or run packaging/test with micromamba on PATH",
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._address = free.getsockname()
        self.url = f"http://127.0.0.1:{self._address[1]}"
        self._sandbox = sandbox
        sandbox.environment |= {
            "OLLAMA_HOST": self.url,
            "OLLAMA_MODELS": f"{sandbox.root}/models",
            "OLLAMA_NO_CLOUD": "1",
        }
        self._server = subprocess.Popen([OLLAMA, "serve"], env=sandbox.environment, stdin=subprocess.DEVNULL)

    def create(self, name: str, modelfile: Path) -> None:
        wait_until(lambda: self._server.poll() is not None or self._listens(), "Ollama listens")
        assert self._server.poll() is None
        self._sandbox.run(OLLAMA, "create", name, "--file", modelfile)

    def close(self) -> None:
        self._server.terminate()
        self._server.wait(HANG_GUARD)

    def _listens(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(self._address) == 0


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector)


class ReferenceTokenizer:
    def __init__(self, model: Model, max_tokens: int = 256) -> None:
        tokenizer = Tokenizer.from_file(str(model.file("tokenizer.json")))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=max_tokens)
        self._tokenizer = tokenizer.compile()

    def __call__(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, encode_special_tokens=True).ids)


class OnnxEncoder:
    """Token ids to the mean of their last hidden states, by ONNX Runtime."""

    def __init__(self, graph: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def __call__(self, ids: list[int]) -> np.ndarray:
        row = np.array([ids], dtype=np.int64)
        inputs = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        return self._session.run(None, inputs)[0][0].mean(axis=0)


class NumpyEncoder:
    """The same by BERT's definition, for the models that come without a graph."""

    def __init__(self, model: Model) -> None:
        self._config = json.loads(model.file("config.json").read_text())
        self._weights = safetensors.numpy.load_file(model.file("model.safetensors"))

    def __call__(self, ids: list[int]) -> np.ndarray:
        rows = {"word": ids, "position": slice(len(ids)), "token_type": 0}
        states = sum(self._weights[f"embeddings.{kind}_embeddings.weight"][row] for kind, row in rows.items())
        states = self._norm("embeddings", states)
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._dense(f"{layer}.attention.output.dense", self._attend(f"{layer}.attention.self", states))
            states = self._norm(f"{layer}.attention.output", states + attended)
            inner = self._dense(f"{layer}.intermediate.dense", states)
            inner *= (1 + np.vectorize(math.erf, otypes="f")(inner / math.sqrt(2))) / 2
            states = self._norm(f"{layer}.output", states + self._dense(f"{layer}.output.dense", inner))
        return states.mean(axis=0)

    def _attend(self, name: str, states: np.ndarray) -> np.ndarray:
        by_head = (len(states), self._config["num_attention_heads"], -1)
        query, key, value = (
            self._dense(f"{name}.{part}", states).reshape(by_head).swapaxes(0, 1) for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / math.sqrt(key.shape[2])
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        return (shares / shares.sum(axis=2, keepdims=True) @ value).swapaxes(0, 1).reshape(states.shape)

    def _dense(self, name: str, states: np.ndarray) -> np.ndarray:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, name: str, states: np.ndarray) -> np.ndarray:
        spread = np.sqrt(states.var(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        standard = (states - states.mean(axis=1, keepdims=True)) / spread
        return standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
