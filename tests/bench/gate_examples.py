"""What the gate is fitted on: prompts, with the candidates that the product ranks for each, labelled."""

from __future__ import annotations

import argparse
import random
from dataclasses import dataclass, field
from pathlib import Path

import histories
import numpy as np
import recall_eval
from histories import Case, History, one_a_day, told
from host import Host, Json
from recall_eval import DATA, triples, words
from scenario_eval import has_all, live_through
from training_data import TRAINING, fit_tool, is_held_out, rows

LASTING_KINDS = {"stated", "in passing", "lasting", "standing rules", "preferences", "implicit_rule"}


@dataclass
class Ranking:
    statements: bool
    recollection: float
    features: np.ndarray  # a row a candidate
    texts: list[str]
    supports: np.ndarray  # by candidate and piece of evidence


@dataclass
class Example:
    family: str
    store: int  # within its family
    case: Case
    rankings: list[Ranking] = field(default_factory=list)


def friendly_chat(folder: Path, unrelated: list[str], chance: random.Random) -> list[History]:
    stores = []
    for path in sorted(folder.glob("*.json")):
        for first_person in (True, False):
            conversation = recall_eval.load(path, first_person)
            cases = [Case("question", *question) for question in conversation.questions]
            padded = [Case("padded", f"{chance.choice(unrelated)} {case.prompt}", case.evidence) for case in cases[::6]]
            silent = [Case("unrelated", prompt, []) for prompt in chance.sample(unrelated, 60)]
            stores.append(History(conversation.sessions, cases + padded + silent if first_person else cases[::3]))
    return stores


def _cases_of(memories: list[list[str]]) -> list[Case]:
    cases = []
    for memory, question, task, keywords, *near_misses in memories:
        asked = {"question": question, "task": task, "keywords": keywords}
        cases += [Case(kind, prompt, [memory]) for kind, prompt in asked.items()]
        cases += [Case("unrelated", prompt, []) for prompt in near_misses]
    return cases


def _long_words(text: str) -> set[str]:
    return {word for word in words(text) if len(word) > 4}


def small_stores(chats: list[histories.Talk], unrelated: list[str], chance: random.Random) -> list[History]:
    """Each memory among a few others, as on a first day, and some of them among months of chats."""
    memories = rows("memories.tsv")
    chance.shuffle(memories)
    stores = []
    while memories:
        count = chance.choice([1, 1, 2, 3, 5, 8, 20])
        own, memories = memories[:count], memories[count:]
        cases = _cases_of(own)
        for memory, _, _, keywords, *_ in own:
            if (word := max(keywords.split(), key=len)) in memory:
                cases.append(Case("keywords", word, [memory]))
            by_chance = [prompt for prompt in unrelated if len(_long_words(prompt) & _long_words(memory)) == 1]
            cases += [Case("unrelated", prompt, []) for prompt in chance.sample(by_chance, min(len(by_chance), 2))]
        stores.append(History(one_a_day([told(row[0]) for row in own], chats if count == 20 else []), cases))
    return stores


def details(people: list[History], chats: list[histories.Talk], chance: random.Random) -> list[History]:
    """Short facts on the user and those around them, and questions of which many are about one that was never told."""
    others = ["brother", "manager", "neighbour", "aunt", "flatmate", "doctor", "daughter", "partner"]
    stores = []
    for number in range(60):
        said, cases = [], []
        for of_self, of_other, for_self, for_other, values in chance.sample(
            rows("details.tsv"), chance.choice([2, 5, 9])
        ):
            other, stranger = chance.sample(others, 2)
            for who, statements, questions in (
                ("", of_self, for_self),
                (other, of_other, for_other),
                (stranger, "", for_other),
            ):
                fact = chance.choice(statements.split("|")).format(who=who, value=chance.choice(values.split("|")))
                evidence = [fact] if fact and chance.random() < (0.4 if who else 0.8) else []
                said += map(told, evidence)
                question = chance.choice(questions.split("|")).format(who=who)
                # Among other talk, only that about a stranger is sure to have no answer.
                if evidence or number % 3 or who == stranger:
                    cases.append(Case("question" if evidence else "unrelated", question, evidence))
        talk = [[message[:2] for message in session] for session in chance.choice(people).sessions]
        stores.append(History(one_a_day(said, [] if number % 3 else talk + chance.sample(chats, 3)), cases))
    return stores


