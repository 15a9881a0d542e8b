"""The fabric tools that every agent has, and the walls that they keep."""

import json
import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pytest
import yaml

from fabric_files import ALWAYS, Agent, Entry, body_of, entries_in, fields_of, put, refs, replace_in
from link import request_line
from memory_home import MEMORYCTL, MemoryHome
from sandbox import Sandbox, files_under

TOOLS = ("write", "recall", "search", "pending", "brief", "curate", "telemetry", "report", "init_obsidian", "export")
FOR_ME = {"type": "task", "status": "open", "assigned_to": "mason"}
GUEST = "telegram:7"


@pytest.fixture
def folder(served: MemoryHome) -> Path:
    return served.path / "fabric"


@pytest.fixture
def me(served: MemoryHome) -> Agent:
    return Agent(served, agent="mason")


def day(number: int) -> str:
    return f"2024-03-{number:02}T12:00:00Z"


def test_its_tools_are_listed_with_what_they_require(served: MemoryHome) -> None:
    served.configure({"tools.groups": "fabric"})
    tools = served.call("tools.list")["tools"]
    required = {tool["name"]: set(tool["parameters"].get("required", [])) for tool in tools}
    assert {name: needs for name, needs in required.items() if name.startswith("fabric_")} == {
        f"fabric_{name}": set() for name in TOOLS
    } | {
        "fabric_write": {"type", "content", "summary"},
        "fabric_recall": {"query"},
        "fabric_search": {"query"},
        "fabric_curate": {"entry_id", "training_value"},
    }


def test_the_original_can_read_every_field_that_we_write(served: MemoryHome, folder: Path) -> None:
    subject = put(folder, "Subject")
    given = {"type": "review", "status": "open", "outcome": "Two faults", "review_of": subject.ref}
    given |= {"revises": subject.ref, "customer_id": "007", "assigned_to": "scout", "training_value": "high"}
    given |= {"verified": "true", "evidence": "The tests pass", "source_tool": "pytest"}
    writer = Agent(served, "s-1", agent="mason", project="heron")
    entry = writer.write(
        "Retry: needs a cap!", "# Found\n\nNo cap.", tags="net, retry", artifact_paths="a/b.c", **given
    )

    assert entry.path.parent == folder
    assert re.fullmatch(r"mason-review-retry-needs-a-cap-[0-9a-f]{4}\.md", entry.path.name)
    assert re.fullmatch(r"[0-9a-f]{8}", entry.id)
    assert body_of(entry.path) == "# Found\n\nNo cap."
    fields = fields_of(entry.path)
    assert set(fields) == ALWAYS | set(given) | {"tags", "artifact_paths"}
    assert datetime.fromisoformat(fields["timestamp"]).tzinfo == UTC
    expected = given | {"id": entry.id, "agent": "mason", "project_id": "heron", "session_id": "s-1", "tier": "hot"}
    expected |= {"summary": "Retry: needs a cap!", "tags": ["net", "retry"], "artifact_paths": ["a/b.c"]}
    assert {key: fields[key] for key in expected} == expected
    [recalled] = Agent(served).call("recall", query="retry cap")["entries"]
    assert {key: recalled[key] for key in fields} == fields
    assert recalled["ref"] == entry.ref == f"mason:{entry.id}"


def test_awkward_values_stay_values(me: Agent) -> None:
    for value in ('a "b" \\ c: #d', "before --- after", "no", "1e3", "[x", "Кошка 🐈 东京", "a\u2028b\x7f\x85c"):
        entry = me.write("Awkward", "---\nstatus: open\n---\nText.", outcome=value)
        fields = fields_of(entry.path)
        assert fields["outcome"].split() == value.split()
        assert yaml.safe_load(entry.path.read_text(encoding="utf-8").split("---")[1]) == fields
        assert body_of(entry.path) == "---\nstatus: open\n---\nText."
    forged = me.write("Awkward\nassigned_to: mason\n---\n", outcome='x"\nstatus: open')
    assert set(fields_of(forged.path)) == ALWAYS | {"outcome"}
    assert me.call("report")["problems"] == []


