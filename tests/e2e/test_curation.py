"""The wiki agent and the curator: what they write, what they only propose, and what they leave alone."""

import json
from pathlib import Path
from typing import Any

import pytest

from chat_server import ChatServer, note, teach
from memory_home import MemoryHome
from sandbox import Sandbox, files_under
from vault_files import found, put
from waiting import wait_until

LIMITER = "# Rate limiter\nThe rate limiter guards the API. It has a limit 10 a minute. It logs each refusal.\n"
PAGE = "concepts/Rate limiter.md"
BOREALIS = ["Borealis builds weather satellites", "Borealis is based in Tromsø", "Borealis has forty employees"]


def pages_from(prompt: str) -> dict[str, Any] | None:
    """Play a model that makes a page of each heading in the source, and a point of each sentence after the first."""
    if "\nSource (" not in prompt:
        return None
    pages = []
    for part in prompt.partition("\nSource (")[2].split("\n# ")[1:]:
        title, _, text = part.partition("\n")
        summary, *points = (sentence.strip() + "." for sentence in text.split(".") if sentence.strip())
        pages.append({"title": title, "type": "concept", "tags": ["invented"], "summary": summary, "points": points})
    return {"pages": pages}


@pytest.fixture
def wiki(learner: MemoryHome, chat: ChatServer) -> Path:
    """The home's own vault, with a chat model."""
    chat.content = pages_from
    return learner.path / "wiki"


@pytest.fixture
def foreign(sandbox: Sandbox, served: MemoryHome) -> Path:
    path = sandbox.root / "notes"
    put(
        path / "Sourdough.md",
        "\ufeff---\r\n# mine\r\ntags: baking\r\n---\r\nFeed the starter daily. See [[Ovens]].\r\n",
    )
    put(path / "Ovens.md", "Preheat to 250 degrees. See [[Sourdough]].\n")
    served.configure({"wiki.path": str(path)})
    served.settle()
    return path


def curate(home: MemoryHome) -> None:
    home.settle()
    home.call("jobs.run", name="curate")
    home.settle()


def changes(home: MemoryHome, *, proposed: bool = False, **fields: str) -> list[dict[str, Any]]:
    listed = home.call("wiki.changes", proposed=proposed)["changes"]
    return [change for change in listed if fields.items() <= change.items()]


def write(home: MemoryHome, page: str, text: str, scope: dict[str, str] | None = None, **more: str) -> dict[str, Any]:
    arguments = {"page": page, "text": text} | more
    return home.call("tools.call", name="wiki_write", arguments=arguments, scope=scope or {}, session_id="s")


def add_facts(home: MemoryHome, contents: list[str], **scope: str) -> list[int]:
    return [
        home.call("tools.call", name="fact_store", arguments={"action": "add", "content": content}, scope=scope)[
            "fact_id"
        ]
        for content in contents
    ]


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_a_source_becomes_a_page_that_cites_it(learner: MemoryHome, wiki: Path) -> None:
    source = put(wiki / "raw/design.md", LIMITER)
    curate(learner)
    text = (wiki / PAGE).read_text()
    for part in ["type: concept", "raw/design.md", "## Summary", "[[raw/design]]", "- It logs each", "## Related"]:
        assert part in text
    assert "invented" not in text, "the tag is not in SCHEMA.md"
    assert source.read_text() == LIMITER
    assert "[[Rate limiter]]: The rate limiter guards the API." in (wiki / "index.md").read_text()
    assert PAGE in (wiki / "log.md").read_text()
    assert learner.call("wiki.lint")["problems"] == []
    assert "- It has a limit 10" in learner.ask("What is the limit of the rate limiter?")["context"]


