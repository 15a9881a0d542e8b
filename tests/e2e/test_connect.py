"""`memoryctl connect hermes` and `disconnect hermes`."""

import json
import signal
import stat
from pathlib import Path

import pytest
import yaml

import fabric_files
import vault_files
from history import History
from memory_home import MEMORYCTL, MemoryHome
from sandbox import Sandbox, files_under, finish
from waiting import wait_until

CONNECT = ("connect", "hermes", "--yes")
DISCONNECT = ("disconnect", "hermes", "--yes")
CONFIG = "# My settings\nmodel: m\nmemory:\n  provider: honcho  # for now\n  memory_enabled: true\n"
SHAPES = {
    "empty": "",
    "only comments": "# Nothing yet",
    "no section": "model: m  # no final newline",
    "no provider": "memory:  # mine\n    # four spaces\n    memory_enabled: true\nmodel: m\n",
    "null section": "memory:\nmodel: m\n",
    "null section with a comment": "memory: ~  # later\nmodel: m\n",
    "null provider": "memory:\n  provider:  # none\n  memory_enabled: true\n",
    "empty provider": "memory:\n  provider: ''\n",
    "flow section": "memory: {memory_enabled: true, provider: honcho}  # flow\n",
    "empty flow section": "memory: {}\n",
    "json": '{"model": "m", "memory": {"provider": "honcho"}}\n',
    "quoted": '"memory":\n  \'provider\': "honcho"  # quoted\n',
    "crlf": "# Windows\r\nmemory:\r\n  memory_enabled: true\r\nmodel: m\r\n",
    "bom": "\ufeffmemory:\n  provider: honcho\n",
    "wide characters": "# 记忆 🐈\nname: Zoë\nmemory:\n  provider: honcho\n",
    "look-alikes": "model:\n  provider: honcho\nnote: |\n  memory:\n    provider: x\nmemory:\n  provider: honcho\n",
    "section twice": "memory:\n  provider: mem0\nmemory:\n  provider: honcho\n",
    "merged anchor": "base: &base\n  memory_enabled: true\nmemory:\n  <<: *base\n",
    "document start": "---\nmodel: m\n",
    "block text last": "note: |\n  two\n  lines\n",
}


@pytest.fixture
def config(sandbox: Sandbox) -> Path:
    path = sandbox.hermes_home / "config.yaml"
    path.write_text(CONFIG)
    return path


def provider(config: Path) -> str | None:
    return (yaml.safe_load(config.read_bytes()).get("memory") or {}).get("provider")


def connection(hermes_home: Path) -> dict[str, str]:
    return json.loads((hermes_home / "plugins/memoryos/connection.json").read_text())


def owners(home: MemoryHome) -> list[str]:
    return [sender["user"] for sender in home.json("owner", "list")["senders"] if sender["owner"]]


def test_connect_says_what_it_replaces_and_installs_absolute_paths(idle_memory: MemoryHome, config: Path) -> None:
    said = idle_memory.attempt(*CONNECT).stderr
    assert "honcho" in said
    assert "gateway restart" in said
    assert config.read_text() == CONFIG.replace("honcho", "memoryos")
    assert connection(config.parent) == {
        "memoryctl": str(MEMORYCTL.resolve()),
        "home": str(idle_memory.path),
        "socket": idle_memory.socket_path,
        "hermes_home": str(config.parent),
        "profile": "default",
    }
    assert "honcho" in idle_memory.attempt(*DISCONNECT).stderr


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_only_the_provider_changes_and_disconnect_undoes_it(idle_memory: MemoryHome, config: Path, text: str) -> None:
    config.write_bytes(text.encode())
    before = files_under(config.parent)
    expected = yaml.safe_load(text.encode()) or {}
    expected["memory"] = (expected.get("memory") or {}) | {"provider": "memoryos"}

    idle_memory.run(*CONNECT)
    edited = config.read_bytes().decode()
    assert yaml.safe_load(edited.encode()) == expected
    assert all(line[line.index("#") :] in edited for line in text.splitlines() if "#" in line)
    assert edited.count("\r\n") == (edited.count("\n") if "\r\n" in text else 0)

    idle_memory.run(*DISCONNECT)
    assert files_under(config.parent) == before


def test_an_absent_config_is_made_and_removed_again(sandbox: Sandbox, idle_memory: MemoryHome) -> None:
    idle_memory.run(*CONNECT)
    assert provider(sandbox.hermes_home / "config.yaml") == "memoryos"
    idle_memory.run(*DISCONNECT)
    assert files_under(sandbox.hermes_home) == {}


def test_a_linked_private_config_stays_linked_and_private(
    sandbox: Sandbox, idle_memory: MemoryHome, config: Path
) -> None:
    target = config.rename(sandbox.workdir / "dotfiles.yaml")
    target.chmod(0o600)
    config.symlink_to("../work/dotfiles.yaml")
    for command, expected in ((CONNECT, "memoryos"), (DISCONNECT, "honcho")):
        idle_memory.run(*command)
        assert config.is_symlink()
        assert (provider(target), stat.S_IMODE(target.stat().st_mode)) == (expected, 0o600)