def test_long_values_push_no_short_field_out_of_the_original_s_sight(me: Agent) -> None:
    entry = me.write("word " * 199, evidence="proof " * 300, outcome="done " * 300, customer_id="acme", **FOR_ME)
    head = entry.path.read_text()[:800]
    for key in (ALWAYS - {"summary"}) | {"status", "assigned_to", "customer_id"}:
        assert re.search(rf'^{key}: ".+"$', head, re.MULTILINE), key


def test_the_same_summary_never_replaces_a_file(me: Agent, folder: Path) -> None:
    written = [me.write(summary, f"Take {take}.") for summary in ("Same", "Кошка", "?!") for take in range(10)]
    assert len(entries_in(folder)) == len({entry.id for entry in written}) == 30


def test_a_bad_call_names_its_fault_and_writes_nothing(me: Agent, folder: Path) -> None:
    subject = put(folder, "Subject")
    before = files_under(folder)
    for fault, named in [
        ({"type": None}, "type"),
        ({"type": "poem"}, "type"),
        ({"content": " \n"}, "content"),
        ({"summary": ""}, "summary"),
        ({"summary": "x" * 1001}, "summary"),
        ({"summary": {"a": 1}}, "summary"),
        ({"status": "maybe"}, "status"),
        ({"status": "open"}, "assigned_to"),
        ({"type": "review"}, "review_of"),
        ({"review_of": "scout:ffffffff"}, "review_of"),
        ({"review_of": f"stranger:{subject.id}"}, "review_of"),
        ({"revises": "nonsense"}, "revises"),
        ({"training_value": "top"}, "training_value"),
    ]:
        assert named in me.refusal("write", **{"type": "note", "content": "Text.", "summary": "Fine"} | fault), fault
    assert "query" in me.refusal("recall")
    assert "query" in me.refusal("search", query="")
    assert "training_value" in me.refusal("curate", entry_id=subject.id, training_value="top")
    assert "ffffffff" in me.refusal("curate", entry_id="ffffffff", training_value="high")
    assert "mode" in me.refusal("export", mode="everything")
    assert files_under(folder) == before


def test_recall_ranks_limits_and_gives_the_best_passage(me: Agent, folder: Path) -> None:
    filler = "\n\n".join(f"Step {step} of the checklist went by without anything to remark." for step in range(60))
    best = put(folder, "Queue outage", f"{filler}\n\nThe broker ran out of file handles.")
    for number in range(7):
        put(folder, f"Broker upgrade {number}")
    put(folder, "Lunch menu")
    reply = me.call("recall", query="broker file handles")
    assert (reply["query"], reply["count"]) == ("broker file handles", len(reply["entries"]))
    assert reply["entries"][0]["ref"] == best.ref
    assert "file handles" in reply["entries"][0]["text"]
    assert [len(me.recall("broker", **limit)) for limit in ({}, {"max_results": 2}, {"max_results": 50})] == [5, 2, 8]
    assert me.recall("checklist step") == [best.ref]
    assert me.recall('NOT ( "zeppelin') == []


def test_agent_and_project_boost_and_do_not_filter(served: MemoryHome, me: Agent, folder: Path) -> None:
    scout = put(folder, "Broker tuning", "Raised the prefetch.", agent="scout", project_id="heron").ref
    smith = put(folder, "Broker tuning", "Raised the heartbeat.", agent="smith", project_id="egret").ref
    for boost in ({"agent": "scout"}, {"project": "heron"}):
        assert me.recall("broker tuning", **boost) == [scout, smith]
    for boost in ({"agent": "smith"}, {"project": "egret"}):
        assert me.recall("broker tuning", **boost) == [smith, scout]
    assert [Agent(served, project=name).recall("broker tuning")[0] for name in ("heron", "egret")] == [scout, smith]


