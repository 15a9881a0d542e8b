"""fact_store and fact_feedback, beside the holographic provider that Hermes ships, and the methods around them."""

import contextlib
import json
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partialmethod
from pathlib import Path
from typing import Any

import pytest
from plugins.memory.holographic import HolographicMemoryProvider
from plugins.memory.holographic.retrieval import FactRetriever

from link import request_line
from memory_home import MemoryHome
from sandbox import Sandbox

Json = dict[str, Any]
INVALID_PARAMS = -32602
LEADS = "Mira Voss leads Project Heron."
HOSTED = "Project Heron is hosted by Oslo Cloud."
BILLS = "Oslo Cloud bills monthly in kroner."
EDITOR = 'The preferred editor is "Helix".'
FACTS = [
    {"content": LEADS, "category": "project", "tags": "people,leadership"},
    {"content": HOSTED, "category": "project"},
    {"content": BILLS},
    {"content": EDITOR, "category": "user_pref", "tags": "tooling"},
]
WHO_LEADS = "Who leads Project Heron?"


class Agent:
    """A caller in one scope."""

    def __init__(self, home: MemoryHome, **scope: str) -> None:
        self.home = home
        self.scope = scope

    def call(self, method: str, **params: object) -> Json:
        return self.home.call(method, scope=self.scope, **params)

    def refusal(self, method: str, **params: object) -> Json:
        with self.home.link() as link:
            link.send(request_line(method, scope=self.scope, **params))
            reply = link.receive()
        assert "error" in reply, reply
        return reply["error"]

    def tool(self, name: str, arguments: Json, **params: object) -> Json:
        return self.call("tools.call", name=name, arguments=arguments, **params)

    def store(self, action: str, **arguments: object) -> Json:
        return self.tool("fact_store", {"action": action, **arguments})

    def add(self, content: str) -> int:
        return self.store("add", content=content)["fact_id"]

    def finds(self, action: str, **arguments: object) -> set[str]:
        return set(contents(self.store(action, **arguments)))

    def injected(self, prompt: str, session: str = "") -> list[int]:
        items = self.call("pre_llm_call", session_id=session or uuid.uuid4().hex, user_message=prompt)["items"]
        return [item["id"] for item in items if item["source"] == "facts"]

    def say(self, text: str) -> None:
        session = uuid.uuid4().hex
        self.home.tell(session, text, scope=self.scope)
        self.call("on_session_end", session_id=session)
        self.home.settle()


class Both:
    """Makes each call to us and to the provider. Facts are named by their place in FACTS, since ids differ."""

    def __init__(self, agent: Agent, provider: HolographicMemoryProvider) -> None:
        self._sides = (agent.tool, lambda name, arguments: json.loads(provider.handle_tool_call(name, arguments)))
        self.ids = [
            [side("fact_store", {"action": "add", **fact})["fact_id"] for fact in FACTS] for side in self._sides
        ]

    def __call__(self, action: str, fact: int | None = None, **arguments: object) -> list[Json]:
        name = "fact_feedback" if action.endswith("helpful") else "fact_store"
        ours, theirs = (
            side(name, {"action": action, **arguments} | ({} if fact is None else {"fact_id": ids[fact]}))
            for side, ids in zip(self._sides, self.ids, strict=True)
        )
        assert_same_shape(ours, theirs)
        return [ours, theirs]

    def assert_same_facts(self) -> None:
        fields = ("category", "tags", "retrieval_count", "helpful_count")
        ours, theirs = (
            {row["content"]: [round(row["trust_score"], 6), *map(row.get, fields)] for row in reply["facts"]}
            for reply in self("list")
        )
        assert ours == theirs


def assert_same_shape(ours: Any, theirs: Any, path: str = "reply") -> None:
    if isinstance(theirs, dict):
        # fts_rank is a leftover of the provider's ranking, which only its search returns.
        keys = theirs.keys() - {"fts_rank"}
        assert keys <= ours.keys(), f"{path} lacks {keys - ours.keys()}: {ours}"
        for key in keys:
            assert_same_shape(ours[key], theirs[key], f"{path}.{key}")
    elif isinstance(theirs, list):
        assert isinstance(ours, list), path
        for each in ours if theirs else []:
            assert_same_shape(each, theirs[0], f"{path}[]")
    else:
        assert type(ours) in ({int, float} if isinstance(theirs, float) else {type(theirs)}), path