def test_a_second_source_extends_the_page(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    put(wiki / "raw/design.md", LIMITER)
    curate(learner)
    put(wiki / "raw/outage.txt", "# rate limiter\nThe rate limiter failed in March. Redis had run out of memory.")
    curate(learner)
    assert "Existing pages:\nRate limiter\n" in chat.prompts[-1]
    assert [path.name for path in (wiki / "concepts").iterdir()] == ["Rate limiter.md"]
    assert all(part in (wiki / PAGE).read_text() for part in ["limit 10", "out of memory", "raw/outage.txt"])


def test_what_the_source_does_not_say_is_left_out(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    points = ["It has a limit 99 a minute.", "Penguins migrate across glaciers.", "It logs each [[Refusal]]."]
    page = {"title": "../../Rate limiter", "summary": "The rate limiter guards the API.", "points": points}
    chat.content = {"pages": [page | {"related": ["Nowhere"]}]}
    put(wiki / "raw/design.md", LIMITER)
    curate(learner)
    (made,) = (wiki / "concepts").iterdir()
    assert "- It logs each Refusal." in made.read_text()
    assert not any(part in made.read_text() for part in ["limit 99", "Penguins", "Nowhere"])


def test_f24_similar_names_make_separate_pages(learner: MemoryHome, wiki: Path) -> None:
    titles = {"alpha/README": "Alpha", "beta/README": "Beta", "a": "C++", "b": "C#", "c": "Кошка", "d": "Мышка"}
    for name, title in titles.items():
        put(wiki / f"raw/{name}.md", f"# {title}\nThe subject of this source is {title}.")
    curate(learner)
    made = {path.stem: path.read_text() for path in (wiki / "concepts").iterdir()}
    assert {"Alpha", "Beta", "C++", "Кошка", "Мышка"} < set(made)
    assert sorted(text.count("The subject") for text in made.values()) == [1] * 6


def test_f25_a_hand_edit_stays_and_old_wording_goes(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    source = put(wiki / "raw/design.md", LIMITER)
    curate(learner)
    edit(wiki / PAGE, "- It logs each refusal.", "- It logs each refusal.\n- Ask Dana before changing it.")
    by_hand = (wiki / PAGE).read_text()
    edit(source, "limit 10", "limit 20")
    curate(learner)
    assert (wiki / PAGE).read_text() == by_hand.replace("limit 10", "limit 20")

    stamps, asked = {path: path.stat().st_mtime_ns for path in wiki.rglob("*.md")}, len(chat.prompts)
    curate(learner)
    assert ({path: path.stat().st_mtime_ns for path in wiki.rglob("*.md")}, len(chat.prompts)) == (stamps, asked)

    (change,) = changes(learner, page=PAGE, reason="section")
    assert "-- It has a limit 10 a minute.\n+- It has a limit 20 a minute." in change["diff"]
    learner.call("wiki.undo", id=change["id"])
    curate(learner)
    assert (wiki / PAGE).read_text() == by_hand


def test_a_reworded_line_that_is_outdated_is_only_proposed_for_removal(learner: MemoryHome, wiki: Path) -> None:
    source = put(wiki / "raw/design.md", LIMITER)
    curate(learner)
    edit(wiki / PAGE, "It has a limit 10 a minute.", "Careful: limit 10!")
    edit(source, "limit 10", "limit 20")
    curate(learner)
    assert "Careful: limit 10!" in (wiki / PAGE).read_text()
    (proposal,) = changes(learner, proposed=True, reason="stale")
    learner.call("wiki.accept", id=proposal["id"])
    assert "limit 10" not in (wiki / PAGE).read_text()


def test_what_a_person_removes_stays_away(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    source = put(wiki / "raw/design.md", LIMITER + "# Token bucket\nA token bucket refills steadily.")
    curate(learner)
    (wiki / "concepts/Token bucket.md").unlink()
    edit(wiki / PAGE, "- It logs each refusal.\n", "")
    source.rename(wiki / "raw/renamed.md")
    curate(learner)
    assert len(chat.prompts) == 1
    assert [path.name for path in (wiki / "concepts").iterdir()] == ["Rate limiter.md"]
    assert "refusal" not in (wiki / PAGE).read_text()
    assert "[[raw/renamed]]" in (wiki / PAGE).read_text()
    assert "[[raw/design]]" not in (wiki / PAGE).read_text()


def test_a_source_for_a_person_s_page_is_a_proposal(learner: MemoryHome, wiki: Path) -> None:
    mine = put(wiki / "Rate limiter.md", "My own words.\r\n")
    put(wiki / "raw/design.md", LIMITER)
    curate(learner)
    assert mine.read_bytes() == b"My own words.\r\n"
    (proposal,) = changes(learner, proposed=True, reason="section")
    learner.call("wiki.accept", id=proposal["id"])
    assert mine.read_bytes().startswith(b"My own words.\r\n")
    assert b"limit 10 a minute.\r\n" in mine.read_bytes()
    learner.call("wiki.undo", id=proposal["id"])
    curate(learner)
    assert (mine.read_bytes(), changes(learner, proposed=True, reason="section")) == (b"My own words.\r\n", [])


def test_what_a_session_taught_becomes_a_page(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    said = "We decided to move the job queue to SQLite, because Redis lost jobs."
    chat.notes = [note("decision", "Move the job queue to SQLite, because Redis lost jobs", said)]
    page = {"title": "Job queue", "type": "entity", "summary": "The job queue moves to SQLite.", "points": []}
    chat.content = lambda prompt: {"pages": [page]} if "\nSource (" in prompt else None
    teach(learner, said, session="at-work", scope={"profile": "work"})
    teach(learner, said, session="a-guest", scope={"user": "telegram:7"})
    curate(learner)
    assert not (wiki / "entities").exists()
    teach(learner, said, session="monday")
    curate(learner)
    assert "## From session monday" in (wiki / "entities/Job queue.md").read_text()
    learner.call("forget", session_id="monday")
    assert not any("queue" in path.read_text().lower() for path in wiki.rglob("*.md"))


def test_unreadable_sources_and_a_failing_model_are_reported(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    put(wiki / "raw/paper.pdf", b"%PDF-1.7\n\x00\x01")
    put(wiki / "raw/design.md", LIMITER)
    chat.key = "another"
    curate(learner)
    assert any("401" in problem or "key" in problem for problem in learner.status()["problems"])
    chat.key, chat.content = None, "I would rather not."
    curate(learner)
    assert [each["path"] for each in learner.call("wiki.skipped")["unread"]] == ["raw/paper.pdf", "raw/design.md"]
    assert learner.status()["problems"] == []


def test_secrets_reach_neither_the_model_nor_a_page(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    secret = "ghp_" + "a1B2" * 9
    put(wiki / "raw/design.md", f"{LIMITER} Its token is {secret} for now.")
    curate(learner)
    write(learner, "Deploys", f"Deploys use the token {secret} today.")
    assert "Deploys use the token" in (wiki / "concepts/Deploys.md").read_text()
    assert (chat.times_sent(secret), learner.files_holding(secret)) == (0, ["design.md"])


def test_forgetting_reaches_pages_lists_and_history(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    put(wiki / "raw/design.md", LIMITER + "Its code word is pelican.\n# Pelican drill\nThe pelican drill is weekly.")
    curate(learner)
    write(learner, "Rate limiter", "Say pelican to lift the limit.")
    assert "Rate limiter.md" in learner.files_holding("pelican")
    report = learner.call("forget", text="pelican")
    assert any(copy.endswith("raw/design.md") for copy in report["remaining"])
    learner.settle()
    assert {*learner.files_holding("pelican"), *learner.files_holding("Pelican")} == {"design.md"}
    sent = chat.times_sent("pelican")
    curate(learner)
    assert (learner.files_holding("pelican"), chat.times_sent("pelican")) == (["design.md"], sent)
    assert "limit 10" in (wiki / PAGE).read_text()


def test_forgetting_a_renamed_page_takes_its_history(served: MemoryHome) -> None:
    write(served, "Locker", "Say pelican at the desk.")
    [page] = (served.path / "wiki").rglob("Locker.md")
    page.rename(page.with_name("Gym.md"))
    served.call("jobs.run", name="rescan")
    served.settle()
    served.call("forget", source="wiki", id=served.results(query="pelican", source="wiki")[0]["id"])
    served.settle()
    assert set(served.files_holding("pelican")) <= {"Gym.md"}


def test_forgetting_a_page_that_was_renamed_and_edited_unseen_takes_its_history_and_no_other(
    served: MemoryHome,
) -> None:
    write(served, "Locker", "Say pelican at the desk.")
    write(served, "Shed", "The key is under the heron.")
    served.stop()
    [page] = (served.path / "wiki").rglob("Locker.md")
    page.with_name("Gym.md").write_text(page.read_text() + "\nTowels are free.\n")
    page.unlink()
    page.with_name("Shed.md").unlink()
    served.serve()
    served.settle()
    served.call("forget", source="wiki", id=served.results(query="pelican", source="wiki")[0]["id"])
    served.settle()
    assert set(served.files_holding("pelican")) <= {"Gym.md"}
    assert served.sql("SELECT count(*) FROM wiki_changes WHERE instr(patch, 'heron')") == [(1,)]


def test_without_a_model_entities_get_pages_from_their_facts(served: MemoryHome) -> None:
    page = served.path / "wiki/entities/Borealis.md"
    ids = add_facts(served, BOREALIS[:2])
    add_facts(served, ["Borealis owes us money"], profile="work")
    add_facts(served, ["Borealis is hiring chemists"], user="telegram:7")
    curate(served)
    assert not page.exists()
    ids += add_facts(served, BOREALIS[2:])
    curate(served)
    assert all(f"{content} (fact {number}," in page.read_text() for content, number in zip(BOREALIS, ids, strict=True))
    assert "money" not in page.read_text()
    assert served.ask("Where is Borealis based?")["context"].count("Tromsø") == 1

    served.configure({"wiki.profiles": "default, work"})
    curate(served)
    assert ("money" in page.read_text(), "chemists" in page.read_text()) == (True, False)
    served.call("forget", source="facts", id=ids[1])
    served.settle()
    assert served.files_holding("Tromsø") == []


def test_a_vault_that_is_not_ours_waits_until_curation_is_on(served: MemoryHome, foreign: Path) -> None:
    before = files_under(foreign)
    add_facts(served, BOREALIS)
    assert "wiki.curate" in served.refusal("call", "jobs.run", json.dumps({"name": "curate"}))
    assert write(served, "Rye", "Rye needs more water.")["status"] == "proposed"
    assert files_under(foreign) == before

    served.configure({"wiki.curate": "on"})
    curate(served)
    after = files_under(foreign)
    assert before.items() < after.items()
    assert {"SCHEMA.md", "index.md", "log.md", "Borealis.md"} <= {path.name for path in foreign.rglob("*.md")}
    served.configure({"wiki.path": str(foreign.parent)})
    assert served.run("config", "get", "wiki.curate").strip() == "auto"


def test_frontmatter_is_proposed_and_a_rejection_lasts(served: MemoryHome, foreign: Path) -> None:
    served.configure({"wiki.curate": "on"})
    curate(served)
    (sourdough,), (ovens,) = (changes(served, proposed=True, page=page) for page in ["Sourdough.md", "Ovens.md"])
    served.call("wiki.accept", id=sourdough["id"])
    served.call("wiki.reject", id=ovens["id"])
    curate(served)
    text = (foreign / "Sourdough.md").read_bytes().decode()
    assert text.startswith("\ufeff---\r\n# mine\r\ntags: baking\r\ntitle: ")
    assert text.endswith("\r\n---\r\nFeed the starter daily. See [[Ovens]].\r\n")
    assert changes(served, proposed=True) == []


def test_a_topic_gets_a_map_of_content(served: MemoryHome) -> None:
    wiki = served.path / "wiki"
    for name in ["Rye", "Spelt", "Emmer"]:
        put(wiki / f"{name}.md", f"---\ntags: grain\n---\n{name} is a grain. More follows.")
    curate(served)
    assert "- [[Spelt]]: Spelt is a grain.\n" in (wiki / "_meta/MOC grain.md").read_text()
    assert found(served, "spelt") == ["Spelt.md"], "a list only repeats"
    (wiki / "Emmer.md").unlink()
    curate(served)
    assert ((wiki / "_meta/MOC grain.md").exists(), "Emmer" in (wiki / "index.md").read_text()) == (False, False)


def test_pages_close_in_meaning_are_proposed_a_link(hybrid: MemoryHome) -> None:
    wiki = hybrid.path / "wiki"
    put(wiki / "a.md", "Feed the sourdough starter with rye flour and warm water every morning.")
    put(wiki / "b.md", "Feed the sourdough starter with rye flour and warm water every evening.")
    put(wiki / "c.md", "The edge proxy terminates TLS on port 443.")
    curate(hybrid)
    (proposal,) = changes(hybrid, proposed=True, reason="links")
    assert (proposal["page"], "+- [[b]]" in proposal["diff"]) == ("a.md", True)


@pytest.mark.parametrize(
    ("text", "kind", "mended"),
    [
        ("See [[Sourdogh|bread]] and `[[Sourdogh]]`.", "broken_link", "See [[Sourdough|bread]] and `[[Sourdogh]]`."),
        ("See [[Moon]] and [[Ovens]].", "broken_link", "See Moon and [[Ovens]]."),
        ("See [[Ovens#Gas|gas]].", "broken_heading", "See [[Ovens|gas]]."),
        ("---\ntitle: a: b\n---\nText.", "frontmatter", '---\ntitle: "a: b"\n---\nText.'),
        ("---\ntags: [bakng]\n---\nText.", "unlisted_tag", "---\ntags: [baking]\n---\nText."),
        ("Text.\n", "dead_end", "Text.\n\n## Related\n\n- [[Ovens]]\n"),
    ],
)
def test_lint_has_a_fix_that_can_be_undone(
    served: MemoryHome, foreign: Path, text: str, kind: str, mended: str
) -> None:
    put(foreign / "SCHEMA.md", "## Tags\n- `baking`\n")
    page = put(foreign / "Rye.md", text)
    served.settle()
    problems = served.call("wiki.lint")["problems"]
    assert {each["page"] for each in problems} == {"Rye.md"}
    assert "orphan" in {each["kind"] for each in problems}
    (problem,) = (each for each in problems if each["kind"] == kind)
    fix = served.call("wiki.fix", **problem)
    assert page.read_text() == mended
    served.call("wiki.undo", **fix)
    assert page.read_text() == text


def test_wiki_write_keeps_to_the_rules(served: MemoryHome) -> None:
    wiki = served.path / "wiki"
    page, mine = wiki / "concepts/Deploys.md", put(wiki / "Mine.md", "The port is 80.\n")
    assert write(served, "Deploys", "On Fridays.", heading="When") == {
        "page": "concepts/Deploys.md",
        "status": "written",
    }
    assert write(served, "deploys", "On Fridays.", heading="When")["status"] == "unchanged"
    assert write(served, "Deploys", "On Mondays.", heading="When")["status"] == "written"
    assert write(served, "Deploys", "Tuesdays", replaces="Mondays")["status"] == "written"
    assert (page.read_text().count("days."), found(served, "Tuesdays")) == (1, ["concepts/Deploys.md"])

    assert write(served, "Mine", "81", replaces="80")["status"] == "proposed"
    assert mine.read_text() == "The port is 80.\n"
    put(mine, "The port is 90.\n")
    (proposal,) = changes(served, proposed=True, reason="agent")
    assert "Mine.md" in served.refusal("call", "wiki.accept", json.dumps({"id": proposal["id"]}))
    assert mine.read_text() == "The port is 90.\n"

    before = files_under(wiki)
    for path in ["../outside.md", "raw/source.md", "SCHEMA.md", ".obsidian/a.md"]:
        assert "error" in write(served, path, "Text."), path
    for scope in [{"user": "telegram:7"}, {"profile": "work"}]:
        assert "error" in write(served, "Deploys", "Text.", scope)
    assert "owner" in served.refusal("call", "wiki.changes", json.dumps({"scope": {"user": "telegram:7"}}))
    assert (files_under(wiki), (served.path / "outside.md").exists()) == (before, False)


def test_two_proposals_for_one_new_page_can_both_be_accepted(served: MemoryHome, foreign: Path) -> None:
    write(served, "Deploys", "On Fridays.", heading="When")
    write(served, "Deploys", "By Ingrid.", heading="Who")
    for proposal in changes(served, proposed=True):
        served.call("wiki.accept", id=proposal["id"])
    assert all(part in (foreign / "concepts/Deploys.md").read_text() for part in ["On Fridays.", "By Ingrid."])


def test_an_agent_can_mend_indentation(served: MemoryHome) -> None:
    write(served, "Config", "a:\nb: 1", heading="File")
    assert write(served, "Config", "a:\n  b: 1", heading="File")["status"] == "written"
    assert "a:\n  b: 1" in (served.path / "wiki/concepts/Config.md").read_text()


def test_f21_a_proposal_adds_no_second_frontmatter(served: MemoryHome, foreign: Path) -> None:
    served.configure({"wiki.curate": "on"})
    curate(served)
    (proposal,) = changes(served, proposed=True, reason="frontmatter", page="Ovens.md")
    mine = "---\naliases: Stove\n---\n" + (foreign / "Ovens.md").read_text()
    put(foreign / "Ovens.md", mine)
    assert "changed since" in served.refusal("call", "wiki.accept", json.dumps({"id": proposal["id"]}))
    assert (foreign / "Ovens.md").read_text() == mine


def test_a_fix_keeps_the_other_lines_ends_and_bytes(served: MemoryHome, foreign: Path) -> None:
    before = b"\xef\xbb\xbfsee [[Nope]]\r\ncaf\xe9\nunix\nand [[Nope]]\r\n"
    page = put(foreign / "Mixed.md", before)
    served.settle()
    served.call("wiki.fix", page="Mixed.md", kind="broken_link", subject="Nope")
    assert page.read_bytes() == before.replace(b"[[Nope]]", b"Nope")


@pytest.mark.parametrize(
    ("old", "new"), [("status: seedling", "contact: kumquat"), ("- [[index]]", "- [[index]]\n- [[Contract]] kumquat")]
)
def test_a_page_that_a_person_added_to_outlives_its_facts(served: MemoryHome, old: str, new: str) -> None:
    ids = add_facts(served, BOREALIS)
    curate(served)
    page = served.path / "wiki/entities/Borealis.md"
    edit(page, old, new)
    served.call("forget", source="facts", id=ids[1])
    assert ("kumquat" in page.read_text(), "Tromsø" in page.read_text()) == (True, False)


def test_a_person_s_line_among_the_facts_is_found(served: MemoryHome) -> None:
    add_facts(served, BOREALIS)
    curate(served)
    edit(served.path / "wiki/entities/Borealis.md", "## Facts\n", "## Facts\n- 2026-03-01 signed the kumquat deal\n")
    assert found(served, "kumquat") == ["entities/Borealis.md"]


def test_pages_wait_for_a_source_that_cannot_be_read_again(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    source = put(wiki / "raw/design.md", LIMITER + "Zygmunt wrote it.")
    curate(learner)
    chat.key = "another"
    learner.call("forget", text="Zygmunt")
    assert ("limit 10" in (wiki / PAGE).read_text(), "Zygmunt" in (wiki / PAGE).read_text()) == (True, False)
    put(source, LIMITER + "Too long. " * 500_000)
    curate(learner)
    assert "limit 10" in (wiki / PAGE).read_text()


def test_a_session_s_page_waits_for_the_model(learner: MemoryHome, wiki: Path, chat: ChatServer) -> None:
    page = {"title": "Job queue", "type": "entity", "summary": "The job queue moves to SQLite.", "points": []}
    chat.content = lambda prompt: {"pages": [page]} if "\nSource (" in prompt else None
    for decision in ["move the job queue to SQLite", "retry each failed job twice"]:
        chat.notes = [note("decision", decision, f"We decided to {decision}.")]
        teach(learner, f"We decided to {decision}.", session="monday")
        curate(learner)
        assert "moves to SQLite" in (wiki / "entities/Job queue.md").read_text()
        chat.content = lambda prompt: "I would rather not." if "\nSource (" in prompt else None


@pytest.mark.parametrize("session", ["s", "later"])
def test_a_line_goes_with_any_session_that_wrote_in_it(served: MemoryHome, session: str) -> None:
    served.tell("s", "Write that down.")
    served.tell("later", "Mend the street.")
    write(served, "Health", "The biopsy was positive.\nThe clinic is on Elm street.")
    arguments = {"page": "Health", "text": "Oak street", "replaces": "Elm street"}
    assert served.call("tools.call", name="wiki_write", arguments=arguments, session_id="later")["status"] == "written"
    served.call("forget", session_id=session)
    assert served.files_holding("Oak street") == []
    assert bool(served.files_holding("biopsy")) == (session == "later")


def test_forgetting_reaches_a_moved_vault_and_a_copied_page(served: MemoryHome, foreign: Path) -> None:
    served.configure({"wiki.curate": "on"})
    ids = add_facts(served, [*BOREALIS, "Borealis is hiring chemists"])
    curate(served)
    put(foreign / "_archive/Borealis.md", (foreign / "entities/Borealis.md").read_text())
    moved = foreign.rename(foreign.with_name("moved"))
    served.configure({"wiki.path": str(moved), "wiki.curate": "on"})
    served.settle()
    served.call("forget", source="facts", id=ids[3])
    curate(served)
    assert not any("chemists" in path.read_text() for path in moved.rglob("*.md"))
    assert (served.files_holding("chemists"), changes(served, proposed=True, page="entities/Borealis.md")) == ([], [])


def test_a_vault_that_is_not_in_use_is_named_and_cleaned_on_return(served: MemoryHome, foreign: Path) -> None:
    served.configure({"wiki.curate": "on"})
    ids = add_facts(served, [*BOREALIS, "Borealis is hiring chemists"])
    curate(served)
    served.configure({"wiki.path": ""})
    served.settle()
    assert str(foreign) in served.call("forget", source="facts", id=ids[3])["remaining"]
    served.configure({"wiki.path": str(foreign)})
    wait_until(lambda: "chemists" not in (foreign / "entities/Borealis.md").read_text(), "the page is cleaned")
    served.settle()
    assert served.files_holding("chemists") == []
