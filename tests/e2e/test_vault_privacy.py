"""What a vault keeps private stays out, and a file that cannot be read is named and left alone."""

import json
from pathlib import Path

import pytest

from chat_server import teach
from memory_home import MemoryHome
from sandbox import Sandbox
from vault_files import put

WORD = "The walrus is called Ferdinand.\n"


@pytest.fixture
def vault(sandbox: Sandbox, served: MemoryHome) -> Path:
    path = sandbox.root / "vault"
    put(path / "Open.md", "The heron nests by the lake.\n")
    served.configure({"wiki.path": str(path)})
    served.settle()
    return path


def left_out(home: MemoryHome, vault: Path) -> dict[str, str]:
    home.settle()
    return {str(Path(each["path"]).relative_to(vault)): each["reason"] for each in home.call("wiki.skipped")["skipped"]}


@pytest.mark.parametrize(
    ("file", "rules", "text", "listed", "cause"),
    [
        ("Private/a.md", ".obsidian/app.json", '{"userIgnoreFilters": ["Private/"]}', "Private", "Obsidian"),
        ("x/2024 Diary.md", ".obsidian/app.json", '{"userIgnoreFilters": ["/diary\\\\.md$/"]}', "", "Obsidian"),
        ("a/Journal/b.md", ".gitignore", "\ufeff# mine\r\nJournal/\r\n", "a/Journal", ".gitignore"),
        ("a/b/c.md", ".gitignore", "a/**/*.md\n!a/kept.md", "", ".gitignore"),
        ("a/b.md", ".gitignore", "/a/**", "", ".gitignore"),
        ("a/b.md", "a/.gitignore", "/[a-c].md", "", ".gitignore"),
        ("Tax 2024.md", "", "Journal/, tax *.md", "", "wiki.exclude"),
    ],
)
def test_a_page_goes_when_a_rule_comes_and_is_back_when_it_goes(
    served: MemoryHome, vault: Path, file: str, rules: str, text: str, listed: str, cause: str
) -> None:
    def rule(content: str) -> None:
        put(vault / rules, content) if rules else served.configure({"wiki.exclude": content})

    put(vault / file, WORD)
    served.settle()
    assert "Ferdinand" in served.search("walrus")
    rule(text)
    assert cause in left_out(served, vault)[listed or file]
    put(vault / file, WORD * 2)
    served.settle()
    assert ("Ferdinand" in served.search("walrus"), "lake" in served.search("heron")) == (False, True)
    rule("{}" if rules.endswith(".json") else "")
    served.settle()
    assert "Ferdinand" in served.search("walrus")


def test_half_written_settings_expose_nothing(served: MemoryHome, vault: Path) -> None:
    put(vault / ".obsidian/app.json", '{"userIgnoreFilters": ["Private/",')
    put(vault / "Private/a.md", WORD)
    assert "app.json cannot be read" in left_out(served, vault)["Private"]
    assert "Ferdinand" not in served.search("walrus")


def test_git_s_own_list_counts_too(served: MemoryHome, vault: Path) -> None:
    put(vault / ".git/info/exclude", "Diary.md\n")
    put(vault / "Diary.md", WORD)
    assert "Diary.md" in left_out(served, vault)


def test_what_tools_leave_behind_is_no_page(served: MemoryHome, vault: Path) -> None:
    files = ["a.sync-conflict-20240310-120000-ABCDEFG.md", "a (Ada's conflicted copy 2024-03-10).md"]
    for file in [*files, "logseq/bak/pages/a.md", "site/node_modules/x/README.md"]:
        put(vault / file, WORD)
    put(vault / "Conflict resolution.md", "Listen first.\n")
    assert set(left_out(served, vault)) == {*files, "logseq/bak", "site/node_modules"}
    assert ("Ferdinand" in served.search("walrus"), "Listen" in served.search("listen")) == (False, True)


def test_comments_stay_out_and_code_stays_in(served: MemoryHome, vault: Path) -> None:
    shown = "Use `%%time` or `%%capture`.\n```\n%%bash\n```\nAll 100%% of it.\n"
    put(vault / "a.md", f"One %%{WORD[:-1]}%% two.\n%%\n```\n{WORD}%%\n{shown}")
    put(vault / "b.md", f"Three.\n%% {WORD}")
    served.settle()
    assert served.call("tools.call", name="wiki_read", arguments={"page": "a"})["text"] == f"One  two.\n\n{shown}"
    assert served.files_holding("Ferdinand") == []


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Мы едем в Москву завтра утром, и вернёмся домой только в пятницу вечером.", "cp1251"),
        ("我们明天去北京开会\uff0c然后回上海。", "gbk"),
        ("明日は東京に行きます。", "shift_jis"),
        ("Zażółć gęślą jaźń, jedziemy do Łodzi.", "cp1250"),
        ("Café", "cp1252"),
        ("Yar\u0131n akşam geliyoruz.", "cp1254"),
        ("Það er nýtt þing í dag.", "cp1252"),
        ("ÓSCAR y MARÍA, 5 m³, ¿sí?", "cp1252"),
        ("Zoë\u2019s birthday", "cp1252"),
        ("Café au lait, s'il vous plaît", "utf-16-le"),
    ],
)
def test_other_encodings_are_read_rightly(served: MemoryHome, vault: Path, text: str, encoding: str) -> None:
    put(vault / "a.md", text.encode(encoding))
    served.settle()
    assert served.call("tools.call", name="wiki_read", arguments={"page": "a"})["text"] == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Crème brûlée\n".encode() + b"walrus \xff\n", "line 2 has bytes that are not UTF-8"),
        ("The server is called Москва and it is in the basement of the house.".encode("cp1251"), "line 1"),
        ("Meet Zoë at the café.".encode("mac_roman"), "line 1"),
        ("Don\u2019t forget the walrus.".encode("mac_roman"), "line 1"),
        ("Grüße an alle".encode("mac_roman"), "line 1"),
        ("Meet Ayşe in Kad\u0131köy.".encode("cp1254"), "line 1"),
        ("Meet Paweł at noon.".encode("cp1250"), "line 1"),
        (b"The walrus\nis\0 here.\n", "line 2 has a NUL byte"),
    ],
)
def test_what_cannot_be_read_is_named(served: MemoryHome, vault: Path, content: bytes, cause: str) -> None:
    page = put(vault / "a.md", content)
    assert cause in left_out(served, vault)["a.md"]
    assert any(str(page) in problem and cause in problem for problem in served.status()["problems"])


@pytest.mark.parametrize(("file", "name"), [("creative", "CREATIVE.md"), ("user", "USER.md")])
def test_a_stray_byte_is_never_rewritten(sandbox: Sandbox, memory: MemoryHome, file: str, name: str) -> None:
    content = "Zoë likes crème brûlée\n".encode() + b"\xff\n"
    path = put(sandbox.hermes_home / "memories" / name, content)
    teach(memory, "We decided to use Postgres for the shop.")
    assert "line 2" in memory.refusal("call", "workspace.save", json.dumps({"file": file, "text": "New"}))
    assert path.read_bytes() == content
    assert file == "user" or any(name in problem for problem in memory.status()["problems"])
    assert "Ã" not in memory.call("on_session_start", session_id="new")["context"]