def contents(reply: Json) -> list[str]:
    assert "error" not in reply, reply
    rows = reply["facts"] if "facts" in reply else reply["results"]
    assert reply["count"] == len(rows)
    return [row["content"] for row in rows]


@pytest.fixture(scope="module")
def shared(tmp_path_factory: pytest.TempPathFactory) -> Iterator[MemoryHome]:
    with contextlib.closing(Sandbox(tmp_path_factory.mktemp("facts"))) as sandbox:
        home = MemoryHome(sandbox)
        home.serve()
        yield home
        home.stop()


@pytest.fixture
def agent(shared: MemoryHome) -> Agent:
    """The owner, in an empty profile."""
    return Agent(shared, profile=uuid.uuid4().hex)


@pytest.fixture
def both(agent: Agent, tmp_path: Path) -> Iterator[Both]:
    provider = HolographicMemoryProvider({"db_path": str(tmp_path / "memory_store.db")})
    provider.initialize("s")
    yield Both(agent, provider)
    provider.shutdown()


def test_the_schemas_take_all_that_the_providers_do(agent: Agent) -> None:
    offered = {tool["name"]: tool["parameters"] for tool in agent.call("tools.list")["tools"]}
    for schema in HolographicMemoryProvider({"db_path": "unused"}).get_tool_schemas():
        ours, theirs = offered[schema["name"]], schema["parameters"]
        assert set(ours["required"]) == set(theirs["required"])
        for name, argument in theirs["properties"].items():
            assert ours["properties"][name]["type"] == argument["type"], name
            assert set(ours["properties"][name].get("enum", [])) == set(argument.get("enum", [])), name


@pytest.mark.parametrize(
    ("action", "arguments", "expected"),
    [
        ("search", {"query": "kroner"}, {BILLS}),
        ("search", {"query": "which editor is preferred?"}, {EDITOR}),
        ("search", {"query": "leadership"}, {LEADS}),
        ("search", {"query": "Oslo", "category": "project"}, {HOSTED}),
        ("search", {"query": "kroner", "min_trust": 0.6}, set()),
        ("search", {"query": 'NOT ( "zeppelin'}, set()),
        ("probe", {"entity": "Project Heron"}, {LEADS, HOSTED}),
        ("probe", {"entity": "helix"}, {EDITOR}),
        ("probe", {"entity": "Oslo Cloud", "category": "general"}, {BILLS}),
        ("probe", {"entity": "Nobody Known"}, set()),
        ("related", {"entity": "Mira Voss"}, {LEADS, HOSTED}),
        ("reason", {"entities": ["Project Heron", "Oslo Cloud"]}, {HOSTED}),
        ("reason", {"entities": ["Mira Voss", "Oslo Cloud"]}, set()),
        ("reason", {"entities": ["Mira Voss", "Nobody Known"]}, set()),
        ("list", {}, {LEADS, HOSTED, BILLS, EDITOR}),
        ("list", {"category": "user_pref"}, {EDITOR}),
        ("list", {"min_trust": 0.6}, set()),
    ],
)
def test_reading(both: Both, action: str, arguments: Json, expected: set[str]) -> None:
    ours, theirs = (set(contents(reply)) for reply in both(action, **arguments))
    assert ours == expected
    # The provider's other actions rank every fact, related or not.
    assert ours == theirs if action in {"search", "list"} else ours <= theirs
    both.assert_same_facts()


@pytest.mark.parametrize(
    ("action", "arguments"),
    [("list", {}), ("search", {"query": "Heron"}), ("probe", {"entity": "Project Heron"})],
)
@pytest.mark.parametrize("trusted", [0, 1])
def test_the_more_trusted_fact_comes_first(both: Both, action: str, arguments: Json, trusted: int) -> None:
    both("update", trusted, trust_delta=0.4)
    assert [contents(reply) for reply in both(action, **arguments, limit=1)] == [[FACTS[trusted]["content"]]] * 2


