"""The signs of each flaw in English."""

import re
import string
from collections.abc import Iterator
from itertools import pairwise

from newsloom.extracts.flaws.kinds import Flaw
from newsloom.text.stopwords import STOPWORDS


class _Phrases:
    """Words and pairs of words, looked up in sets: a long regular expression is far slower."""

    def __init__(self, listed: str) -> None:
        phrases = [tuple(phrase.split()) for phrase in listed.split(",")]
        self._words = {phrase[0] for phrase in phrases if len(phrase) == 1}
        self._pairs = {phrase for phrase in phrases if len(phrase) == 2}

    def occur_in(self, words: list[str]) -> bool:
        return not (self._words.isdisjoint(words) and self._pairs.isdisjoint(pairwise(words)))

    def open(self, words: list[str]) -> bool:
        return words[0] in self._words or tuple(words[:2]) in self._pairs


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_PAGE_PARTS = _Phrases("""
getty, via ap, buy photo, column by, ap photo, file photo, photo by, photograph by, photo courtesy,
photo credit, image credit, image caption, media caption, image copyright, hide caption,
toggle caption, enlarge this, pictured, this photo, this image, this undated, this picture,
from left, is shown, seen here, shown here, click here, click to, sign up, subscribe, newsletter,
newsletters, rights reserved, http, https, www, read more, see also, continue reading,
continues below, continued below, story continues, advertisement, reporting by, editing by,
writing by, this report, this article, this story, this post, this page, this site, this website,
this video, this material, this content, this blog, follow us, share this, javascript, browser does,
privacy policy, uses cookies, use cookies, autoplay, embed, stay with, check back, stay tuned,
developing story, scroll down, video below, video above, story highlights, be reached, staff writer,
wayback machine, web crawl, crawl data, crawls, alexa internet, internet archive, archive team,
try again, full story, please, tweet with, main content, originally appeared, originally published,
related articles, editor's note, pic twitter, has details, your browser, uploaded by,
anyone with, crime stoppers, crimestoppers
""")
# Signs, addresses, "(left)", ", right," and "/AP". The first character lets the search skip ahead.
_PAGE_MARK = re.compile(
    r"[©|►▶•×@(\[,/](?:(?<=[©|►▶•×])|(?<=@)\w+\.\w"
    r"|(?<=[(\[]) ?(?:[LRC]|[Ll]eft|[Rr]ight|[Cc]enter|[Pp]hotos?\b[^)]*) ?[)\]]"
    r"|(?<=,) (?:left|right|center|centre|above),"
    r"|(?<=/)(?:AP|AFP|EPA|Reuters|REUTERS)\b|(?<=REUTERS/))"
)
_PAGE_OPENING = re.compile(
    r"(?:[A-Z][\w.'-]+ ){1,2}[A-Z][\w'-]+ ?/ ?(?:For|The|[A-Z]{2,})\b"
    r"|(?:[A-Z][\w.'-]+ ){1,3}[A-Z][\w'-]+, [^,]{2,50}, (?:in [A-Z]|at a |with h|during |outside )"
    r"|[A-Z][a-z]{2,8}\.? (?:\d\d?: |\d{4} - )"
    r"|By [A-Z]\w+ [A-Z]\w+(?:$| [A-Z]|,? (?:and|of|for) )|(?i:file -|related:|more:|watch:|read:"
    r"|photos?:|video:|note:|correction:|source:|topics:"
    r"|copyright |follow |contact |posted |watch )"
)
_POSING = _Phrases("""
speaks, poses, pose for, arrives, attends, walks, stands, sits, looks on, listens, gestures, waves,
talks, smiles, reacts, appears in, holds a, is seen, are seen, is escorted, is led, gather, leaves,
performs, delivers, addresses, answers questions, testifies, shakes hands, investigate the, work at,
stand outside
""")
_FULL_DATE = re.compile(r"[a-z]\.? \d\d?, [12]\d{3}")
_ENDS_WITH_FULL_DATE = re.compile(r"day, [A-Za-z]+\.? \d\d?, [12]\d{3}\.$")
_WRITER = _set("i i'm i've i'll i'd me my let's here's")
_EVERYONE = _set("we we're we've we'll we'd our you you're you've you'll you'd your")
_SINGULAR = _set("he she his her him he's she's he'd she'd he'll she'll")
_PLURAL = _set("they their them they're they've they'd they'll")
_POINTERS = _set("""
it it's its this that that's these those such both neither either another others other each here
none
""")
_EMPTY_IT = re.compile(
    r"it(?: is|'s| was|wasn't| remains| remained)(?: still| not| immediately| yet)* "
    r"(?:clear|unclear|known|unknown)|(?:this|that) (?:week|year|month|morning|summer|fall)"
)
_CONNECTIVES = _Phrases("""
but, and, yet, still, also, so, or, nor, instead, then, nevertheless, nonetheless, moreover, plus,
furthermore, indeed, thus, therefore, likewise, similarly, otherwise, besides, rather, finally,
because, which, even so, in fact, in addition, additionally, for example, for instance, by contrast,
in contrast, after all, of course, in response, in turn, afterward, afterwards, later, in other,
at that, since then, until then, by then, after that, before that, second, third, well, yes, no,
among them, among those, as such, regardless, either way, again, meanwhile, separately, now,
earlier on, soon after, shortly after, moments later, minutes later, hours later, days later,
eventually, next
""")
_INTRODUCERS = _set("""
in on at as after before during by for from with when while if since although though despite asked
according last earlier now today once speaking over through under about
""")
_PERSONS = _set("""
man woman boy girl child baby teen teenager son daughter wife husband victim suspect gunman judge
person friend student chief official couple toddler infant mom dad star king queen pope nominee
candidate employee coach deputy attorney executive veteran native guard nurse host old
""")
_PERSON_ENDINGS = ("er", "or", "ist", "man", "ent", "ian", "ant", "'s")
_GROUPS = _set("police people men women children and couple family team group crew staff jury who")
_NO_NAMES = _set("""
police officials authorities investigators prosecutors deputies officers witnesses neighbors
doctors detectives friends monday tuesday wednesday thursday friday saturday sunday
""")
_SPEECH = _set("said says wrote told added tweeted asked stated explained continued read reads")
_VERBS = _set("""
is was are were has have had will would could can may did does said says came comes took made went
began follows marks means shows found left also who which
""")
_RELATIVE = _set("new latest two three other first second third fourth latter former same news")
_REFERRING = _set("comments remarks latter aforementioned")
_PREPOSITIONS = _set("in on at over during under with for to from of as despite given following")
_POINTING = _Phrases("""
reads that, of these, in these, of those, inside that, at that, in that, of that, from that,
during that, to that, for that, on that, with that, the latter, the other, of them
""")
_ONE_OF_A_KIND = _set("""
government police president pope dollar euro yen yuan pound economy world army military earth sun
""")
_MARKS = string.punctuation.replace("'", "").encode()
_NOT_WORDS = bytes.maketrans(_MARKS, b" " * len(_MARKS))
_RUN_TOGETHER = re.compile(r" MORE\b|[a-z]{3}[A-Z]{3}|\b[A-Z]{2,}(?: [A-Z',]{2,}){3}")
_NO_MAIN_VERB = re.compile(r"(?:[A-Z][\w.'-]+ ){1,2}[A-Z][\w'-]+, who [^,—–]+$")
# A quotation or a page's timestamp, run into the sentence. One first character makes it quick.
_GLUED = re.compile(
    r"[.:](?:(?<=[a-z]{2}\.)[\"“][A-Z]"
    r"|(?<=\d:)\d\d ?(?:[AP]M|[ap]\.?m\.?) [A-Z]{1,2}T:? [A-Z][a-z]*"
    r"(?<!day) |(?<=ated:) |(?<=Posted:) )"
)
_INNER_CAPITAL = re.compile(r"[a-z,] [A-Z]")
_POINTING_SUBJECT = re.compile(r", (?:that|these|those) (?!is |was )\w+ (?:is|was|are|were) ")
_MOST_WORDS = 70