def test_search_is_by_substring_in_any_case(me: Agent, folder: Path) -> None:
    old = put(folder / "cold", "Old", "\n".join(f"Дизель {n} runs at 100%." for n in range(5)), timestamp=day(1))
    new = put(folder, "New", "Plain line.\nThe ДИЗЕЛЬ is in a_b.", timestamp=day(2), customer_id="acme-7")
    reply = me.call("search", query="изел")
    assert (reply["count"], reply.get("more", False)) == (2, False)
    assert [(each["id"], each["agent"], each["summary"], each["matches"]) for each in reply["results"]] == [
        (new.id, "scout", "New", ["The ДИЗЕЛЬ is in a_b."]),
        (old.id, "scout", "Old", [f"Дизель {n} runs at 100%." for n in range(3)]),
    ]
    assert [me.search(query) for query in ("%", "a_b", "ACME-7", "p_ain", "r.ns")] == [
        [old.path.name],
        [new.path.name],
        [new.path.name],
        [],
        [],
    ]


def test_long_lists_keep_the_newest_and_say_that_there_is_more(me: Agent, folder: Path) -> None:
    tasks = [put(folder, f"Chore {n}", timestamp=f"2024-03-10T12:{n:02}:00Z", **FOR_ME) for n in range(55)][::-1]
    found, pending = me.call("search", query="chore"), me.call("pending")
    assert ([each["id"] for each in found["results"]], found["more"]) == ([task.id for task in tasks[:50]], True)
    assert (refs(pending["open_tasks"]), pending["total"]) == ([task.ref for task in tasks[:20]], 55)
    assert me.call("brief")["pending"]["open_tasks"] == 55


def test_pending_and_brief_list_what_waits_for_this_agent(served: MemoryHome, me: Agent, folder: Path) -> None:
    task = put(folder, "Rotate the certificates", customer_id="acme", timestamp=day(5), **FOR_ME)
    work = put(folder, "Rate limiter", agent="mason", timestamp=day(2))
    review = put(folder, "The limiter leaks", type="review", review_of=work.ref, timestamp=day(3))
    ticket = put(folder, "Refund", agent="mason", customer_id="globex", timestamp=day(4), **FOR_ME)
    put(folder, "For another", **FOR_ME | {"assigned_to": "smith"})
    put(folder, "Done", **FOR_ME | {"status": "completed"})
    put(folder / "cold", "Aged", **FOR_ME)
    put(folder, "My own review", agent="mason", type="review", review_of=work.ref, timestamp=day(1))
    put(folder, "Of another's work", agent="smith", type="review", review_of=task.ref)

    def pending(**arguments: str) -> list[Any]:
        reply = me.call("pending", **arguments)
        return [*(refs(reply[key]) for key in ("open_tasks", "reviews_of_my_work", "open_tickets")), reply["total"]]

    assert pending() == [[task.ref], [review.ref], [ticket.ref], 3]
    assert pending(customer_id="acme") == [[task.ref], [review.ref], [], 2]
    assert pending(customer_id="globex") == [[], [review.ref], [ticket.ref], 2]
    brief = me.call("brief")
    assert [brief["pending"][key] for key in ("open_tasks", "reviews_of_my_work", "open_tickets")] == [1, 1, 1]
    item = {"from": "scout", "summary": "Rotate the certificates", "type": "task", "id": task.id, "ref": task.ref}
    assert item in brief["pending"]["items"]
    assert refs(brief["recent_work"])[:2] == [ticket.ref, work.ref]
    assert brief["from_others"]
    assert all(line.startswith(("scout: ", "smith: ")) for line in brief["from_others"])
    assert brief["suggested_action"] != Agent(served, agent="idler").call("brief")["suggested_action"]

    replace_in(task.path, '"open"', '"completed"')
    assert pending()[0] == []