def test_the_default_limit_and_least_trust(both: Both) -> None:
    both("update", 2, trust_delta=-0.3)
    assert [contents(reply) for reply in both("search", query="kroner")] == [[], []]
    assert [contents(reply) for reply in both("search", query="kroner", min_trust=0)] == [[BILLS], [BILLS]]
    both.assert_same_facts()
    for number in range(12):
        both("add", content=f"Locker L{number} holds spare cables.")
    assert [reply["count"] for reply in (*both("list"), *both("search", query="cables"))] == [10] * 4


def test_adding_again_changes_nothing(both: Both, agent: Agent) -> None:
    replies = both("add", content=f"  {LEADS}\n", category="tool", tags="other")
    assert [(reply["fact_id"], reply["status"]) for reply in replies] == [(ids[0], "added") for ids in both.ids]
    both.assert_same_facts()
    fact = agent.call("facts.get", fact_id=both.ids[0][0])
    assert fact.items() >= {"said_by": "agent", "origin": "tool", "state": "current", "superseded_by": None}.items()
    for stamp in (fact["created_at"], fact["updated_at"]):
        assert abs(datetime.now(UTC) - datetime.strptime(f"{stamp}Z", "%Y-%m-%d %H:%M:%S%z")).total_seconds() < 600


@pytest.mark.parametrize(
    "change",
    [
        {"content": "Ivo Brandt leads Project Heron."},
        {"category": "tool", "tags": "a,b"},
        {"tags": ""},
        {"trust_delta": 0.25},
        {"trust_delta": 7},
        {"trust_delta": -7},
        {},
    ],
    ids=str,
)
def test_update(both: Both, change: Json) -> None:
    assert [reply["updated"] for reply in both("update", 0, **change)] == [True, True]
    both.assert_same_facts()


def test_new_content_is_found_by_its_own_words_and_entities(agent: Agent) -> None:
    changed = "Ivo Brandt chairs Project Heron."
    agent.store("update", fact_id=agent.add(LEADS), content=changed)
    assert agent.finds("probe", entity="Ivo Brandt") == agent.finds("search", query="chairs") == {changed}
    assert agent.finds("probe", entity="Mira Voss") == agent.finds("search", query="leads") == set()


def test_update_makes_no_second_copy_of_a_fact(both: Both) -> None:
    both("update", 0, content=HOSTED)
    both.assert_same_facts()


def test_remove(both: Both, agent: Agent) -> None:
    assert [reply["removed"] for reply in (*both("remove", 0), *both("remove", 0))] == [True, True, False, False]
    assert [reply["updated"] for reply in both("update", 0, tags="x")] == [False, False]
    assert all("error" in reply for reply in both("helpful", 0))
    both.assert_same_facts()
    assert agent.finds("search", query="Mira") == agent.finds("probe", entity="Mira Voss") == set()
    assert both.ids[0][0] not in agent.injected("Who is Mira Voss?")
    both("add", **FACTS[0])
    both.assert_same_facts()


def test_contradict(both: Both, monkeypatch: pytest.MonkeyPatch) -> None:
    # By default the provider passes over claims that are worded alike, and there would be no pair to compare.
    monkeypatch.setattr(FactRetriever, "contradict", partialmethod(FactRetriever.contradict, threshold=0))
    assert both("contradict")[0] == {"results": [], "count": 0}
    clash = {"Ivo Brandt lives in Porto.", "Ivo Brandt lives in Glasgow."}
    for content in sorted(clash):
        both("add", content=content)
    ours, theirs = both("contradict")
    assert theirs["results"]
    [pair] = ours["results"]
    assert {pair["fact_a"]["content"], pair["fact_b"]["content"]} == clash
    assert "ivo brandt" in map(str.lower, pair["shared_entities"])
    assert both("contradict", category="tool")[0]["results"] == []


def test_feedback_moves_trust_alike_to_both_ends(both: Both, agent: Agent) -> None:
    for action in ["helpful"] * 11 + ["unhelpful"] * 11 + ["helpful"]:
        ours, theirs = both(action, 0)
        for key in ("old_trust", "new_trust", "helpful_count"):
            assert ours[key] == pytest.approx(theirs[key], abs=1e-9)
    both.assert_same_facts()
    log = agent.call("facts.get", fact_id=ours["fact_id"])["trust_log"]
    assert {move["cause"] for move in log} == {"helpful", "unhelpful"}
    assert sum(move["new_trust"] - move["old_trust"] for move in log) == pytest.approx(0.05 - 0.5)


