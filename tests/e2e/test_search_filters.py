"""memory_search by time and by project."""

import pytest

from fabric_files import Agent
from history import MARCH_10_2024
from memory_home import MemoryHome
from vault_files import put

DAY = 86_400


@pytest.fixture
def home(served: MemoryHome) -> MemoryHome:
    for day, (session, project) in enumerate([("tenth", "heron"), ("eleventh", "egret"), ("twelfth", "heron")]):
        said = f"The broker was restarted on the {session}."
        served.tell(session, said, timestamp=MARCH_10_2024 + day * DAY, scope={"project": project})
    return served


def sessions(home: MemoryHome, **arguments: object) -> set[str]:
    return {result["session_id"] for result in home.results(source="sessions", **arguments)}


@pytest.mark.parametrize("query", ["broker", ""])
def test_since_and_until_include_their_days(home: MemoryHome, query: str) -> None:
    assert sessions(home, query=query, since="2024-03-11") == {"eleventh", "twelfth"}
    assert sessions(home, query=query, until="2024-03-11") == {"tenth", "eleventh"}
    assert sessions(home, query=query, since="2024-03-11", until="2024-03-11") == {"eleventh"}
    assert sessions(home, query=query, since="2024-03-11T13:00:00Z") == {"twelfth"}
    assert sessions(home, query=query, until="2024-02") == set()
    assert len(sessions(home, query=query, since="", until=0, project="")) == 3


def test_a_filter_finds_what_many_better_matches_would_bury(home: MemoryHome) -> None:
    for number in range(150):
        home.tell(f"new-{number}", f"Broker, broker {number}.", "")
    assert sessions(home, query="broker", until="2024-03-10") == {"tenth"}
    assert sessions(home, query="broker", project="egret") == {"eleventh"}


def test_a_project_has_sessions_entries_and_pages(home: MemoryHome) -> None:
    for project in ("heron", "egret"):
        Agent(home, project=project).write(f"Broker tuning for {project}", "Raised the prefetch.")
        put(home.path / f"wiki/{project}.md", f"---\nproject: {project}\n---\nThe broker has three nodes.\n")
    home.call("jobs.run", name="rescan")
    home.settle()
    found = home.results(query="broker", project="Heron")
    assert sorted(result["source"] for result in found) == ["fabric", "sessions", "sessions", "wiki"]
    assert "egret" not in str(found)
    assert sessions(home, project="egret") == {"eleventh"}
    assert "eleventh" in home.run("search", "broker", "--project", "egret", "--since", "2024-03-01")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"since": "last spring"}, "since must be a date"), ({"since": "2024-03-12", "until": "2024-03-10"}, "before")],
)
def test_a_bad_time_is_refused_with_its_cause(home: MemoryHome, arguments: dict[str, str], cause: str) -> None:
    assert cause in home.call("tools.call", name="memory_search", arguments={"query": "broker"} | arguments)["error"]
