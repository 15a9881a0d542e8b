"""The wiki's vault: what other programs do to it, and what agents get from it."""

import codecs
import json
import os
from pathlib import Path
from statistics import mean
from typing import Any

import pytest

from memory_home import MemoryHome
from notes import UNRELATED
from sandbox import Sandbox, files_under
from vault_files import found, put

ASK_PROXY = "Which port does the edge proxy listen on?"
GUEST = "telegram:7"


@pytest.fixture
def vault(sandbox: Sandbox, served: MemoryHome) -> Path:
    path = sandbox.root / "my vault"
    path.mkdir()
    served.configure({"wiki.path": str(path)})
    served.settle()
    return path


def read(home: MemoryHome, page: str, scope: dict[str, str] | None = None, **more: object) -> dict[str, Any]:
    return home.call("tools.call", name="wiki_read", arguments={"page": page, **more}, scope=scope or {})


def rescan(home: MemoryHome) -> None:
    home.call("jobs.run", name="rescan")
    home.settle()


def test_f21_indexing_changes_no_byte(served: MemoryHome, vault: Path) -> None:
    put(vault / "a.md", '\ufeff---\r\n# comment\r\ntitle: "Fix #12: retry"\r\nmine: 1\r\n---\r\nAn alder rack.\r\n')
    put(vault / "b.md", "---\ntags: [a\n---\nA birch rack.\n")
    before = files_under(vault)
    rescan(served)
    assert (found(served, "alder"), found(served, "birch")) == (["a.md"], ["b.md"])
    assert read(served, "a")["title"] == "Fix #12: retry"
    assert files_under(vault) == before


def test_f23_a_page_is_followed_through_a_save_a_move_and_deletion(served: MemoryHome, vault: Path) -> None:
    page = put(vault / "a.md", "The edge proxy listens on port 80.")
    assert found(served, "80") == ["a.md"]
    put(vault / ".a.md.tmp", "The edge proxy listens on port 81.").replace(page)
    assert (found(served, "80"), found(served, "81")) == ([], ["a.md"])
    (vault / "net").mkdir()
    page.rename(vault / "net/b.md")
    assert found(served, "proxy") == ["net/b.md"]
    assert served.ask(ASK_PROXY)["context"].count("port 81") == 1
    (vault / "net").rename(vault / "web")
    assert found(served, "proxy") == ["web/b.md"]
    put(vault / "web/b.md", "The edge proxy listens on port 82.")
    assert found(served, "82") == ["web/b.md"]
    (vault / "web/b.md").unlink()
    (vault / "web").rmdir()
    assert (found(served, "proxy"), served.count("wiki_pages"), served.status()["problems"]) == ([], 0, [])


def test_f24_pages_of_one_name_are_all_kept(served: MemoryHome, vault: Path) -> None:
    for folder in ("alpha", "beta"):
        put(vault / folder / "README.md", "The same words.")
    assert sorted(found(served, "same words")) == ["alpha/README.md", "beta/README.md"]
    assert read(served, "beta/readme")["page"] == "beta/README.md"


def test_every_spelling_reads_like_the_clean_file(served: MemoryHome, vault: Path) -> None:
    clean = "---\ntitle: Café “Zoë”\ntags: [food, prices]\n---\nCrème brûlée costs 5 €.\n"
    spellings = [codecs.BOM_UTF8 + clean.encode(), clean.encode("utf-16"), clean.encode("cp1252")]
    spellings += [clean.replace("\n", end).encode() for end in ("\r\n", "\r")]
    spellings += [clean.replace("[food, prices]", tags).encode() for tags in ("food, prices", '"#food #prices"')]
    spellings += [clean.replace(" [food, prices]", "\n  - food\n  - prices").encode()]
    for content in spellings:
        put(vault / "a.md", content)
        page = read(served, "a")
        assert (page["title"], page["tags"]) == ("Café “Zoë”", ["food", "prices"]), content
        assert page["text"].endswith("Crème brûlée costs 5 €.\n")


def test_only_the_changed_section_is_embedded_again(hybrid: MemoryHome) -> None:
    text = "# Racks\n\n## Alder\nIt stands by the door.\n\n## Birch\nIt stands by the window.\n"
    page = put(hybrid.path / "wiki/racks.md", text)
    hybrid.wait_for_vectors()
    before = set(hybrid.codes())
    assert len(before) == 2
    put(page, text.replace("door", "stairs"))
    hybrid.wait_for_vectors()
    after = set(hybrid.codes())
    assert (len(after), len(after & before)) == (2, 1)
    page.rename(page.with_name("shelves.md"))
    hybrid.wait_for_vectors()
    assert set(hybrid.codes()) == after


def test_what_is_no_page_is_skipped_and_listed(served: MemoryHome, vault: Path) -> None:
    outside = put(vault.parent / "outside/a.md", "A quince.")
    (vault / "link.md").symlink_to(outside)
    (vault / "linked").symlink_to(outside.parent)
    put(vault / ".obsidian/a.md", "A quince.")
    put(vault / "binary.md", b"\x89PNG\r\n\x1a\n\0\0\0quince" + bytes(range(256)))
    put(vault / "huge.md", "quince " * 700_000)
    put(vault / "picture.png", "quince")
    os.mkfifo(vault / "pipe.md")
    put(vault / "good.md", "A quince.")
    rescan(served)
    assert found(served, "quince") == ["good.md"]
    skipped = {Path(each["path"]).name for each in served.call("wiki.skipped")["skipped"]}
    assert skipped == {path.name for path in vault.iterdir()} - {"good.md"}
    assert all("error" in read(served, name) for name in ("link", "linked/a", "../outside/a", str(outside)))