def test_numbers_may_come_as_text(both: Both) -> None:
    assert [reply["count"] for reply in both("list", limit="2", min_trust="0.1")] == [2, 2]
    both("update", 0, trust_delta="0.1")
    both.assert_same_facts()


def test_the_blanks_that_models_fill_in_are_taken(agent: Agent) -> None:
    blanks = {"query": "", "entity": "", "entities": [], "fact_id": 0, "tags": "", "trust_delta": 0, "limit": 0}
    assert agent.store("add", **blanks, content=LEADS, category=None)["status"] == "added"
    assert agent.finds("list", **blanks, content="", category="") == {LEADS}
    tagged = agent.store("add", content=BILLS, tags="money")["fact_id"]
    assert agent.store("update", **blanks | {"fact_id": tagged}, content=HOSTED, category="") == {"updated": True}
    assert agent.home.sql(f"SELECT content, tags FROM facts WHERE id = {tagged}") == [(HOSTED, "money")]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("fact_store", {}, "action"),
        ("fact_store", {"action": "polish"}, "action"),
        ("fact_store", {"action": "remove", "fact_id": ""}, "fact_id"),
        ("fact_store", {"action": "add"}, "content"),
        ("fact_store", {"action": "add", "content": " \n"}, "content"),
        ("fact_store", {"action": "add", "content": {"a": 1}}, "content"),
        ("fact_store", {"action": "add", "content": BILLS, "category": "gossip"}, "category"),
        ("fact_store", {"action": "add", "content": BILLS, "tags": {"a": 1}}, "tags"),
        ("fact_store", {"action": "search"}, "query"),
        ("fact_store", {"action": "search", "query": "a", "limit": -1}, "limit"),
        ("fact_store", {"action": "list", "limit": "many"}, "limit"),
        ("fact_store", {"action": "list", "min_trust": "high"}, "min_trust"),
        ("fact_store", {"action": "probe"}, "entity"),
        ("fact_store", {"action": "related", "entity": ["a"]}, "entity"),
        ("fact_store", {"action": "reason", "entities": []}, "entities"),
        ("fact_store", {"action": "reason", "entities": [{"a": 1}]}, "entities"),
        ("fact_store", {"action": "update", "content": BILLS}, "fact_id"),
        ("fact_store", {"action": "update", "fact_id": ..., "trust_delta": "more"}, "trust_delta"),
        ("fact_store", {"action": "update", "fact_id": ..., "trust_delta": "nan"}, "trust_delta"),
        ("fact_store", {"action": "update", "fact_id": ..., "tags": "x", "category": "gossip"}, "category"),
        ("fact_store", {"action": "remove", "fact_id": "first"}, "fact_id"),
        ("fact_store", {"action": "remove", "fact_id": 1.5}, "fact_id"),
        ("fact_feedback", {"fact_id": ...}, "action"),
        ("fact_feedback", {"action": "great", "fact_id": ...}, "action"),
        ("fact_feedback", {"action": "helpful"}, "fact_id"),
        ("fact_feedback", {"action": "helpful", "fact_id": 987654}, "987654"),
    ],
)
def test_a_bad_argument_is_named_and_nothing_changes(agent: Agent, name: str, arguments: Json, cause: str) -> None:
    fact = agent.add(LEADS)
    before = agent.store("list")
    assert (
        cause in agent.tool(name, {key: fact if value is ... else value for key, value in arguments.items()})["error"]
    )
    assert agent.store("list") == before


