"""Secrets that only the conversation gives away, and those that earlier rules let through."""

import tarfile

import pytest

from history import History
from memory_home import MemoryHome
from sample_memory import HOMES

SECRET = "Xk29pqLm7w"
TALKS = {
    "echoed": [
        (f"My password is {SECRET}", f"I logged in with `{SECRET}`."),
        (f"Try {SECRET} on the NAS too.", "Done."),
    ],
    "an answer": [("Mount the share.", "What is the NAS password?"), (SECRET, f"Mounted with {SECRET}.")],
    "made up": [("Generate a password for the NAS.", f"Here you go: `{SECRET}`"), (f"Set {SECRET}, then.", "Done.")],
    "named later": [(f"Try {SECRET} on the NAS.", f"{SECRET} works."), (f"So the password is {SECRET}", "Noted.")],
    "named by the reply": [(f"How strong is {SECRET}?", f"The password {SECRET} is fair.")],
    "named without it": [(SECRET, "What is that?"), ("Oops, that was my password.", "Change it.")],
}


@pytest.mark.parametrize("talk", TALKS)
def test_a_secret_is_masked_wherever_it_recurs(served: MemoryHome, history: History, talk: str) -> None:
    for said, reply in TALKS[talk]:
        history.add("s", said, reply)
        served.call("pre_llm_call", session_id="s", user_message=said)
        arguments = {"action": "add", "content": f"The user once wrote {said}"}
        served.call("tools.call", name="fact_store", arguments=arguments, session_id="s")
        served.tell("s", said, reply)
        served.settle()
        served.run("backup")
        served.stop()
        served.serve()
    history.add("never hooked", *(text for turn in TALKS[talk] for text in turn))
    for _ in range(2):
        history.add("never hooked", "Thanks.", "Sure.")
        served.run("import", history.path)
    served.settle()
    assert len(served.transcript("s")) == 2 * len(TALKS[talk])
    assert served.transcript("s") == served.transcript("never hooked")[:-4]
    served.stop()
    assert (served.files_holding(SECRET), served.files_holding(SECRET.lower())) == ([], [])


def test_what_earlier_rules_let_through_is_masked_in_the_home_and_its_backups(idle_memory: MemoryHome) -> None:
    """In this home of version 0.1 it is in a turn, its reply, a fact, an entry, a page, a trace and a backup."""
    home = idle_memory
    with tarfile.open(HOMES / "with-a-secret.tar.gz") as archive:
        archive.extractall(home.path)
    assert len(home.files_holding(SECRET)) >= 6
    home.serve()
    home.settle()
    assert home.transcript("s") == ["Remember that the NAS has ADMIN_PW=[secret]", "Saved [secret] for you."]
    assert "Borealis is old" in next(home.path.glob("wiki/*/Borealis.md")).read_text()
    backups = home.json("backup", "--list")["backups"]
    home.stop()
    assert (home.files_holding(SECRET), home.files_holding(SECRET.lower())) == ([], [])

    # The weekly one is due in so old a home, and may have been made too.
    assert sorted(backup["reason"] for backup in backups) in (["manual", "upgrade"], ["manual", "scheduled", "upgrade"])
    for backup in backups:
        home.run("restore", backup["name"], "--yes")
        assert "ADMIN_PW=[secret]" in home.run("search", "NAS")
