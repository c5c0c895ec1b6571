"""Whether terms that stand together in a claim also stand together in a clause of its evidence.

"Agreed to sell its patents" has all its words in "agreed to sell its phones and license its
patents", but there another verb stands between the two.
"""

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.checks.alignment import Alignment
from newsloom.text.lexicon import word_set
from newsloom.text.meaning.habits import habit
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.meaning.thesaurus import Matrix

_LOOSEST, _FADING = 0.3, 3.0
_VERB_SHARE = 0.35
_ARTICLES = frozenset({"the", "a", "an"})
_PARTS = (
    "first name", "opening", "governed", "object", "subject", "owner", "modifying", "past",
    "infinitive", "speaking",
)  # fmt: skip


def ties(aligned: Alignment) -> dict[str, Matrix]:
    """For each term: how tightly the sources tie it to its neighbours, its verb and its subject."""
    terms, firm = aligned.claim.terms, aligned.firm
    rows, sorts = np.arange(len(terms)), np.array([sort_of(term) for term in terms])
    places, clauses = np.array([(term.place, term.clause) for term in terms]).T
    gaps, present = places - places[:, None], firm.max(1)
    others = (gaps != 0) & (present > _LOOSEST) & np.array([not term.light for term in terms])
    together = clauses == clauses[:, None]
    anchors = {
        "previous": others & (gaps < 0),
        "next": others & (gaps > 0),
        "verb": others & together & (sorts == "verb"),
        "subject": others & (gaps < 0) & (sorts == "name"),
        "detail": others & together & np.isin(sorts, ("name", "figure", "date")),
    }
    company = others * together * aligned.weights
    found = {}
    # A sentence about something else excuses nothing, so there is a second look without those.
    homely = (
        firm * (aligned.fit.sentence / (aligned.fit.sentence.max(1, keepdims=True) + 0.01)) ** 2
    )
    pairs = _pair_ties(aligned, firm, np.sign(gaps))
    pairs |= {f"home {way}": tie for way, tie in _pair_ties(aligned, homely, np.sign(gaps)).items()}
    for way, tie in pairs.items():
        tie = tie / (np.outer(present, present) + 0.05)
        for name, allowed in anchors.items():
            nearest = np.where(allowed, np.abs(gaps), 99).argmin(1)
            is_there = allowed.any(1) & (present > _LOOSEST)
            found[f"{way} apart from {name}"] = (1 - tie[rows, nearest]) * is_there
        found[f"{way} with clause"] = (tie * company).sum(1) / (company.sum(1) + 0.1)
    return found | {f"has {name}": allowed.any(1) for name, allowed in anchors.items()}


def frames(aligned: Alignment) -> dict[str, Matrix]:
    """Whether the very words on each side of a term stand around it, or around another."""
    mine = _sides(aligned.claim, aligned.claim.terms)
    theirs = np.vstack([_sides(passage.parse, passage.terms) for passage in aligned.passages])
    same = (mine[:, None] == theirs).astype(np.float32)
    left, right = same[..., 0] * (1 + same[..., 1]) / 2, same[..., 2] * (1 + same[..., 3]) / 2
    found = {}
    for name, side in {"left": left, "right": right, "both": np.sqrt(left * right)}.items():
        fitting = side * aligned.fit.sentence
        found[f"{name} frame"] = own = (fitting * aligned.firm).max(1)
        found[f"{name} frame taken"] = ((fitting * (aligned.firm < 0.5)).max(1) - own).clip(0)
    return found


def parts(aligned: Alignment) -> dict[str, Matrix]:
    """The part that a term plays, where the claim and the source differ in it."""
    mine = _parts(aligned.claim, aligned.claim.terms)
    theirs = np.vstack([_parts(passage.parse, passage.terms) for passage in aligned.passages])
    sure = aligned.firm * aligned.fit.overall
    trust = aligned.firm.max(1, keepdims=True)
    close = (sure >= 0.8 * sure.max(1, keepdims=True))[:, :, None]
    added = mine * (1 - (close * theirs).max(1)) * trust
    dropped = (1 - mine) * (close <= theirs).all(1) * trust
    ways = {"is": mine, "newly": added, "no longer": dropped}
    return {f"{way} {part}": m[:, at] for way, m in ways.items() for at, part in enumerate(_PARTS)}


def _parts(parsed: Parse, terms: list[Term]) -> Matrix:
    edge = Term(0, 0, "", "mark")
    tokens = [edge, *(t for t in parsed.tokens if t.text not in _ARTICLES), edge]
    first_name = next((term for term in parsed.terms if term.kind == "name"), None)
    found = {}
    for before, term, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_past = term.text.endswith("ed") or term.text in word_set("tense.irregular_past")
        found[term] = (
            term is first_name,
            before.kind == "mark",
            before.text in word_set("grammar.prepositions"),
            before.is_term and sort_of(before) == "verb",
            after.is_term and sort_of(after) == "verb",
            after.text in ("s", "的"),
            after.is_term and sort_of(after) in ("noun", "name"),
            is_past or after.text == "了",
            before.text == "to",
            term.speaks,
        )
    return np.array([found.get(term, (False,) * len(_PARTS)) for term in terms], np.float32)


def _pair_ties(aligned: Alignment, firm: Matrix, order: NDArray[np.float64]) -> dict[str, Matrix]:
    """For each two terms of the claim, the tightest tie between any that stand for them."""
    columns = np.flatnonzero(firm.max(0) > _LOOSEST)
    firm, owners = firm[:, columns], aligned.owners[columns]
    places, clauses = np.array([(term.place, term.clause) for term in aligned.terms]).T[:, columns]
    gaps, sorts = places - places[:, None], np.array([sort_of(term) for term in aligned.terms])
    shared = (owners == owners[:, None]) & (gaps != 0)
    near = shared * np.exp((1 - np.abs(gaps)) / _FADING).clip(0, 1)
    # A term of the same sort that the claim leaves out takes the tie for itself.
    left_out = (aligned.firm.max(0) <= _LOOSEST) & np.array([not t.light for t in aligned.terms])
    counts = ((sorts[columns, None] == sorts) & left_out).cumsum(1)[:, columns]
    unblocked = shared * 0.4 ** np.abs(counts - counts.diagonal()[:, None])

    def tightest(kernel: NDArray[np.generic]) -> Matrix:
        reached = (firm[:, :, None] * kernel.astype(np.float32)).max(1, initial=0)
        best: Matrix = (reached[:, None] * firm).max(2, initial=0)
        return best

    onward, free = tightest(shared * (gaps > 0) * (0.5 + near / 2)), tightest(unblocked)
    return {
        "sentence": tightest(shared),
        "clause": tightest(shared & (clauses == clauses[:, None])),
        "near": tightest(near),
        "order": np.where(order > 0, onward, onward.T),
        "free": free,
    }


def sort_of(term: Term) -> str:
    """A term's kind; for a word, "verb" or "noun"."""
    if term.kind != "word":
        return term.kind
    return "verb" if term.tag == "verb" or habit(term.keys[0]).verb > _VERB_SHARE else "noun"


def _sides(parsed: Parse, terms: list[Term]) -> NDArray[np.str_]:
    """For each term, the nearest and the next word on its left, and then on its right."""
    words = ["", "^", *(t.keys[-1] if t.keys else t.text for t in parsed.tokens), "$", ""]
    places = {token: at for at, token in enumerate(parsed.tokens, 2)}
    return np.array(
        [[words[places[t] + by] if t in places else "" for by in (-1, -2, 1, 2)] for t in terms]
    )