@pytest.mark.parametrize(
    ("method", "params", "cause"),
    [
        ("facts.get", {}, "fact_id"),
        ("facts.get", {"fact_id": 987654}, "987654"),
        ("review.resolve", {"decision": "accept"}, "fact_id"),
        ("review.resolve", {"fact_id": 987654, "decision": "shrug"}, "decision"),
        ("review.resolve", {"fact_id": 987654, "decision": "accept"}, "987654"),
        ("changes.list", {"limit": -1}, "limit"),
        ("changes.undo", {}, "change_id"),
        ("changes.undo", {"change_id": 987654}, "987654"),
        ("forget", {"source": "facts", "id": 987654}, "987654"),
    ],
)
def test_a_bad_parameter_is_named(agent: Agent, method: str, params: Json, cause: str) -> None:
    error = agent.refusal(method, **params)
    assert error["code"] == INVALID_PARAMS
    assert cause in error["message"]


@pytest.mark.parametrize("wall", [{"profile": "elsewhere"}, {"user": "telegram:101"}], ids=["profile", "user"])
@pytest.mark.parametrize("inside", [True, False], ids=["from the owner", "to the owner"])
def test_nothing_crosses_a_wall(agent: Agent, wall: dict[str, str], inside: bool) -> None:
    """F11."""
    other = Agent(agent.home, **agent.scope | {key: value + agent.scope["profile"] for key, value in wall.items()})
    holder, stranger = (agent, other) if inside else (other, agent)
    fact = holder.add(LEADS)
    holder.store("remove", fact_id=holder.add(BILLS))
    holder.say("I live in Porto.")
    holder.say("I live in Glasgow.")

    def everything(caller: Agent) -> list[Any]:
        return [
            caller.store("list")["facts"],
            caller.store("search", query="Heron")["results"],
            caller.store("probe", entity="Mira Voss")["results"],
            caller.store("related", entity="Mira Voss")["results"],
            caller.store("reason", entities=["Mira Voss", "Project Heron"])["results"],
            caller.store("contradict")["results"],
            caller.tool("memory_search", {"query": "Heron", "source": "facts"})["results"],
            caller.call("entities.list")["entities"],
            caller.call("changes.list")["changes"],
            caller.call("review.list")["items"],
        ]

    before = *_, changes, [doubt] = everything(holder)
    assert all(before), before
    assert not any(everything(stranger))
    assert stranger.injected(WHO_LEADS) == []
    assert stranger.store("update", fact_id=fact, trust_delta=0.2) == {"updated": False}
    assert stranger.store("remove", fact_id=fact) == {"removed": False}
    assert "error" in stranger.tool("fact_feedback", {"action": "unhelpful", "fact_id": fact})
    for method, params in {
        "facts.get": {"fact_id": fact},
        "forget": {"source": "facts", "id": fact},
        "review.resolve": {"fact_id": doubt["fact"]["fact_id"], "decision": "reject"},
        "changes.undo": {"change_id": changes[0]["change_id"]},
    }.items():
        assert stranger.refusal(method, **params)["code"] == INVALID_PARAMS
    assert stranger.call("forget", text="Heron")["facts"] == 0
    assert everything(holder) == before

    assert stranger.add(LEADS) != fact
    stranger.say("I moved to Riga, I live in Riga now.")
    assert holder.store("list")["facts"] == before[0]


def test_a_sender_made_owner_brings_their_facts_and_takes_them_back(served: MemoryHome) -> None:
    owner, sender = Agent(served), Agent(served, user="telegram:101")
    owner.add(LEADS)
    sender.add(HOSTED)
    served.run("owner", "add", "telegram:101")
    assert [each.finds("probe", entity="Project Heron") for each in (owner, sender)] == [{LEADS, HOSTED}] * 2
    served.run("owner", "remove", "telegram:101")
    assert [each.finds("probe", entity="Project Heron") for each in (owner, sender)] == [{LEADS}, {HOSTED}]