@pytest.mark.parametrize(
    "text",
    [
        "memory: [unclosed\n",
        "memory:\n\tprovider: x\n",
        'model: "unclosed\n',
        "- a list\n",
        "memory: [a]\n",
        "# x\rmemory: {}\r",
    ],
)
def test_a_broken_config_is_refused_with_nothing_changed(idle_memory: MemoryHome, config: Path, text: str) -> None:
    config.write_text(text)
    before = files_under(config.parent)
    assert str(config) in idle_memory.refusal(*CONNECT)
    assert files_under(config.parent) == before


def test_hermes_is_found_in_the_users_folder_and_never_made(sandbox: Sandbox, idle_memory: MemoryHome) -> None:
    del sandbox.environment["HERMES_HOME"]
    default = sandbox.root / "user/.hermes"
    assert str(default) in idle_memory.refusal(*CONNECT)
    default.mkdir()
    idle_memory.run(*CONNECT)
    assert provider(default / "config.yaml") == "memoryos"


def test_twice_is_the_same_as_once(idle_memory: MemoryHome, config: Path) -> None:
    for command, expected in ((CONNECT, "memoryos"), (DISCONNECT, "honcho")):
        idle_memory.run(*command)
        once = files_under(config.parent)
        idle_memory.run(*command)
        assert files_under(config.parent) == once
        assert provider(config) == expected


def test_edits_made_while_connected_are_kept(idle_memory: MemoryHome, config: Path) -> None:
    idle_memory.run(*CONNECT)
    config.write_text(f"# I like memoryos\n{config.read_text()}theme: dark\n")
    idle_memory.run(*DISCONNECT)
    assert config.read_text() == f"# I like memoryos\n{CONFIG}theme: dark\n"


@pytest.mark.parametrize(("text", "previous"), [(CONFIG, "honcho"), ("model: m\n", None)], ids=["honcho", "none"])
def test_disconnect_after_hermes_rewrote_the_file(
    idle_memory: MemoryHome, config: Path, text: str, previous: str | None
) -> None:
    config.write_text(text)
    idle_memory.run(*CONNECT)
    settings = yaml.safe_load(config.read_text())
    settings["memory"]["user_char_limit"] = 900
    config.write_text(yaml.safe_dump(settings))
    idle_memory.run(*DISCONNECT)
    assert (provider(config) or None) == previous
    assert yaml.safe_load(config.read_text())["memory"]["user_char_limit"] == 900


def test_a_provider_chosen_since_stays(idle_memory: MemoryHome, config: Path) -> None:
    idle_memory.run(*CONNECT)
    config.write_text(CONFIG.replace("honcho", "mem0"))
    idle_memory.run(*DISCONNECT)
    assert provider(config) == "mem0"
    assert not (config.parent / "plugins/memoryos").exists()


def test_each_hermes_home_gets_and_keeps_a_profile(sandbox: Sandbox, idle_memory: MemoryHome) -> None:
    homes = [sandbox.hermes_home, *(sandbox.root / name for name in ("hermes/profiles/work", "b/work", "c/default"))]
    for home in homes[1:]:
        home.mkdir(parents=True)

    def connect(home: Path) -> str:
        idle_memory.run(*CONNECT, "--hermes-home", home)
        return connection(home)["profile"]

    profiles = [connect(home) for home in homes]
    assert profiles[:2] == ["default", "work"]
    assert len(set(profiles)) == len(homes)
    idle_memory.run(*DISCONNECT, "--hermes-home", homes[2])
    assert connect(homes[2]) == profiles[2]


def test_without_a_yes_nothing_changes(idle_memory: MemoryHome, config: Path) -> None:
    before = files_under(config.parent)
    assert "honcho" in idle_memory.refusal("connect", "hermes", stdin="n\n")
    assert "--yes" in idle_memory.refusal("connect", "hermes")
    assert idle_memory.json(*CONNECT, "--dry-run").items() >= {"replaces": "honcho", "connected": False}.items()
    assert files_under(config.parent) == before


@pytest.mark.parametrize(
    ("options", "answers", "messages", "expected_owners"),
    [
        pytest.param([], "y\ny\nn\ny\n", 4, ["telegram:202"], id="import, Bo"),
        pytest.param([], "yes\nno\nyes\nno\n", 0, ["telegram:101"], id="no import, Ana"),
        pytest.param([], "\n\n\n\n", 4, [], id="defaults"),
        pytest.param([], "y\n", 0, [], id="input ends"),
        pytest.param(["--yes"], "", 4, [], id="--yes"),
        pytest.param(["--yes", "--no-import", "--owner", "telegram:202"], "", 0, ["telegram:202"], id="options"),
    ],
)
def test_connect_offers_the_import_and_asks_who_the_owner_is(
    served: MemoryHome, history: History, options: list[str], answers: str, messages: int, expected_owners: list[str]
) -> None:
    history.add_chat("a1", "Ana's first.", sender="101", name="Ana")
    history.add_chat("a2", "Ana's second.", sender="101", name="Ana")
    history.add_chat("b", "Bo's first.", sender="202", name="Bo")
    history.add_chat("g", "In the group.", sender="303", name="Chess club", group="-9")
    said = served.attempt("connect", "hermes", *options, stdin=answers).stderr
    assert "telegram:101 (Ana)" in said
    assert "Chess club" not in said
    assert served.count("messages") == messages
    assert owners(served) == expected_owners


