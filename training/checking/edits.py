"""Pairs made by script: real sentences, lightly reworded or with one thing made false."""

import random
import re
from functools import cache
from itertools import pairwise

from checking.examples import LABELS, Example, article, indexed, paraphrases, rows_of, twins
from newsloom.checking.checks.alignment import align
from newsloom.checking.evidence.sources import Sources
from newsloom.checking.score.ties import sort_of
from newsloom.models import Article
from newsloom.text.entities import find_entities
from newsloom.text.language import has_han
from newsloom.text.meaning.parsing import parse
from newsloom.text.meaning.thesaurus import rarity, relate

STREAMS = {"reuters": 150, "outlets": 150, "gva": 40, "dtels": 280, "xinwenlianbo": 40}
AUXILIARY = re.compile(r"\b(?:will|would|has|have|had|is|are|was|were|could)\b(?! not| no )")
FLIPS = {
    "g": {" not ": " ", " never ": " ", "没有": "已经", "并未": "已", "尚未": "已经", "不会": "会"},
    "c": {
        " may ": " will ", " could ": " will ", " might ": " will ", " is expected to ": " will ",
        "可能": "已经", "预计": "已经", "将于": "已于", "疑似": "确实", "涉嫌": "犯有",
    },
}  # fmt: skip


def word_pairs():
    lines = (LABELS / "substitutions.txt").read_text("utf-8").splitlines()
    return re.findall(r"(\w+)([=/])(\w+)", " ".join(lines[2:]))


@cache
def substitutions():
    table = {}
    for one, sign, other in word_pairs():
        table.setdefault((one, sign), []).append(other)
        table.setdefault((other, sign), []).append(one)
    return table


def held_out(data):
    """The openings of the articles that the checker is tested on."""
    shared = (each["text"] for row in rows_of(data, "checks/drafts") for each in row["documents"])
    own = (each.text for example in paraphrases(data, "tested") for each in example.sources)
    return {text[:80] for text in (*shared, *own)}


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


def more_twins(data):
    """Twins of the model-written sentences, each with something borrowed from its evidence."""
    chance = random.Random(0)
    for example in (each for each in paraphrases(data) if each.true):
        aligned = align(example.text, indexed(example.sources)[0])
        others = [
            (term, aligned.spelling(at))
            for at, term in enumerate(aligned.terms)
            if aligned.passage_of(at) in aligned.evidence[:2] and aligned.match[:, at].max() < 0.6
        ]
        edits = [_detail, _detail, _swap, _swap, _borrowed, _stance]
        line = _edited(aligned.claim, others, (), edits, chance)
        yield from list(twins(line, "borrowed", example.group, example.sources))[1:]


def strays(data):
    """Sentences about one affair against the reports of the next, which hold nothing of them."""
    firsts = {each.group: each for each in paraphrases(data) if each.true}
    for one, other in pairwise(firsts.values()):
        if has_han(one.text) == has_han(other.text):
            wrong = ((0, len(one.text)),)
            yield Example("strays", other.group, one.text, other.sources, False, wrong, "invented")


def falsified(text, passages, origin, group, sources, chance):
    """A true sentence, and one twin with a detail taken from elsewhere in the sources."""
    parsed = parse(text, None, find_entities(text))
    others = [(term, p.parse.spelling(term)) for p in passages for term in p.parse.terms]
    others = [(term, said) for term, said in others if said.lower() not in text.lower()]
    edits = [_detail, _detail, _word, _word, _stance, _swap, _swap, _splice, _skip, _borrowed]
    return twins(_edited(parsed, others, passages, edits, chance), origin, group, sources)


def _edited(parsed, others, passages, edits, chance):
    """The sentence with the first of the shuffled edits that applies, as `twins` reads it."""
    text = parsed.text
    chance.shuffle(edits)
    for edit in edits:
        if options := list(edit(parsed, others, passages)):
            start, end, kind, words = chance.choice(options)
            if not re.search("[{}|]", words):
                return f"{text[:start]}{{{text[start:end]}|{kind}:{words}}}{text[end:]}"
    return text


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


def _borrowed(parsed, others, _):
    """A telling word of the sources in the place of one of the same sort."""
    for term in filter(_is_telling, parsed.terms):
        for other, said in others:
            is_alike = (sort_of(term), term.tag) == (sort_of(other), other.tag)
            if is_alike and _is_telling(other) and relate(term.keys, other.keys).listed.max() < 0.5:
                yield term.start, term.end, "w", said


def _is_telling(term):
    return (
        term.kind == "word" and not term.light and len(term.text) > 1 and rarity(term.keys[0]) > 3
    )


def _skip(parsed, *_):
    """One verb with what follows the next, as in "sell [its phones and license] its patents"."""
    verbs = [term for term in parsed.terms if _is_telling(term) and sort_of(term) == "verb"]
    for one, other in pairwise(verbs):
        if other.place - one.place > 2 and other.place < len(parsed.terms) - 2:
            yield one.start, other.end, "w", parsed.spelling(one)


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
        is_moved = one.role != other.role and "with" not in (one.role, other.role)
        if is_alike and (is_moved or any(sort_of(term) == "verb" for term in between)):
            middle = parsed.text[one.end : other.start]
            yield one.start, other.end, "r", parsed.spelling(other) + middle + parsed.spelling(one)


def _splice(parsed, _, passages):
    """The second half of another sentence in place of its own, as weak summarizers write."""
    cut = parsed.terms[len(parsed.terms) // 2].start
    for passage in passages:
        tail = " ".join(passage.text[passage.parse.terms[-4].start :].split())
        if tail[:6] not in parsed.text:
            yield cut, len(parsed.text), "i", tail