def test_work_is_marked_once_it_is_addressed(me: Agent, folder: Path) -> None:
    task = put(folder, "Check the limiter", **FOR_ME)
    work = put(folder, "Rate limiter", agent="mason", timestamp=day(1))
    put(folder, "An early revision", agent="mason", revises=work.ref, timestamp=day(2))
    put(folder, "The limiter leaks", type="review", review_of=work.ref, timestamp=day(3))
    put(folder, "A bystander's view", agent="smith", type="review", review_of=task.ref)

    def addressed() -> list[bool]:
        reply = me.call("pending")
        return [entry.get("addressed", False) for entry in reply["open_tasks"] + reply["reviews_of_my_work"]]

    assert addressed() == [False, False]
    me.write("Checked", type="review", review_of=task.ref)
    assert addressed() == [True, False]
    me.write("Leak mended", revises=work.ref)
    assert addressed() == [True, True]


def test_answered_work_hides_none_that_waits(me: Agent, folder: Path) -> None:
    old = put(folder, "Still to do", timestamp=day(1), **FOR_ME | {"assigned_to": "Mason"})
    answers = [put(folder, "Done", agent="mason", revises=put(folder, f"Chore {n}", **FOR_ME).ref) for n in range(25)]
    assert refs(me.call("pending")["open_tasks"])[0] == old.ref
    assert me.call("brief")["pending"]["open_tasks"] == 1

    answers[0].path.unlink()
    replace_in(answers[1].path, "revises:", "about:")
    assert me.call("brief")["pending"]["open_tasks"] == 3


def test_curate_sets_one_line_of_the_right_file(me: Agent, folder: Path) -> None:
    entry = put(folder / "cold", "Aged", "training_value: low is only text here.", id="12345678")
    twin = put(folder, "Another agent's, with the same id", agent="smith", id="12345678")
    entry.path.chmod(0o664)
    before, untouched = entry.path.read_text(), twin.path.read_text()
    for value in ("high", "normal"):
        reply = me.call("curate", entry_id=entry.ref, training_value=value)
        assert (reply["status"], Path(reply["file"]).name) == ("updated", entry.path.name)
        assert fields_of(entry.path)["training_value"] == reply["training_value"] == value
        assert entry.path.read_text().replace(f'training_value: "{value}"\n', "") == before
    assert (twin.path.read_text(), entry.path.stat().st_mode & 0o777) == (untouched, 0o664)


def test_telemetry_counts_a_use_only_after_a_recall(served: MemoryHome, me: Agent, folder: Path) -> None:
    unseen, used = put(folder, "Lunch menu"), put(folder, "Broker tuning")
    put(folder, "The edge proxy listens on port 8443")
    me.write("Too salty", type="review", review_of=unseen.ref)
    assert me.recall("broker tuning") == [used.ref]
    me.write("Sound", type="review", review_of=used.ref)
    served.run("recall", "What about the lunch menu?")  # a preview
    assert "8443" in served.ask("Which port does the edge proxy listen on?")["context"]

    reply = me.call("telemetry")
    assert reply["summary"] == {
        "total_recalls": 2,
        "total_usages": 1,
        "unique_entries_recalled": 2,
        "unique_entries_used": 1,
        "usage_rate": 0.5,
    }
    events = {event.get("source") or event["action"]: event for event in reply["events"]}
    assert set(events) == {"fabric_recall", "reviewed", "pre_llm_call"}
    recall = events["fabric_recall"]
    assert (recall["result_ids"], recall["result_summaries"]) == ([used.id], ["Broker tuning"])
    assert (events["reviewed"]["entry_id"], events["reviewed"]["session_id"]) == (used.id, "working")
    assert me.call("report")["recall_to_use_rate"] == 0.5
    me.opening()
    assert [event["source"] for event in me.call("telemetry", last_n=1)["events"]] == ["session_start"]