def buried(chance: random.Random) -> list[History]:
    """Memories as sentences of one long message, and values as rows of a table."""
    memories = [row for row in rows("memories.tsv") if row[0].isascii()]
    stores = []
    for _ in range(12):
        own = chance.sample(memories, 14)
        message = " ".join(row[0].rstrip(".") + "." for row in own)
        stores.append(History(one_a_day([told(message)]), _cases_of(own)))
        names = sorted({row[3].split()[0].lower() for row in chance.sample(memories, chance.choice([10, 50]))})
        columns = chance.sample(["price", "weight", "stock", "width", "rating", "lead time", "shelf", "batch size"], 3)
        table = {name: f"| {name} | {' | '.join(str(chance.randrange(900)) for _ in columns)} |" for name in names}
        reply = "\n".join([f"| item | {' | '.join(columns)} |", "|---|---|---|---|", *table.values()])
        forms = [
            "What is the {} of the {}?",
            "What is the {} figure of the {}?",
            "What is the net {} of a {}?",
            "{} for {}",
            "Put the {} of the {} into the order form",
        ]
        asked = [(chance.choice(forms).format(chance.choice(columns), name), name) for name in chance.sample(names, 8)]
        cases = [Case("row", prompt, [table[name]]) for prompt, name in asked]
        cases += [Case("unrelated", form.format(columns[0], "gondola"), []) for form in forms[:2]]
        stores.append(History(one_a_day([[("user", "List the inventory."), ("assistant", reply)]]), cases))
    return stores


def advice(chance: random.Random) -> list[History]:
    """General advice is no answer to a new request on its subject, but is one to a question about what was said."""
    replies = [text for kind, text in rows("replies.tsv") if kind == "general" and len(_long_words(text)) >= 3]
    requests = [
        "can i use {} for {}?",
        "Help me with {} and {}",
        "{}, what should I do about {}?",
        "Any tips on {} {}?",
    ]
    questions = ["What did you tell me about {} and {}?", "Remind me what you said on {} {}"]
    stores = []
    for count in 4 * [1, 3, 20]:
        own, cases = chance.sample(replies, count), []
        for reply in own:
            subject = sorted(sorted(_long_words(reply)), key=len)[-2:]
            cases.append(Case("unrelated", chance.choice(requests).format(*subject), []))
            cases.append(Case("question", chance.choice(questions).format(*subject), [reply]))
        stores.append(History(one_a_day([[("user", "Go on."), ("assistant", reply)] for reply in own]), cases))
    return stores


def write_notes(folder: Path) -> None:
    """A person's vault, and a page for each of some memories, half under a title that does not give it away."""
    folder.mkdir(exist_ok=True)
    pages = histories.read_json(TRAINING / "vault.json")["pages"]
    for number, (memory, _, _, keywords, *_) in enumerate(rows("memories.tsv")[::5]):
        pages[number] = f"# {keywords.capitalize() if number % 2 else 'Jottings'}\n\n{memory}\n"
    for name, text in pages.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")


def _page_cases(path: Path) -> list[Case]:
    given = histories.read_json(path)
    cases = [Case("page", case["prompt"], [case["page"]]) for case in given["cases"]]
    return cases + [Case("unrelated", prompt, []) for prompt in given.get("unrelated", [])]


def own_people(chats: list[histories.Talk]) -> list[History]:
    return [person for path in sorted(TRAINING.glob("people*.json")) for person in histories.people(path, chats)]


def own_tasks(chats: list[histories.Talk], unrelated: list[str], chance: random.Random) -> list[History]:
    stores = []
    for name in ("tasks.json", "paraphrased.json"):
        given = histories.read_json(DATA / name)["cases"]
        for first in range(0, len(given), 20):
            own = given[first : first + 20]
            cases = [Case(name.removesuffix(".json"), case["prompt"], [case["memory"]]) for case in own]
            for others in ([], chats):
                silent = [Case("unrelated", prompt, []) for prompt in chance.sample(unrelated, 25)]
                stores.append(History(one_a_day([told(case["memory"]) for case in own], others), cases + silent))
    return stores


