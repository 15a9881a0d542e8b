"""Projects and the profile, through real Hermes, imports, the export and the command line."""

import json
from pathlib import Path

from chat_server import current_facts, teach
from history import History
from memory_home import MemoryHome
from real_hermes import Hermes
from sandbox import Sandbox

SHOP, BLOG = {"project": "shop"}, {"project": "blog"}


def repository(sandbox: Sandbox, name: str) -> Path:
    (sandbox.root / name / ".git").mkdir(parents=True)
    (sandbox.root / name / "src").mkdir()
    return sandbox.root / name


def project_names(home: MemoryHome) -> list[str]:
    return sorted(each["name"] for each in home.json("project")["projects"])


def test_hermes_opens_with_the_rules_and_the_project_of_its_folder(
    hermes: Hermes, memory: MemoryHome, sandbox: Sandbox
) -> None:
    shop, blog = repository(sandbox, "shop"), repository(sandbox, "blog")
    sandbox.workdir = shop / "src"
    hermes.new_session("From now on, always answer in British English. We run the tests with `make check`.")
    hermes.new_session("the refund export is still broken, leave it for tomorrow")
    sandbox.workdir = blog
    hermes.new_session("We run the tests with `just smoke`.")
    sandbox.workdir = sandbox.root / "user"
    hermes.new_session("What is the capital of Peru?")
    memory.run("learn")
    memory.settle()

    sandbox.workdir = shop
    request = hermes.new_session("run the tests")
    [system] = request.texts("system")
    assert all(words in system for words in ("British English", "make check", "refund export"))
    assert "just smoke" not in request.everything
    assert project_names(memory) == ["blog", "shop"]


def test_an_import_takes_the_project_from_the_history(served: MemoryHome, history: History) -> None:
    history.add("work", "We use Postgres for the database.", "Noted.")
    history.add("home", "We use SQLite for the notes.", "Noted.", cwd="/home/ada")
    history.add_chat("chat", "We use Redis for the queue.", sender="7", name="Dana")
    served.run("import", history.home)
    served.settle()
    assert project_names(served) == []

    # As in a home that was imported before projects were known.
    history.alter("UPDATE sessions SET cwd = '/srv/shop/src', git_repo_root = '/srv/shop' WHERE id != 'home'")
    history.add("work", "thanks", "Any time.")
    served.run("import", history.home)
    served.settle()
    assert project_names(served) == ["shop"]
    assert served.call("projects.list", scope={"user": "telegram:7"})["projects"] == []
    facts = {text: served.call("facts.get", fact_id=number) for text, number in current_facts(served).items()}
    assert {text: fact.get("project") for text, fact in facts.items()} == {
        "We use Postgres for the database": "shop",
        "We use SQLite for the notes": None,
    }


def test_the_commands_show_and_change_the_profile(served: MemoryHome) -> None:
    assert "empty" in served.attempt("profile").stderr
    teach(served, "I am allergic to walnuts", session="lunch")
    teach(served, "We use Postgres for the database.", session="setup", scope=SHOP)
    shown = served.run("profile", "--project", "shop")
    assert "walnuts (fact 1, " in shown
    assert "session setup)" in shown
    profile = served.json("profile", "--project", "shop")
    assert profile["text"] in served.call("on_session_start", session_id="new", scope=SHOP)["context"]
    assert [line["source"]["session_id"] for line in profile["lines"]] == ["lunch", "setup"]

    served.run("profile", "hide", "1")
    served.run("project", "move", "2", "blog")
    assert served.json("profile", "--project", "shop")["lines"] == []
    served.run("project", "merge", "blog", "shop")
    assert "Postgres" in served.run("recall", "--project", "shop", "Which database do we use?")
    assert "no project" in served.refusal("project", "rename", "nothing", "else")
    assert "no fact" in served.refusal("profile", "hide", "99")
    served.refusal("project", "rename", "shop", status=2)


def test_an_export_carries_projects_and_marks(served: MemoryHome, sandbox: Sandbox) -> None:
    teach(served, "We use Postgres for the database.", session="setup", scope=SHOP)
    teach(served, "This is a different project, the blog. We use SQLite for the database.", session="other")
    teach(served, "Translate this: I work at Quillon now, on the Heron contract.", session="letter")
    teach(served, "I am allergic to walnuts", session="lunch")
    served.run("profile", "hide", str(current_facts(served)["I am allergic to walnuts"]))
    served.run("project", "rename", "shop", "store")
    served.run("export", sandbox.root / "all.jsonl")

    def seen(home: MemoryHome) -> str:
        openings = [home.json("profile", "--project", name)["text"] for name in ("shop", "blog")]
        return json.dumps([project_names(home), openings, home.run("recall", "Who has the Heron contract?")])

    copy = MemoryHome(sandbox, "copy")
    copy.run("import", sandbox.root / "all.jsonl")
    assert seen(copy) == seen(served)
    assert all(words in seen(copy) for words in ("store", "SQLite", "quoting"))
