"""The gate as core/recall/gate.cpp applies it, and the fitting of its weights and thresholds."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from gate_examples import LASTING_KINDS, Example
from recall_eval import BUDGET
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit


class Family(NamedTuple):
    weight: float
    cost: float  # of a full block, where finding all the evidence is worth 1
    silence: float  # the share of its weight that its unrelated prompts have


FAMILIES = {
    "friendly chat": Family(8.0, 0.001, 0.25),
    "working chats": Family(4.0, 0.005, 0.25),
    "preferences": Family(3.0, 0.95, 0.6),
    "people": Family(1.0, 0.5, 0.25),
    "small stores": Family(1.4, 0.5, 0.25),
    "tasks": Family(2.0, 0.4, 0.3),
    "statements": Family(0.7, 0.3, 0.3),
    "buried": Family(1.0, 0.7, 0.25),
    "details": Family(1.0, 0.8, 0.4),
    "advice": Family(0.4, 0.5, 0.5),
    "projects": Family(2.5, 0.6, 0.3),
    "vault": Family(0.4, 0.2, 0.5),
    "notes": Family(0.4, 0.4, 0.3),
}
JUNK = (
    0.5  # times a family's cost: the weight of a ranking's share for what supports nothing, where something is needed
)
LONG_SHOT = 0.2  # as in core/recall/packing.cpp
MIN_EVIDENCE = 0.2  # as in core/recall/gate.cpp
MIN_FLOOR_IN_PROJECT = 0.02  # likewise
L1 = 4e-4
L2 = 4e-5
MIN_EFFECT = 0.04  # on the log odds, of a feature's usual variation

# These can only speak for a candidate, whatever the examples suggest, and those only against.
FOR = {"cell", "log_rank", "log_rank_but_replies", "keyword", "nearby_coverage", "fact", "number"}
FOR |= {"coverage", "all_words", "rarity", "phrase", "name", "owned", "definite", "uncommon"}
FOR |= {"same_project", "project_coverage", "project_closeness", "project_code"}
FOR |= {"heading", "closeness", "paraphrase", "favoured", "in_period", "on_day", "instruction", "lasting"}
AGAINST = {
    "general",
    "general_prompt",
    "sentences",
    "misses_owned",
    "other_detail",
    "other_project",
    "elsewhere",
    "advice",
    "long_reply",
    "question",
    "partial",
}
# The same for all the candidates of a sentence, so that they say nothing of their rank.
OF_SENTENCE = {"bias", "personal", "general", "general_prompt", "sentences", "words", "store_size", "crowd", "nearest"}
# These tell rivals apart, and are no sign of relevance.
OF_STYLE = {"length", "asked", "first_person", "past_tense", "names", "number"}


def importance(examples: list[Example]) -> np.ndarray:
    counts = Counter((each.family, bool(each.case.evidence)) for each in examples)
    shares = {}
    for (name, is_related), count in counts.items():
        family = FAMILIES[name]
        shares[name, is_related] = family.weight * (1 - family.silence if is_related else family.silence) / count
    return np.array([shares[each.family, bool(each.case.evidence)] for each in examples])


class Candidates:
    """All the candidates of some examples, in flat arrays.

    Weights have the shape (rank or evidence, statements, question, feature).
    """

    def __init__(self, examples: list[Example], names: list[str]) -> None:
        self.examples = examples
        self.importance = importance(examples)
        rankings = [(number, ranking) for number, each in enumerate(examples) for ranking in each.rankings]
        sizes = [len(ranking.texts) for _, ranking in rankings]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.ranking = np.repeat(np.arange(len(sizes)), sizes)
        self.example = np.repeat([number for number, _ in rankings], sizes)
        self.features = np.concatenate([ranking.features for _, ranking in rankings])
        self._same_project = self.features[:, names.index("same_project")]
        self.statements = np.repeat([int(ranking.statements) for _, ranking in rankings], sizes)
        self.recollection = np.repeat([ranking.recollection for _, ranking in rankings], sizes)
        self.texts = [text for _, ranking in rankings for text in ranking.texts]
        self.lengths = np.array([len(text) + 20 for text in self.texts])
        self.supports = [np.flatnonzero(row) for _, ranking in rankings for row in ranking.supports]
        blend = np.stack([1 - self.recollection, self.recollection], axis=1)
        self._blend = np.hstack([blend * (self.statements == pool)[:, None] for pool in (0, 1)]).astype(np.float32)
        self._index_goals()

    def _index_goals(self) -> None:
        """Each piece of evidence should be found by some ranking, and each ranking should give nothing to junk."""
        finders: dict[tuple[int, int], list[int]] = defaultdict(list)
        for row, pieces in enumerate(self.supports):
            for piece in pieces:
                finders[self.example[row], piece].append(row)
        groups, goal_of_group, weights = [], [], []
        for (number, _), found in finders.items():
            case = self.examples[number].case
            by_statements = [row for row in found if self.statements[row]]
            by_excerpts = [row for row in found if not self.statements[row]]
            wanted = (
                by_statements if case.kind in LASTING_KINDS else found if "task" in case.kind else by_excerpts
            ) or found
            for ranking in np.unique(self.ranking[wanted]):
                groups.append([row for row in wanted if self.ranking[row] == ranking])
                goal_of_group.append(len(weights))
            weights.append(self.importance[number] / len(case.evidence))
        cells = np.array([(group, row) for group, members in enumerate(groups) for row in members]).T
        self._groups = sparse.csr_array((np.ones(cells.shape[1]), tuple(cells)), shape=(len(groups), len(self.texts)))
        self._goal_of_group, self._goal_weights = np.array(goal_of_group), np.array(weights)
        self._junk = np.array([len(pieces) == 0 for pieces in self.supports])
        owners = self.example[self.starts]
        owned = [self.examples[i] for i in owners]
        self._junk_weights = self.importance[owners] * [
            JUNK * FAMILIES[each.family].cost if each.case.evidence else 1 for each in owned
        ]

    def judge(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each candidate's share of its ranking, and the probability that it is relevant."""
        by_model = (self.features @ weights.reshape(8, -1).T.astype(np.float32)).reshape(-1, 2, 4)
        rank, evidence = np.einsum("ihj,ij->hi", by_model, self._blend).clip(-40, 40).astype(np.float64)
        odds = np.exp(rank)
        return odds / np.add.reduceat(odds, self.starts)[self.ranking], expit(evidence)

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        shares, relevant = self.judge(weights)
        needed = shares * relevant
        missed = 1 - (self._groups @ needed).clip(1e-12, 1 - 1e-9)
        all_missed = np.exp(np.bincount(self._goal_of_group, np.log(missed)))
        clean = (1 - np.add.reduceat(needed * self._junk, self.starts)).clip(1e-12)
        value = -self._goal_weights @ np.log(1 - all_missed) - self._junk_weights @ np.log(clean)
        by_group = (-self._goal_weights * all_missed / (1 - all_missed))[self._goal_of_group] / missed
        by_log = needed * (self._groups.T @ by_group + self._junk * (self._junk_weights / clean)[self.ranking])
        by_head = (by_log - shares * np.add.reduceat(by_log, self.starts)[self.ranking], by_log * (1 - relevant))
        gradient = [(self._blend * each[:, None].astype(np.float32)).T @ self.features for each in by_head]
        return value, np.reshape(gradient, weights.shape).astype(np.float64)

    def outcomes(self, judged: tuple[np.ndarray, np.ndarray], thresholds: np.ndarray) -> np.ndarray:
        """Return the share found, or silence, and the characters of each example, by a rough copy of packing.

        Thresholds have the shape (gate or floor, statements, question).
        """
        shares = np.multiply(*judged)
        logs = np.log(thresholds)[:, self.statements]
        gate, floor = np.exp(logs[..., 0] * (1 - self.recollection) + logs[..., 1] * self.recollection)
        is_open = np.add.reduceat(shares, self.starts)[self.ranking] >= gate
        best = np.maximum.reduceat(shares, self.starts)[self.ranking]
        is_best = shares == best
        min_floor = MIN_FLOOR_IN_PROJECT * np.maximum.reduceat(is_best * self._same_project, self.starts)[self.ranking]
        is_above = (shares * (1 - best) ** 2 >= floor) & (shares >= min_floor)
        admitted = np.flatnonzero(is_open & (is_best | is_above & (judged[1] >= MIN_EVIDENCE)))
        worth = np.where(is_best | (shares >= LONG_SHOT), shares, shares / self.lengths)
        blocks, found = [""] * len(self.examples), defaultdict(set)
        sizes = np.zeros(len(self.examples))
        for row in admitted[np.argsort(-worth[admitted])].tolist():
            number = self.example[row]
            if self.texts[row] not in blocks[number] and sizes[number] + self.lengths[row] <= BUDGET - 20:
                blocks[number] += self.texts[row]
                sizes[number] += self.lengths[row]
                found[number].update(self.supports[row])
        right = [
            len(found[number]) / len(each.case.evidence) if each.case.evidence else not blocks[number]
            for number, each in enumerate(self.examples)
        ]
        return np.array([right, sizes])