def english_flaws(text: str, narration: str) -> Iterator[Flaw]:
    """`narration` is the text with its quotations emptied."""
    spaced = _without_punctuation(narration)
    cased, words = spaced.split(), spaced.lower().split()
    if not words or (2 * len(narration) < len(text) and not _names_speaker(words)):
        yield Flaw.SPEAKERLESS
    if not words:
        return
    if _is_page_part(text, words):
        yield Flaw.BOILERPLATE
    if _is_fragment(text, cased):
        yield Flaw.FRAGMENT
    if _is_chatter(narration, cased, words):
        yield Flaw.CHATTER
    elif not _EVERYONE.isdisjoint(words):
        yield Flaw.INFORMAL
    if _points_back(narration, cased, words):
        yield Flaw.ORPHAN
    if _opens_with_connective(narration, words):
        yield Flaw.CONNECTIVE
    if _presumes(cased, words):
        yield Flaw.PRESUMING


def _without_punctuation(text: str) -> str:
    """Bytes are translated many times as fast as a string that is not ASCII."""
    if not text.isascii():
        for mark in "“”—–‘":
            text = text.replace(mark, " ")
        text = text.replace("’", "'")
    return text.encode(errors="replace").translate(_NOT_WORDS).decode()


def _names_speaker(words: list[str]) -> bool:
    return len(words) > 3 or (len(words) > 1 and not _SPEECH.isdisjoint(words))


def _is_page_part(text: str, words: list[str]) -> bool:
    return (
        _PAGE_PARTS.occur_in(words)
        or (words[-1] == "reports" and len(words) < 7)
        or _PAGE_OPENING.match(text) is not None
        or _PAGE_MARK.search(text) is not None
        or (text[-2:-1].isdigit() and _ENDS_WITH_FULL_DATE.search(text[-26:]) is not None)
        or (_POSING.occur_in(words) and _is_caption(text, words))
    )


