"""The features of every example, worked out once for each set."""

import pickle
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from checking import edits, examples
from checking.examples import Example
from newsloom.checking.checks.alignment import align
from newsloom.checking.score.decision import setting
from newsloom.checking.score.entailment import entailment_pair
from newsloom.checking.score.features import rivals, term_features
from newsloom.checking.score.gates import gates
from newsloom.checking.score.novelty import new_meanings
from newsloom.text.tokens import fold

STEPS = {
    "ragtruth": 1, "faithbench": 6, "frank": 1, "qags_cnndm": 1, "qags_xsum": 1, "summedits": 1,
    "aggrefact": 3, "summeval": 16, "uhgeval": 3,
}  # fmt: skip
SETS = {
    "written": examples.paraphrases,
    "cases": lambda _: examples.cases(),
    "copied": edits.near_copies,
    "borrowed": edits.more_twins,
    "strays": edits.strays,
    "ocnli": lambda data: examples.inferences(data, 8),
    **{name: lambda d, n=name: examples.public(d, n, STEPS[n]) for name in STEPS},
}


@dataclass
class Row:
    example: Example
    terms: dict | None
    """None for a sentence that is copied whole, which the models never see."""
    setting: str = ""
    wrong: np.ndarray | None = None
    """Which terms are false, if that is known."""
    corrected: np.ndarray | None = None
    """For which of them the rival is the right correction."""
    pair: tuple[str, str] = ("", "")
    words: tuple[str, ...] = ()
    meanings: np.ndarray | None = None

    @property
    def barred(self):
        return any(held.any() for held in gates(self.terms).values())


def load(data, cache, name):
    """A set's rows. `cache` is a scratch folder, to be emptied when the features change."""
    path = cache / f"{name}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps([row_of(example) for example in SETS[name](data)]))
    return pickle.loads(path.read_bytes())


def row_of(example):
    sources, copies = examples.indexed(example.sources)
    if copies.find(example.text) or not (aligned := align(example.text, sources)):
        return Row(example, None)
    right = fold(example.right)
    said = [fold(aligned.spelling(at)) if at >= 0 else "\0" for at in rivals(aligned)]
    return Row(
        example,
        term_features(aligned, sources),
        setting(chinese=aligned.claim.chinese, source_words=sources.words),
        _wrong_terms(example, aligned.claim.terms),
        np.array([bool(right) and (each in right or right in each) for each in said]),
        entailment_pair(aligned),
        tuple(term.text for term in aligned.claim.terms),
        new_meanings(aligned).astype(np.float16),
    )


def _wrong_terms(example, terms):
    """The terms that the edit touched; if it touched none, the one that it bears on."""
    if example.true or not example.wrong:
        return np.zeros(len(terms), bool) if example.true else None
    spans = example.wrong
    if example.right:
        ((start, end),) = spans
        units = [_pieces(text) for text in (example.right, example.text[start:end])]
        ends = np.cumsum([start, *map(len, units[1])])
        changes = SequenceMatcher(None, *units, autojunk=False).get_opcodes()
        spans = [(ends[a], ends[b]) for how, _, _, a, b in changes if how != "equal"]
    wrong = np.array([any(a < t.end and t.start < b for a, b in spans) for t in terms])
    if example.kind in ("negation", "certainty") or not wrong.any():
        following = [at for at, term in enumerate(terms) if term.start >= spans[-1][1]]
        wrong[following[0] if following else -1] |= not wrong.any() or bool(following)
    return wrong


def _pieces(text):
    return [f"{word} " for word in text.split(" ")] if text.isascii() else list(text)