def fit_weights(candidates: Candidates, names: list[str]) -> np.ndarray:
    """Fit with a penalty that favours few weights, drop or join those that do little, and fit the rest again."""
    shape = (2, 2, 2, len(names))
    spread = np.array([candidates.features[candidates.statements == pool].std(axis=0) for pool in (0, 1)])[:, None]
    spread[..., names.index("bias")] = np.inf
    allowed = np.ones(shape, dtype=bool)
    allowed[0, ..., np.isin(names, list(OF_SENTENCE))] = False
    allowed[1, ..., np.isin(names, list(OF_STYLE))] = False
    allowed[0, 1, :, np.isin(names, list(OF_STYLE - {"length"}))] = False

    def solve(groups: np.ndarray, start: np.ndarray, l1: float) -> np.ndarray:
        """Weights with the same number in `groups` share a parameter, and those with -1 stay 0."""
        used = groups >= 0
        places = np.zeros(shape, dtype=int)
        places[used] = np.unique(groups[used], return_inverse=True)[1]
        signs = dict(zip(places[used], np.broadcast_to(names, shape)[used], strict=True))
        bounds = [(0 if signs[i] in FOR else None, 0 if signs[i] in AGAINST else None) for i in range(len(signs))]

        def objective(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            weights = np.where(used, parameters[places], 0)
            value, gradient = candidates.loss(weights)
            for terms, signs_by_side in ((weights, 1), (-np.diff(weights, axis=2), np.array([[1], [-1]]))):
                size = np.sqrt(terms**2 + 0.01)
                value += (l1 * size + L2 * terms**2).sum()
                gradient += (l1 * terms / size + 2 * L2 * terms) * signs_by_side
            return value, np.bincount(places[used], gradient[used])

        first = np.bincount(places[used], start[used]) / np.bincount(places[used])
        best = minimize(objective, first, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 150})
        return np.where(used, best.x[places], 0)

    places = np.where(allowed, np.arange(allowed.size).reshape(shape), -1)
    weights = solve(places, np.zeros(shape), 5 * L1)
    with np.errstate(invalid="ignore"):
        alike = np.abs(np.diff(weights, axis=2))[:, :, 0] * spread[:, 0] < 3 * MIN_EFFECT
        dropped = np.abs(weights).max(axis=2) * spread[:, 0] < MIN_EFFECT
    places[:, :, 1] = np.where(alike, places[:, :, 0], places[:, :, 1])
    return solve(np.where(dropped[:, :, None], -1, places), weights, L1).round(2)


def fit_thresholds(candidates: Candidates, weights: np.ndarray) -> np.ndarray:
    """Choose each in turn, for the most evidence and silence at the least length."""
    judged = candidates.judge(weights)
    cost = np.array([FAMILIES[each.family].cost for each in candidates.examples]) / BUDGET

    def worth(thresholds: np.ndarray) -> float:
        right, sizes = candidates.outcomes(judged, thresholds)
        return candidates.importance @ (right - cost * sizes)

    choices = [
        (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5),
        (0.00001, 0.00003, 0.0002, 0.001, 0.007, 0.01, 0.012, 0.015, 0.03),
    ]
    thresholds = np.array([np.full((2, 2), 0.3), np.full((2, 2), 0.01)])
    for place in 2 * list(np.ndindex(thresholds.shape)):
        tried = {}
        for choice in choices[place[0]]:
            thresholds[place] = choice
            tried[choice] = worth(thresholds)
        thresholds[place] = max(tried, key=tried.__getitem__)
    return thresholds