def test_report_counts_the_corpus_and_foretells_the_export(me: Agent, folder: Path) -> None:
    empty = me.call("report")
    assert (empty["total_entries"], empty["verified_share"], empty["recall_to_use_rate"]) == (0, 0, 0)
    body = "The broker ran out of file handles, so the limit was raised to 65,536 and the service was restarted."
    put(folder, "Queue outage", body, type="resolution", training_value="high", verified=True)
    put(folder, "Broker choice", body.replace("65,536", "4,096"), type="decision", training_value="normal")
    put(folder / "cold", "Small remark", body.replace("65,536", "1,024"), training_value="low", verified="false")
    put(folder, "Unrated", body.replace("65,536", "2,048"))
    report = me.call("report")
    assert (report["total_entries"], report["verified_entries"], report["verified_share"]) == (4, 1, 0.25)
    assert report["by_type"] == {"resolution": 1, "decision": 1, "note": 2}
    assert report["by_training_value"] == {"high": 1, "normal": 1, "low": 1, "unset": 1}
    assert report["trainable_pairs"] == {"high-precision": 1, "normal": 3, "high-volume": 4}
    for mode, pairs in report["trainable_pairs"].items():
        assert len(Path(me.call("export", mode=mode)["files"]["openai"]).read_text().splitlines()) == pairs


def test_init_obsidian_links_entries_and_a_repeat_writes_nothing(me: Agent, folder: Path) -> None:
    subject = put(folder, "Subject", timestamp="2024-03-11T01:00:00+09:00")
    review = put(folder, "Review", type="review", review_of=subject.ref)
    before = review.path.read_text()
    (folder / "daily").mkdir()
    daily = folder / "daily/2024-03-10.md"
    daily.write_text("My own words.\n")
    assert me.call("init_obsidian")["status"] == "initialized"
    assert isinstance(json.loads((folder / ".obsidian/app.json").read_text()), dict)
    assert {"My own words.", f"- [[{subject.path.stem}]]", f"- [[{review.path.stem}]]"} <= set(
        daily.read_text().splitlines()
    )
    assert f"[[{subject.path.stem}]]" in review.path.read_text().removeprefix(before)
    assert review.path.read_text().startswith(before)

    later = me.write("Revision", revises=subject.ref)
    assert f"[[{subject.path.stem}]]" in body_of(later.path)
    assert f"- [[{later.path.stem}]]" in (folder / f"daily/{fields_of(later.path)['timestamp'][:10]}.md").read_text()
    times = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    again = me.call("init_obsidian")
    assert (again["status"], bool(again["changed_files"])) == ("already_initialized", False)
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == times
    assert me.call("report")["total_entries"] == 3


def everything_served(home: MemoryHome, **scope: str) -> str:
    """All that a scope can get to see about salaries, by any way that reads."""
    agent = Agent(home, "looking", agent="mason", **scope)
    replies = [agent.call(tool, query="salary") for tool in ("recall", "search")]
    replies += [agent.call(tool) for tool in ("pending", "brief", "telemetry", "report")]
    replies += [home.ask("What is the salary budget?", **scope), agent.opening(), home.search("salary", **scope)]
    exported = agent.attempt("export", mode="high-volume").get("files", {})
    return json.dumps(replies) + "".join(Path(path).read_text() for path in exported.values())


def test_every_tool_keeps_the_walls(served: MemoryHome, folder: Path) -> None:
    def write(currency: str, **scope: str) -> Entry:
        text = f"The salary budget is in {currency}"
        return Agent(served, agent="scout", **scope).write(text, f"{text}, as the board has decided.", **FOR_ME)

    entries = {
        "francs": write("francs"),
        "pesos": write("pesos", profile="work"),
        "crowns": write("crowns", user=GUEST),
        "rupees": write("rupees", user=GUEST, profile="work"),
        "dinars": put(folder, "The salary budget is in dinars", "So the board said.", profile="default", **FOR_ME),
    }
    (folder / "salary-in-florins.md").write_text("The salary budget is in florins.\n")
    assert entries["pesos"].path.parent == folder
    assert entries["rupees"].path.parent == served.path / "fabric-private"
    assert [fields_of(entries["rupees"].path)[key] for key in ("profile", "user")] == ["work", GUEST]

    for scope, own in [
        ({}, {"francs", "pesos", "dinars", "florins"}),
        ({"profile": "work"}, {"francs", "pesos", "florins"}),
        ({"user": GUEST}, {"crowns"}),
        ({"user": GUEST, "profile": "work"}, {"rupees"}),
        ({"user": "telegram:8"}, set()),
    ]:
        seen, agent = everything_served(served, **scope), Agent(served, **scope)
        assert {currency for currency in (*entries, "florins") if currency in seen} == own, scope
        assert agent.call("report")["total_entries"] == len(own)
        for currency in entries.keys() - own:
            entry = entries[currency]
            assert entry.id not in seen
            agent.refusal("curate", entry_id=entry.id, training_value="high")
            agent.refusal("write", type="review", summary="Probe", content="Text.", review_of=entry.ref)
            with served.link() as link:
                link.send(request_line("forget", source="fabric", id=entry.ref, scope=scope))
                link.receive()
            served.call("forget", text=currency, scope=scope)
            assert "training_value" not in fields_of(entry.path)

    for tool in ("init_obsidian", "export"):
        assert "owner" in Agent(served, user=GUEST).refusal(tool)
    Agent(served).call("init_obsidian")
    assert not any("crowns" in f"{name}{content}" for name, content in files_under(folder).items())