def test_a_fabric_in_the_vault_keeps_its_walls(served: MemoryHome, vault: Path) -> None:
    served.configure({"fabric.path": str(vault / "fabric")})
    put(vault / "fabric/a.md", '---\nagent: a\ntype: note\nprofile: "default"\n---\nA quince.\n')
    rescan(served)
    assert (served.count("fabric_entries"), served.count("wiki_pages")) == (1, 0)


@pytest.mark.parametrize("bare_mount_point", [True, False])
def test_a_missing_vault_is_a_warning(served: MemoryHome, vault: Path, bare_mount_point: bool) -> None:
    put(vault / "net/a.md", "The edge proxy listens on port 8443.")
    served.settle()
    served.stop()
    away = vault.rename(vault.with_name("away"))
    if bare_mount_point:
        vault.mkdir()
    served.serve()
    served.wait_for_problem(str(vault))
    assert "8443" in served.ask(ASK_PROXY)["context"]

    away.replace(vault)
    put(vault / "net/a.md", "The edge proxy listens on port 9443.")
    assert (found(served, "9443"), served.status()["problems"]) == (["net/a.md"], [])


def test_the_archive_is_searched_but_not_injected(served: MemoryHome, vault: Path) -> None:
    put(vault / "_archive/proxy.md", "The edge proxy listens on port 8443.")
    assert found(served, "proxy") == ["_archive/proxy.md"]
    assert served.ask(ASK_PROXY)["context"] == ""


def test_wiki_read_takes_what_a_link_says(served: MemoryHome, vault: Path) -> None:
    long = "Filler. " * 2000
    put(vault / "net/Proxy.md", f"---\naliases: [Gate]\n---\n## Set-up\nRun it.\n### TLS\nOn.\n## Logs\n{long}End.")
    put(vault / "index.md", "[[gate]] and `[[index]]`")
    section = read(served, "[[GATE#set up|label]]")
    assert (section["text"], section["backlinks"]) == ("## Set-up\nRun it.\n### TLS\nOn.", ["index.md"])
    assert read(served, "Proxy", offset=read(served, "net/proxy.md")["next_offset"])["text"].endswith("End.")
    assert "Ports" in read(served, "Proxy#Ports")["error"]


def test_the_wiki_is_for_all_the_owner_s_profiles_and_masked(served: MemoryHome, vault: Path) -> None:
    put(vault / "proxy.md", "The edge proxy listens on port 8443, with password=Tr0ub4dor")
    assert (found(served, "proxy", profile="work"), found(served, "proxy", user=GUEST)) == (["proxy.md"], [])
    assert served.ask(ASK_PROXY, user=GUEST)["context"] == ""
    assert "error" in read(served, "proxy", {"user": GUEST})
    assert served.call("forget", text="8443", scope={"user": GUEST})["removed"] == 0
    seen = json.dumps([served.ask(ASK_PROXY, profile="work"), read(served, "proxy")])
    assert "8443" in seen
    assert "Tr0ub4dor" not in seen
    assert served.files_holding("Tr0ub4dor") == []


def test_a_forgotten_text_leaves_the_index_and_the_page_is_named(served: MemoryHome, vault: Path) -> None:
    page = put(vault / "gym.md", "# Gym\n\n- It opens at six.\n- The locker code word is pelican.\n")
    named = put(vault / "Pelican.md", "A bird.")
    before = files_under(vault)
    served.settle()
    assert "pelican" in served.ask("What is the locker code word?")["context"]
    report = served.call("forget", text="pelican")
    assert (report["pages"], set(report["remaining"])) == (2, {str(page), str(named)})
    assert files_under(vault) == before

    put(page, page.read_text() + "- It closes at ten.\n")
    rescan(served)
    assert read(served, "gym")["text"] == "# Gym\n\n- It opens at six.\n- It closes at ten.\n"
    assert served.files_holding("pelican") == served.files_holding("Pelican") == []

    [hit] = served.results(query="gym", source="wiki")
    served.call("forget", source="wiki", id=hit["id"])
    rescan(served)
    assert (served.count("wiki_pages"), page.exists()) == (0, True)


def test_a_fabric_in_the_vault_s_own_folder_stays_out_of_the_wiki(served: MemoryHome, vault: Path) -> None:
    served.configure({"fabric.path": str(vault)})
    arguments = {"type": "note", "summary": "A rack", "content": "The alder rack is full."}
    served.call("tools.call", name="fabric_write", arguments=arguments)
    put(vault / "racks/a.md", "An alder rack.")
    rescan(served)
    assert found(served, "alder") == ["racks/a.md"]


def test_a_page_is_injected_under_a_name_that_wiki_read_takes(served: MemoryHome, vault: Path) -> None:
    name = "How the edge proxy is set up in production"
    put(vault / f"{name}.md", "The edge proxy listens on port 80.")
    served.settle()
    context = served.ask(ASK_PROXY)["context"]
    assert f"{name}: “" in context
    assert "port 80" in read(served, name)["text"]
    served.tell("echo", f"{context}\nIs that so?")
    assert served.results(query="port", source="sessions") == []


def test_a_vault_of_real_prose_leaves_unrelated_prompts_alone(served: MemoryHome, vault: Path) -> None:
    for page in (Path(__file__).parents[2] / "docs").glob("*.md"):
        put(vault / page.name, page.read_bytes())
    rescan(served)
    assert "backup: “" in served.call("recall", text="How do I restore a backup?")["context"]
    # An edit of the manual moves this by a prompt or two.
    assert mean(not served.call("recall", text=prompt)["context"] for prompt in UNRELATED) >= 0.9