def _is_caption(text: str, words: list[str]) -> bool:
    """Someone doing something in the present tense, at a stated time."""
    return "said" not in words and (_FULL_DATE.search(text) is not None or "during" in words)


def _is_fragment(text: str, cased: list[str]) -> bool:
    return (
        (text[0].islower() and _INNER_CAPITAL.search(text) is not None and not text[1].isupper())
        or text[0] in ",.;:)]”"
        or (", who " in text and _NO_MAIN_VERB.match(text) is not None)
        or _GLUED.search(text) is not None
        or " " not in text
        or len(cased) > _MOST_WORDS
        or (len(cased) > 5 and sum(map(str.istitle, cased)) > 0.85 * len(cased))
        or (
            max(map(len, filter(str.isupper, cased)), default=0) > 1
            and not text.isupper()
            and _RUN_TOGETHER.search(text) is not None
        )
    )


def _is_chatter(narration: str, cased: list[str], words: list[str]) -> bool:
    if words[0] in _EVERYONE or (narration.endswith("!") and len(words) < 12):
        return True
    if _WRITER.isdisjoint(words):
        return False
    # Neither "World War I" nor "I-95" is a person.
    return any(
        word in _WRITER
        and not (word == "i" and index > 1 and cased[index - 1].istitle())
        and not (word == "i" and "".join(words[index + 1 : index + 2]).isdigit())
        for index, word in enumerate(words)
    )


def _points_back(narration: str, cased: list[str], words: list[str]) -> bool:
    if words[0] in _POINTERS and not _EMPTY_IT.match(" ".join(words[:7])):
        return True
    if words[0] in _PREPOSITIONS and words[1:2] in (["that"], ["these"], ["those"], ["such"]):
        return True
    if ", th" in narration and _POINTING_SUBJECT.search(narration):
        return True
    if words[-1] in _SPEECH and words[-2:-1] in (["he"], ["she"], ["they"], ["it"]):
        return True
    return any(
        _lacks_referent(narration, cased, words, min(map(words.index, used)))
        for pronouns in (_SINGULAR, _PLURAL)
        if (used := pronouns.intersection(words))
    )


def _lacks_referent(narration: str, cased: list[str], words: list[str], place: int) -> bool:
    pronoun, introduced = words[place], words[0] in _INTRODUCERS
    if pronoun in ("his", "her", "their") and introduced and place < 4:
        # "In his speech, Obama said" looks ahead.
        subject = narration.partition(", ")[2].split(" ", 1)[0].lower()
        return subject in _SINGULAR or subject in _PLURAL
    if introduced and place < 7 and f", {pronoun} " in narration:
        return True
    if pronoun == "him" and not narration[1:].islower():
        return not _has_two_parties(cased[:place])
    if pronoun in _PLURAL:
        return not any(word in _GROUPS or word.endswith("s") for word in words[:place] if word[2:])
    uncased = narration[1:].islower() and words[0] != "the"
    return not any(map(_may_be_person, cased[:place])) and not (uncased and place > 4)


def _has_two_parties(cased: list[str]) -> bool:
    """The subject is never "him", so someone else must come before, or a longer clause."""
    persons = [_may_be_person(word) for word in cased if word != "of"]
    runs = sum(person and not last for last, person in pairwise([False, *persons]))
    return runs > 1 or (runs == 1 and len(cased) > 8)


def _may_be_person(word: str) -> bool:
    lower = word.lower()
    if lower in STOPWORDS or lower in _NO_NAMES or lower in _INTRODUCERS:
        return False
    return word[0].isupper() or lower in _PERSONS or lower.endswith(_PERSON_ENDINGS)


def _opens_with_connective(narration: str, words: list[str]) -> bool:
    if narration[0] == '"':
        return False
    if words[0] in ("soon", "shortly") and not narration.partition(" after")[2].startswith(","):
        return False
    if words[0] in ("no", "second", "third", "well", "next") or words[:2] == ["so", "far"]:
        return narration[len(words[0]) :].startswith(",")
    return (
        _CONNECTIVES.open(words)
        or narration.startswith(
            (
                "At the time,",
                "For their part",
                "For his part",
                "For her part",
                "At the same time",
                "On the other hand",
            )
        )
        or (words[0] in ("though", "although") and "," not in narration)
        or "however" in words[:9]
        or ", though," in narration
    )


def _presumes(cased: list[str], words: list[str]) -> bool:
    """Whether it has an early "also", or a subject such as "the man" with nothing to place it."""
    if "also" in words[:6] or not _REFERRING.isdisjoint(words[:8]) or _POINTING.occur_in(words):
        return True
    if len(words) < 4 or words[0] != "the" or cased[1][0].isupper() or words[1] in _ONE_OF_A_KIND:
        return False
    if words[2:4] == ["year", "old"]:
        return any(map(_is_verb, words[4:5]))
    return _is_verb(words[2]) or (words[1] in _RELATIVE and _is_verb(words[3]))


def _is_verb(word: str) -> bool:
    return word in _VERBS or word.endswith("ed")