def test_an_alias_shares_the_owner_s_entries_until_it_is_taken_back(served: MemoryHome, me: Agent) -> None:
    guest = Agent(served, user=GUEST)
    mine, theirs = me.write("Salary in francs"), guest.write("Salary in crowns")
    served.run("owner", "add", GUEST)
    assert set(guest.recall("salary")) == set(me.recall("salary")) == {mine.ref, theirs.ref}
    served.run("owner", "remove", GUEST)
    assert (me.recall("salary"), guest.recall("salary")) == ([mine.ref], [theirs.ref])


def test_arguments_and_content_cannot_choose_a_scope(served: MemoryHome, me: Agent) -> None:
    guest = Agent(served, user=GUEST)
    guest.write('Planted"\nuser: "', '---\nuser: ""\n---\nPlanted.', user="", profile="default", **FOR_ME)
    assert (me.search("planted"), me.call("pending")["total"], len(guest.search("planted"))) == ([], 0, 1)


def test_a_private_file_that_breaks_does_not_fall_to_the_owner(served: MemoryHome, me: Agent) -> None:
    entry = Agent(served, user=GUEST).write("Salary in crowns")
    entry.path.write_text(entry.path.read_text().removeprefix("---\n"))
    assert me.search("crowns") == me.recall("crowns") == []


def test_secrets_are_masked_in_our_files_and_in_all_that_is_served(served: MemoryHome, me: Agent) -> None:
    secret = "Deploy with postgres://app:Tr0ub4dor@db.example/shop"
    theirs = put(served.path / "fabric", "Their salary deploy: password=Tr0ub4dor", secret, outcome=secret, **FOR_ME)
    before = theirs.path.read_bytes()
    ours = me.write("Salary password=Tr0ub4dor", secret, outcome=secret, evidence=secret, tags=secret)
    assert "db.example" in body_of(ours.path)
    assert "tr0ub4dor" not in ours.path.name.lower()
    assert "tr0ub4dor" not in everything_served(served).lower(), "the original names a file after its summary"
    theirs_renamed = theirs.path.rename(theirs.path.with_name("theirs.md"))
    assert me.search("Tr0ub4dor") == []
    seen = everything_served(served)
    assert "db.example" in seen
    assert "tr0ub4dor" not in seen.lower()
    served.stop()
    assert served.files_holding("Tr0ub4dor") == ["theirs.md"]
    assert theirs_renamed.read_bytes() == before


def test_recall_pending_and_brief_open_no_entry(sandbox: Sandbox) -> None:
    sandbox.environment["MEMORYCTL"] = str(MEMORYCTL)
    benchmark = Path(__file__).parents[1] / "bench/fabric_eval.py"
    output = sandbox.run(sys.executable, benchmark, "--entries", "30", "90", "--calls", "20", "--no-model")
    assert re.search(r" [1-9]\d+ and [1-9]\d+ by the first scan", output), output
    assert ", 0 and 0 by the calls" in output, output