def own_statements(chats: list[histories.Talk], unrelated: list[str], chance: random.Random) -> list[History]:
    pairs = [row for row in rows("pairs-*.tsv") if is_held_out(row[1])]
    chance.shuffle(pairs)
    stores = []
    while pairs:
        count = chance.choice([2, 4, 8, 16, 30])
        own, pairs = pairs[:count], pairs[count:]
        cases = [Case("lasting", request, [row[1]]) for row in own for request in row[2:]]
        cases += [Case("unrelated", prompt, []) for prompt in chance.sample(unrelated, count)]
        others = chance.sample(chats, len(chats) // 3) if chance.random() < 0.5 else []
        stores.append(History(one_a_day([told(row[1]) for row in own], others), cases))
    return stores


def projects(chats: list[histories.Talk], unrelated: list[str], chance: random.Random) -> list[History]:
    """Only the prompts that the gate decides."""
    stores = []
    for number, path in enumerate(sorted(TRAINING.glob("scenario-*.json"))):
        scenario = histories.read_json(path)
        cases = [
            Case(case["kind"], case["prompt"], case["needs"], case["project"] or "")
            for case in scenario["prompts"]
            if case["kind"] not in {"resume", "time"} and not case["earlier_turns"]
        ]
        # A new project has no commands or values yet, and the others' are no help.
        anew = [Case("silent", case.prompt, [], "fresh") for case in cases if case.kind == "project"]
        cases += [Case("silent", prompt, [], chance.choice(cases).project) for prompt in chance.sample(unrelated, 20)]
        cases += anew
        stores.append(History(one_a_day(chats[number % 2 :: 2]), cases, scenario))
    return stores


def families(sources: argparse.Namespace) -> dict[str, list[History]]:
    chance = random.Random(1)
    chats = histories.read_chats(sources.chats)
    unrelated = histories.read_prompts(DATA / "unrelated.jsonl")
    unrelated += [text for kind, text in rows("prompts*.tsv") if kind == "general" and is_held_out(text)]
    preferences = histories.preferences(sources.preferences, chats, [])
    working = histories.working_chats(sources.working_chats)
    for store in preferences + working:
        store.cases += [Case("unrelated", prompt, []) for prompt in chance.sample(unrelated, 40)]
    # Half of them, so that the other half can show whether the silence carries over.
    off_topic = [Case("unrelated", prompt, []) for prompt in histories.read_prompts(sources.unrelated)[::2]]
    for store in preferences:
        store.cases += off_topic
    people = own_people([])
    elsewhere = unrelated + [row[2] for row in rows("memories.tsv")[::4]]
    return {
        "friendly chat": friendly_chat(sources.conversations, unrelated, chance),
        "working chats": working,
        "preferences": preferences,
        "people": people + own_people(chats)[::2],
        "small stores": small_stores(chats, unrelated, random.Random(2)),
        "tasks": own_tasks(chats, unrelated, chance),
        "statements": own_statements(chats, unrelated, chance),
        "buried": buried(chance),
        "details": details(people, chats, chance),
        "advice": advice(chance),
        "projects": projects(chats, unrelated, random.Random(3)),
        "notes": [History([], _cases_of(rows("memories.tsv")[::5]) + _page_cases(TRAINING / "vault.json"))],
        "vault": [
            History([], _page_cases(DATA / "pages.json") + [Case("unrelated", prompt, []) for prompt in elsewhere])
        ],
    }


def fill_home(host: Host, stores: list[History]) -> None:
    """Each store gets a profile of its own."""
    host.start()
    for number, store in enumerate(stores):
        if store.scenario:
            chats = [[message[:2] for message in session] for session in store.sessions]
            live_through(host, store.scenario, chats, f"p{number}")
        elif store.sessions:
            host.import_sessions(store.sessions, profile=f"p{number}")
    if host.settle()["search_level"] != "hybrid":
        raise SystemExit("the embedding model is not there")
    host.kill()


def _supports(candidate: Json, evidence: str, family: str) -> bool:
    if candidate["page"] == evidence or evidence in candidate["text"]:
        return True
    if family == "projects":
        return has_all(candidate["text"], [evidence])
    if family in {"friendly chat", "working chats"}:  # as their benchmarks judge
        return histories.holds(candidate["text"], evidence)
    if evidence.startswith("|"):  # rows have their header in common, and little else
        return False
    ours, theirs = triples(candidate["text"]), triples(evidence)
    return len(ours & theirs) >= 0.6 * min(len(theirs), max(len(ours), 4))


def ranked(family: str, stores: list[History], home: Path, level: str) -> list[Example]:
    examples = [Example(family, number, case) for number, store in enumerate(stores) for case in store.cases]
    lines = [f"p{each.store}\t{each.case.project}\t{each.case.prompt}" for each in examples]
    answers = fit_tool(["rank", str(home), level], lines)
    for example, rankings in zip(examples, answers, strict=True):
        for ranking in rankings:
            # Those that the model cannot judge are scored by the keyword weights.
            candidates = [each for each in ranking["candidates"] if each["meaning"] == (level == "hybrid")]
            if candidates:
                supports = [[_supports(each, text, family) for text in example.case.evidence] for each in candidates]
                features = np.array([each["features"] for each in candidates], dtype=np.float32)
                texts = [each["text"] for each in candidates]
                supported = np.array(supports, dtype=bool).reshape(len(texts), -1)
                example.rankings.append(
                    Ranking(ranking["statements"], ranking["recollection"], features, texts, supported)
                )
    return [each for each in examples if each.rankings or level == "keyword"]