def test_secrets_are_masked_on_every_way_in(served: MemoryHome) -> None:
    """F5."""
    agent = Agent(served)
    key = "sk-test-0123456789abcdefghij"
    agent.store("add", content="The shop is at postgres://app:Tr0ub4dor@db.example/shop", tags=f"shop,{key}")
    agent.store("update", fact_id=agent.add(LEADS), content=f'The mailer uses "{key}" since 3f2a9c1', tags=key)
    agent.say("Remember that my wifi password is hunter2")
    listed = json.dumps(agent.store("list"))
    assert "db.example" in listed
    assert "3f2a9c1" in listed
    served.stop()
    for secret in ("Tr0ub4dor", "tr0ub4dor", "0123456789abcdefghij", "hunter2"):
        assert served.files_holding(secret) == [], secret


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Postgres", "PostgreSQL", True),
        ("Kubernetes", "k8s", True),
        ("GitHub", "Github", True),
        ("São Paulo", "Sao Paulo", True),
        ("Казань", "Казань".upper(), True),
        ("Node.js", "NodeJS", True),
        ("db-1", "db-2", False),
        ("db-1", "db-10", False),
        ("Java", "JavaScript", False),
        ("C++", "C#", False),
        ("Austria", "Australia", False),
        ("Mira Voss", "Mira Lindt", False),
        ("Daniel", "Daniela", False),
    ],
)
def test_entity_resolution(agent: Agent, first: str, second: str, same: bool) -> None:
    facts = {first: f"The first report covers {first} in depth.", second: f"We asked about {second} last spring."}
    for content in facts.values():
        agent.add(content)
    for name, content in facts.items():
        assert agent.finds("probe", entity=name) == (set(facts.values()) if same else {content})
    assert [entity["facts"] for entity in agent.call("entities.list")["entities"]] == ([2] if same else [1, 1])


@pytest.mark.parametrize("name", ["Project Heron", "Mira Voss", "Oslo Cloud", "Postgres", "db-1"])
def test_a_name_is_one_entity_wherever_it_stands(agent: Agent, name: str) -> None:
    agent.add(f"{name} came up in the audit.")
    agent.add(f"The invoice mentions {name}.")
    assert [entity["facts"] for entity in agent.call("entities.list")["entities"]] == [2]


def test_a_stated_alias_joins_two_names(agent: Agent) -> None:
    facts = ["Robert Tanaka aka Bobcat runs the lab.", "The spare badge is with Bobcat.", "Robert Tanaka cycles in."]
    for content in facts:
        agent.add(content)
    assert agent.finds("probe", entity="bobcat") == agent.finds("probe", entity="Robert Tanaka") == set(facts)


def test_a_fact_is_injected_only_above_the_least_trust(agent: Agent) -> None:
    fact = agent.add(LEADS)
    for expected in ([fact], []):
        agent.tool("fact_feedback", {"action": "unhelpful", "fact_id": fact})
        assert agent.injected(WHO_LEADS) == expected
    agent.tool("fact_feedback", {"action": "helpful", "fact_id": fact})
    assert agent.injected(WHO_LEADS) == [fact]


def test_the_agents_echo_neither_displaces_a_fact_nor_outlives_it(agent: Agent) -> None:
    fact = agent.add(LEADS)
    for session in "abcd":
        assert agent.injected(WHO_LEADS, session) == [fact], session
        agent.home.tell(session, WHO_LEADS, f"From my notes: {LEADS}", scope=agent.scope)
    agent.store("update", fact_id=fact, trust_delta=-1)
    assert "Mira" not in agent.home.ask(WHO_LEADS, **agent.scope)["context"]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("memory_search", {"query": "Mira"}),
        ("fact_store", {"action": "search", "query": "Mira"}),
        ("fact_store", {"action": "probe", "entity": "Mira Voss"}),
        ("fact_store", {"action": "list"}),
    ],
)
def test_results_say_what_the_session_already_has(agent: Agent, name: str, arguments: Json) -> None:
    def is_marked(**session: str) -> bool:
        reply = agent.tool(name, arguments, **session)
        [row] = reply.get("results") or reply["facts"]
        return row.get("already_given", False)

    fact = agent.add(LEADS)
    assert agent.injected(WHO_LEADS, session="s") == [fact]
    assert [is_marked(session_id="s"), is_marked(session_id="other"), is_marked()] == [True, False, False]
    agent.call("on_session_end", session_id="s", compacted=True)
    assert not is_marked(session_id="s")


def test_an_edited_fact_is_news_to_a_session_that_had_the_old_text(agent: Agent) -> None:
    fact = agent.add(LEADS)
    assert [agent.injected(WHO_LEADS, session="s") for _ in range(2)] == [[fact], []]
    agent.store("update", fact_id=fact, content="Ivo Brandt leads Project Heron.")
    assert agent.injected(WHO_LEADS, session="s") == [fact]
