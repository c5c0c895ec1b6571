"""Pairs made by script: real sentences, lightly reworded or with one thing made false."""

import random
import re
from functools import cache
from itertools import pairwise

from checking.examples import LABELS, article, rows_of, twins
from newsloom.checking.evidence.sources import Sources
from newsloom.models import Article
from newsloom.text.entities import find_entities
from newsloom.text.language import has_han
from newsloom.text.meaning.parsing import parse

STREAMS = {"reuters": 110, "outlets": 110, "gva": 30, "dtels": 190, "xinwenlianbo": 40}
AUXILIARY = re.compile(r"\b(?:will|would|has|have|had|is|are|was|were|could)\b(?! not| no )")
FLIPS = {
    "g": {" not ": " ", " never ": " ", "没有": "已经", "并未": "已", "尚未": "已经", "不会": "会"},
    "c": {
        " may ": " will ", " could ": " will ", " might ": " will ", " is expected to ": " will ",
        "可能": "已经", "预计": "已经", "将于": "已于", "疑似": "确实", "涉嫌": "犯有",
    },
}  # fmt: skip


@cache
def substitutions():
    lines = (LABELS / "substitutions.txt").read_text("utf-8").splitlines()
    pairs = re.findall(r"(\w+)([=/])(\w+)", " ".join(lines[2:]))
    table = {}
    for one, sign, other in pairs:
        table.setdefault((one, sign), []).append(other)
        table.setdefault((other, sign), []).append(one)
    return table


def held_out(data):
    """The openings of the articles that the checker is tested on."""
    return {
        each["text"][:80] for row in rows_of(data, "checks/drafts") for each in row["documents"]
    }


def near_copies(data):
    """Sentences close to their source, against the whole article or against themselves alone."""
    chance, banned = random.Random(0), held_out(data)
    for name, count in STREAMS.items():
        rows = [r for r in rows_of(data, f"streams/{name}") if 300 < len(r["text"]) < 4000]
        for row in chance.sample([r for r in rows if r["text"][:80] not in banned], count):
            source = article(row)
            passages = [p for p in Sources([source]).passages[1:14] if _is_plain(p)]
            group = f"{name} {row.get('gold_storyline') or row['id']}"
            for passage in chance.sample(passages, min(2, len(passages))):
                is_alone = chance.random() < 0.3
                sources = (Article(passage.text, date=source.date) if is_alone else source,)
                text = _reworded(_shortened(" ".join(passage.text.split()), chance), chance)
                pair = list(falsified(text, passages, "copied", group, sources, chance))
                yield from pair[text == passage.text :]


def falsified(text, passages, origin, group, sources, chance):
    """A true sentence, and one twin with a detail taken from elsewhere in the sources."""
    parsed = parse(text, None, find_entities(text))
    others = [(term, p.parse.spelling(term)) for p in passages for term in p.parse.terms]
    others = [(term, said) for term, said in others if said.lower() not in text.lower()]
    edits = [_detail, _detail, _word, _word, _stance, _swap, _splice]
    chance.shuffle(edits)
    for edit in edits:
        if options := list(edit(parsed, others, passages)):
            start, end, kind, words = chance.choice(options)
            line = f"{text[:start]}{{{text[start:end]}|{kind}:{words}}}{text[end:]}"
            return twins(line, origin, group, sources)
    return ()


def _is_plain(passage):
    is_whole = passage.text[-1] in ".。" and not re.search('[{}|"“”()]', passage.text)
    return is_whole and 5 <= len(passage.parse.terms) <= 26


def _shortened(text, chance):
    """Without the clause after its last comma, or with its opening one moved to the end."""
    stop, comma = ("。", "，") if has_han(text) else (".", ", ")
    head, _, tail = text[:-1].rpartition(comma)
    if len(head) > 1.5 * len(tail) and chance.random() < 0.7:
        return head + stop
    if moved := re.fullmatch(r"((?:In|On|At|After|Last|Earlier) [^,]+), (.+)\.", text):
        return f"{moved[2][0].upper()}{moved[2][1:]} {moved[1][0].lower()}{moved[1][1:]}."
    return text


def _reworded(text, chance):
    words = [t for t in parse(text, None).terms if (t.text, "=") in substitutions()]
    chosen = chance.sample(words, min(len(words), chance.choice((0, 1, 1, 2))))
    for word in sorted(chosen, key=lambda word: -word.start):
        text = (
            text[: word.start] + chance.choice(substitutions()[word.text, "="]) + text[word.end :]
        )
    return text


def _detail(parsed, others, _):
    for term in parsed.terms:
        for other, said in others if term.kind != "word" else ():
            units = [t.quantity and (t.quantity.kind, t.quantity.unit) for t in (term, other)]
            is_alike = (term.kind, term.tag, units[0]) == (other.kind, other.tag, units[1])
            is_vague = term.quantity and term.quantity.bound != "exact"
            if is_alike and not is_vague and set(term.keys).isdisjoint(other.keys):
                yield term.start, term.end, "s" if term.speaks else term.kind[0], said
        if term.quantity and (digits := re.search("[1-9]", term.text)):
            at = term.start + digits.start()
            if term.quantity.bound == "exact":
                yield at, at + 1, "f", str((int(digits[0]) + 3) % 9 + 1)


def _word(parsed, *_):
    for term in parsed.terms:
        for other in substitutions().get((term.text, "/"), ()) if term.kind == "word" else ():
            yield term.start, term.end, "w", other


def _stance(parsed, *_):
    for kind, flips in FLIPS.items():
        for words, flipped in flips.items():
            if (at := parsed.text.find(words)) >= 0:
                yield at, at + len(words), kind, flipped
    if match := AUXILIARY.search(parsed.text):
        yield *match.span(), "g", f"{match[0]} not"
    if match := re.search("已经?", parsed.text):
        yield *match.span(), "g", "尚未"


def _swap(parsed, *_):
    """Two names or figures, with a verb between them, change places."""
    details = [term for term in parsed.terms if term.kind in ("name", "figure")]
    for one, other in pairwise(details):
        between = [t for t in parsed.terms if one.end <= t.start < other.start and not t.light]
        is_alike = (one.kind, one.tag) == (other.kind, other.tag) and one.text != other.text
        if is_alike and any(term.tag == "verb" for term in between):
            middle = parsed.text[one.end : other.start]
            yield one.start, other.end, "r", parsed.spelling(other) + middle + parsed.spelling(one)


def _splice(parsed, _, passages):
    """The second half of another sentence in place of its own, as weak summarizers write."""
    cut = parsed.terms[len(parsed.terms) // 2].start
    for passage in passages:
        tail = " ".join(passage.text[passage.parse.terms[-4].start :].split())
        if tail[:6] not in parsed.text:
            yield cut, len(parsed.text), "i", tail