def test_a_starting_host_brings_an_older_plugin_up_to_date(idle_memory: MemoryHome, config: Path) -> None:
    idle_memory.run(*CONNECT)
    plugin = config.parent / "plugins/memoryos"
    fresh = files_under(plugin)
    (plugin / "tools.json").write_text("[]")
    (plugin / "__init__.py").write_text("# an older version")
    (plugin / "retired.py").write_text("# which had this module")
    idle_memory.serve()
    assert files_under(plugin) == fresh
    installed = json.loads((plugin / "tools.json").read_text())
    table = idle_memory.call("tools.list")["tools"]
    assert [tool["name"] for tool in installed] == [tool["name"] for tool in table]


def test_a_host_leaves_a_plugin_that_another_memory_has_taken(
    sandbox: Sandbox, idle_memory: MemoryHome, config: Path
) -> None:
    idle_memory.run(*CONNECT)
    other = MemoryHome(sandbox, "other memory")
    other.run(*CONNECT)
    idle_memory.serve()
    assert connection(config.parent)["home"] == str(other.path)
    other.run(*DISCONNECT)
    assert config.read_text() == CONFIG


def test_all_takes_on_the_other_profiles_and_the_originals_folders(sandbox: Sandbox, idle_memory: MemoryHome) -> None:
    vault = sandbox.root / "user/vault"
    fabric_files.put(vault / "fabric", "The kiln", "It fires at dawn.")
    vault_files.put(vault / "wiki/concepts/glaze.md", "Celadon glaze needs iron.")
    (vault / "wiki/raw").mkdir()
    work = vault_files.put(sandbox.hermes_home / "profiles/work/config.yaml", CONFIG)
    before = files_under(vault)

    assert f"config set wiki.path {vault}/wiki" in idle_memory.attempt(*CONNECT).stderr
    assert provider(work) == "honcho"
    assert idle_memory.run("config", "get", "fabric.path").strip() == ""

    idle_memory.run(*CONNECT, "--all")
    assert provider(work) == "memoryos"
    assert "dawn" in idle_memory.run("recall", "When does the kiln fire?")
    assert "iron" in idle_memory.run("recall", "What does celadon glaze need?")
    assert files_under(vault) == before


def test_ctrl_c_cancels_only_the_import_under_way(sandbox: Sandbox, served: MemoryHome) -> None:
    rows = 20_000
    for name in ("first", "second"):
        history = History(vault_files.put(sandbox.hermes_home / f"profiles/{name}/config.yaml", CONFIG).parent)
        history.add(name, "Crate 1 came.")
        history.alter(
            f"WITH n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {rows}) "
            "INSERT INTO messages (session_id, role, content, timestamp) "
            "SELECT session_id, role, 'Crate ' || i || ' came.', timestamp + i FROM n, messages"
        )
        history.close()
    command = served.start(*CONNECT, "--all")
    wait_until(lambda: served.count("messages") > 0, "the first import has stored something")
    command.send_signal(signal.SIGINT)
    assert finish(command, status=1).stderr.count("The import was cancelled.") == 1
    assert rows < served.count("messages") < 2 * rows


def test_all_leaves_a_wiki_that_has_pages_and_a_profile_that_has_a_memory(
    sandbox: Sandbox, idle_memory: MemoryHome
) -> None:
    vault = sandbox.root / "user/vault"
    vault_files.put(vault / "wiki/concepts/glaze.md", "Celadon glaze needs iron.")
    (vault / "wiki/raw").mkdir()
    vault_files.put(idle_memory.path / "wiki/kiln.md", "The kiln fires at dawn.")
    work = vault_files.put(sandbox.hermes_home / "profiles/work/config.yaml", CONFIG).parent
    other = MemoryHome(sandbox, "other memory")
    other.run(*CONNECT, "--hermes-home", work)

    said = idle_memory.attempt(*CONNECT, "--all").stderr
    assert f"uses the memory in {other.path}" in said
    assert "no longer be shown or recalled" in said
    assert connection(work)["home"] == str(other.path)
    assert "dawn" in idle_memory.run("recall", "When does the kiln fire?")


def test_a_broken_profile_stops_no_other_and_a_dry_run_shows_them(sandbox: Sandbox, idle_memory: MemoryHome) -> None:
    vault_files.put(sandbox.hermes_home / "profiles/broken/config.yaml", "memory: [")
    work = vault_files.put(sandbox.hermes_home / "profiles/work/config.yaml", CONFIG)
    assert "honcho" in idle_memory.attempt(*CONNECT, "--all", "--dry-run").stderr
    assert provider(work) == "honcho"
    assert "broken/config.yaml" in idle_memory.attempt(*CONNECT).stderr
    assert "broken/config.yaml" in idle_memory.attempt(*CONNECT, "--all", status=1).stderr
    assert provider(work) == "memoryos"
