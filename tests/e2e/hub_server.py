"""A model hub that, like huggingface.co, redirects a file's address to where its bytes are."""

import re
from collections.abc import Callable, Iterator

from loopback import Loopback, Reply, Request
from real_models import MINILM_ONNX, MULTILINGUAL

GRAPH = "onnx/model_quantized.onnx"


class HubServer(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.honours_range = True
        self.send_graph: Callable[[bytes], Iterator[bytes]] = lambda content: iter([content])
        self._files = {
            f"/{model.repository}/resolve/{model.revision}/{name}": (model, name)
            for model in (MINILM_ONNX, MULTILINGUAL)
            for name in model.files
        }

    def graph_ranges(self) -> list[str | None]:
        """Return the Range of each request for the default model's graph."""
        return [each.headers["Range"] for each in self.requests if re.fullmatch(f"/cdn/.*/{GRAPH}", each.path)]

    def answer(self, request: Request) -> Reply:
        if request.path in self._files:
            return Reply(status=302, headers={"Location": f"/cdn{request.path}?signature=a%2Fb"})
        assert request.query == "signature=a%2Fb", request
        model, name = self._files[request.path.removeprefix("/cdn")]
        content = model.file(name).read_bytes()
        status, start, headers = 200, 0, {}
        if self.honours_range and (wanted := re.fullmatch(r"bytes=(\d+)-", request.headers.get("Range", ""))):
            status, start = 206, int(wanted[1])
            if start >= len(content):
                return Reply(status=416, headers={"Content-Range": f"bytes */{len(content)}"})
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        content = content[start:]
        headers["Content-Length"] = str(len(content))
        return Reply(self.send_graph(content) if name == GRAPH else content, status, headers)
