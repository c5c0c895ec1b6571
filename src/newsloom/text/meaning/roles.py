"""Who does what to whom, as far as word order and prepositions show it, and what is counted."""

from itertools import groupby, takewhile
from operator import attrgetter

from newsloom.text.lexicon import word_labels, word_set
from newsloom.text.meaning.concepts import OUTCOMES, meanings
from newsloom.text.meaning.terms import Parse, Term

_SPEAKER_REACH = 3
_CASUALTIES = frozenset({"dead", "injured"})


def mark_roles(parsed: Parse) -> None:
    """Set each term's `place`, `role` and `speaks`."""
    role = ""
    for token in parsed.tokens:
        if token.is_term:
            token.role = role
        if token.text in word_labels("meaning.roles"):
            role = word_labels("meaning.roles")[token.text]
        elif token.kind in ("name", "figure", "date", "mark") or token.tag == "verb":
            role = ""
    clauses = (list(tokens) for _, tokens in groupby(parsed.tokens, attrgetter("clause")))
    ordered = (token for clause in clauses for token in _in_active_voice(clause) if token.is_term)
    for place, term in enumerate(ordered):
        term.place = place
    _mark_speakers(parsed.tokens)


def mark_counts(parsed: Parse) -> None:
    """Set each count's `counted` and `outcomes`."""
    last = None
    for at, figure in enumerate(parsed.tokens):
        if not figure.quantity or figure.quantity.kind != "count":
            continue
        before = [t for t in parsed.tokens[:at][::-1] if t.clause == figure.clause]
        after = [t for t in parsed.tokens[at + 1 :] if t.clause == figure.clause]
        nouns = list(takewhile(_may_be_counted, after))[:3]
        if not nouns and parsed.chinese:  # 抓获嫌疑人11名.
            nouns = list(takewhile(_may_be_counted, before))[:2]
        figure.counted = tuple(key for noun in nouns for key in noun.keys)
        figure.outcomes = _outcomes(before, after) or _outcomes_joined(parsed.tokens[at + 1 :])
        if figure.outcomes & _CASUALTIES:
            figure.outcomes |= _outcomes_joined(parsed.tokens[at + 1 :])
            leading = parsed.tokens[max(0, at - 3) : at]  # "Killed or injured 27".
            figure.outcomes |= _outcomes_joined(leading)
        is_listed = [t.text for t in before] == ["and"] and all(t.tag != "verb" for t in after)
        if last and is_listed and not figure.outcomes:  # "Injuring 19 diners and 4 cooks".
            figure.outcomes = last.outcomes
        last = figure


def _in_active_voice(clause: list[Term]) -> list[Term]:
    """ "A was sued by B" and A被B起诉 in the order of "B sued A"."""
    texts = [token.text for token in clause]
    at = next((at for at, text in enumerate(texts) if text in word_set("meaning.passive")), None)
    if at is None:
        return clause
    subject, rest = clause[:at], clause[at + 1 :]
    if texts[at].isascii():
        verb = next((n for n, token in enumerate(rest[:3]) if token.tag == "verb"), None)
        if "by" in texts[at + 2 : at + 6]:
            by = texts.index("by", at + 2) - at
            agent = list(takewhile(lambda t: t.text not in word_labels("meaning.roles"), rest[by:]))
            if agent and agent[0].kind != "figure":
                return [*agent, *rest[:by], *subject, *rest[by + len(agent) :]]
        if verb is not None and rest[verb].text.endswith("ing"):
            return clause
    else:
        verb = next((n for n, token in enumerate(rest) if token.tag == "verb"), None)
    return clause if verb is None else [*rest[: verb + 1], *subject, *rest[verb + 1 :]]


def _mark_speakers(tokens: list[Term]) -> None:
    for at, token in enumerate(tokens):
        if token.text in word_set("speech") or token.text == "according":
            before = tokens[max(0, at - _SPEAKER_REACH) : at][::-1]
            inverted = not before or not before[0].is_term
            for other in tokens[at + 1 : at + 2 * _SPEAKER_REACH] if inverted else before:
                if other.kind == "name":
                    other.speaks = True
                    break


def _may_be_counted(token: Term) -> bool:
    return token.kind in ("word", "name") and token.tag != "verb" and not _outcome(token)


def _outcome(token: Term) -> frozenset[str]:
    names = meanings(token.keys[0]) if token.kind == "word" else frozenset()
    return _CASUALTIES if "casualty" in names and not token.text.isascii() else names & OUTCOMES


def _outcomes(before: list[Term], after: list[Term]) -> frozenset[str]:
    """The nearest outcome that no other figure stands between."""
    found = []
    for lag, side in ((0.0, after), (0.5, before)):
        terms = list(takewhile(lambda t: t.kind != "figure", (t for t in side if t.is_term)))
        found += [(at + lag, _outcome(term)) for at, term in enumerate(terms[:3]) if _outcome(term)]
    return min(found, key=lambda pair: pair[0])[1] if found else frozenset()


def _outcomes_joined(after: list[Term]) -> frozenset[str]:
    """Both outcomes of "27 were killed or injured"."""
    for one, link, other in zip(after[:5], after[1:], after[2:], strict=False):
        if link.text == "or" and _outcome(one) and _outcome(other):
            return _outcome(one) | _outcome(other)
    return frozenset()
