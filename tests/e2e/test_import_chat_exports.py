"""ChatGPT's and Claude's data exports. They are made up, after the form that public parsers read."""

import io
import json
import struct
import zipfile
from pathlib import Path
from typing import Any

import pytest

from memory_home import MemoryHome
from sandbox import Sandbox
from waiting import wait_until

Json = dict[str, Any]
ROOT = "00000000-0000-4000-8000-000000000000"


def node(parent: str | None, role: str, *parts: object, kind: str = "text", **fields: object) -> Json:
    message = {"author": {"role": role}, "create_time": 1.7e9, "content": {"content_type": kind, "parts": parts}}
    return {"parent": parent, "message": message | fields}


def chatgpt(name: str, *texts: str) -> Json:
    mapping = {str(n): node(str(n - 1), ("user", "assistant")[n % 2], text) for n, text in enumerate(texts)}
    return {"id": name, "title": name, "create_time": 1.7e9, "current_node": str(len(texts) - 1), "mapping": mapping}


def zipped(members: dict[str, object]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return buffer.getvalue()


def save(sandbox: Sandbox, content: bytes, name: str = "download") -> Path:
    (sandbox.root / name).write_bytes(content)
    return sandbox.root / name


def test_chatgpt_gives_what_was_shown(served: MemoryHome, sandbox: Sandbox) -> None:
    cited = 'Try \ue200entity\ue202["city","Porto","x"]\ue201.\ue200cite\ue202turn0search0\ue201 [{"a\\"}'
    mapping = {
        "root": {"parent": None, "message": None},
        "rules": node("root", "user", kind="user_editable_context"),
        "hidden": node("rules", "user", "zeppelin", metadata={"is_visually_hidden_from_conversation": True}),
        "edited": node("hidden", "user", "A zeppelin trip?"),
        "asked": node("hidden", "user", {"asset_pointer": "x"}, "Where to? \ud83d", kind="multimodal_text"),
        "call": node("asked", "assistant", "zeppelin", recipient="bio"),
        "tool": node("call", "tool", "zeppelin"),
        "reply": node("tool", "assistant", cited, create_time=None),
        "spoken": node("reply", "user", {"content_type": "audio_transcription", "text": "My PIN is 4711"}),
    }
    chat = {
        "conversation_id": "trip",
        "title": "Trip",
        "create_time": 1.7e9,
        "current_node": "spoken",
        "mapping": mapping,
    }
    unkept = chatgpt("unkept", "zeppelin") | {"is_do_not_remember": True}
    path = save(sandbox, zipped({"chat.html": b"<p>", "conversations.json": [chat, unkept]}))
    assert served.json("import", path)["problems"] == []
    asked, reply, spoken = served.transcript("trip")
    assert (asked[:9], reply, spoken) == ("Where to?", 'Try Porto. [{"a\\"}', "My PIN is [secret]")
    assert served.sql("SELECT client, title FROM sessions") == [("chatgpt", "Trip")]
    assert served.files_holding("zeppelin") == []


def test_claude_gives_the_newest_branch_without_the_thinking(served: MemoryHome, sandbox: Sandbox) -> None:
    def message(number: int, parent: str, text: str) -> Json:
        blocks = [{"type": "thinking", "thinking": "zeppelin"}, {"type": "text", "text": text}]
        return {
            "uuid": f"m{number}",
            "parent_message_uuid": parent,
            "sender": "human" if text.endswith("?") else "assistant",
            "created_at": f"2026-03-01T10:00:0{number}.123456Z",
            "text": f"zeppelin {text}",
            "content": blocks,
        }

    tree = [message(1, ROOT, "Pears?"), message(2, "m1", "No."), message(3, "m1", "Yes.")]
    plain = [{"sender": "human", "text": "Plums?"}, {"sender": "assistant", "text": "Ripe.", "content": []}]
    chats = [
        {"uuid": name, "name": "", "created_at": "2026-03-01T10:00:00Z", "chat_messages": messages}
        for name, messages in (("tree", tree), ("old", plain))
    ]
    served.run("import", save(sandbox, zipped({"conversations.json": chats, "users.json": []})), "--profile", "work")
    assert served.transcript("tree", profile="work") == ["Pears?", "Yes."]
    assert served.transcript("old", profile="work") == ["Plums?", "Ripe."]
    assert served.transcript("tree") == []


@pytest.mark.parametrize("form", ["shards", "nested", "folder", "json", "indented"])
def test_every_packing_gives_the_same(served: MemoryHome, sandbox: Sandbox, form: str) -> None:
    first, second = chatgpt("a", "Pears?", "Yes."), chatgpt("b", "Plums?", "Ripe.")
    shards = {"x/conversations-000.json": [first], "x/conversations-001.json": [second], "shared_conversations.json": 1}
    if form == "folder":
        zipfile.ZipFile(io.BytesIO(zipped(shards))).extractall(sandbox.root)
    packings = {
        "shards": zipped(shards | {"__MACOSX/x/._conversations-000.json": b"\0"}),
        "nested": zipped({"User Online Activity/Conversations__u-chatgpt-0001.zip": zipped(shards)}),
        "json": json.dumps([first, second]).encode(),
        "indented": json.dumps([first, second], indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
    }
    path = save(sandbox, packings[form]) if form in packings else sandbox.root / "x"
    assert [served.json("import", path)["added"] for _ in range(2)] == [4, 0]
    assert served.transcript("b") == ["Plums?", "Ripe."]


def test_a_later_export_adds_what_is_new_and_nothing_forgotten(served: MemoryHome, sandbox: Sandbox) -> None:
    texts = ["My locker word is pelican.", "Noted.", "Pears?", "Yes."]
    served.run("import", save(sandbox, zipped({"conversations.json": [chatgpt("a", *texts[:2])]})))
    served.call("forget", text="pelican")
    served.run("import", save(sandbox, zipped({"conversations.json": [chatgpt("a", *texts)]})))
    assert served.transcript("a")[-2:] == texts[2:]
    assert served.files_holding("pelican") == []


def test_a_bad_conversation_costs_only_itself(served: MemoryHome, sandbox: Sandbox) -> None:
    good = json.dumps(chatgpt("a", "Pears?", "Yes."))
    text = f'[{{"mapping": {{oops}}}}, {{"title": "x"}}, null, "a,]", {good}, {good[:40]}'
    problems = served.json("import", save(sandbox, zipped({"conversations.json": text.encode()})))["problems"]
    assert [problem.split(":")[0] for problem in problems] == [
        *(f"Left out conversation {number} of conversations.json" for number in range(1, 5)),
        "Left out the rest of conversations.json",
    ]
    assert served.transcript("a") == ["Pears?", "Yes."]


def with_stated_size(archive: bytes, size: int) -> bytes:
    """Change what both headers of the only member say that it unpacks to."""
    changed = bytearray(archive)
    for offset in (22, archive.rindex(b"PK\1\2") + 24):
        struct.pack_into("<I", changed, offset, size)
    return bytes(changed)


GOOD = zipped({"conversations.json": [chatgpt("a", "Pears?" * 50, "Yes.")]})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"photo.jpg": b"x"}), "no conversations.json"),
        (GOOD[:-60], "cut short"),
        (with_stated_size(GOOD, 20), "download"),
        (zipped({"conversations.json": {"a": 1}}), "not a JSON list"),
        (zipped({"conversations.json": "[{}]".encode("utf-16")}), "UTF-16"),
        (json.dumps({"data_files": [{"export_url": "https://example.org"}]}).encode(), "only lists the parts"),
    ],
    ids=range(6),
)
def test_what_is_no_export_is_refused(served: MemoryHome, sandbox: Sandbox, content: bytes, cause: str) -> None:
    assert cause in served.refusal("import", save(sandbox, content))
    assert served.call("jobs.list")["jobs"] == []


def test_a_zip_past_the_limit_is_refused_unopened(served: MemoryHome, sandbox: Sandbox) -> None:
    (sandbox.root / "parts").mkdir()
    for number in range(3):
        save(sandbox, with_stated_size(GOOD, 3 << 30), f"parts/conversations-00{number}.zip")
    assert "limit of 8 GiB" in served.refusal("import", sandbox.root / "parts")


def test_the_next_host_carries_on_after_a_crash(served: MemoryHome, sandbox: Sandbox) -> None:
    chats = [chatgpt(f"c{n}", *(f"Message {m} of chat {n}." for m in range(10))) for n in range(2000)]
    served.call("import.start", path=str(save(sandbox, zipped({"conversations.json": chats}))))
    wait_until(lambda: served.sql("SELECT 1 FROM messages LIMIT 1"), "some are stored")
    served.crash()
    assert served.sql("SELECT count(*) FROM messages")[0][0] < 20_000
    served.serve()
    wait_until(lambda: served.call("import.get", import_id=1)["state"] == "done", "the import ends")
    assert served.count("messages") == 20_000
