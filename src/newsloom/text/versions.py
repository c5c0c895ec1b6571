"""Compare two texts that may be versions of one article."""

from collections.abc import Callable, Sequence, Set
from difflib import SequenceMatcher
from itertools import pairwise, takewhile

from newsloom.models import Article
from newsloom.text.elements import extract_elements
from newsloom.text.headlines import clean_headline
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.meaning.concepts import meanings
from newsloom.text.notices import kind_of_sentence, kind_of_text
from newsloom.text.page import Role, read_pages
from newsloom.text.quantities import counted_thing, find_quantities
from newsloom.text.regexes import lazy_regex
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import count_words, fold, squeeze, stem, terms, words

_COMPARED_CHARS = 20_000
_LONGEST_TEASER_WORDS = 200
_LONGEST_TEASER_SHARE = 2 / 3
# The least share of a teaser's words that its article has.
_SUPPORT = 0.25
_NEARLY_VERBATIM = 0.8
_NEGATED_WORDS = 4
_SHORTEST_OPENING_WORDS = 8
_SHORTEST_APPEAL_WORDS = 3
_LONGEST_CAPTION_WORDS = 80
_LAST_WORD = lazy_regex(r"[A-Za-z0-9]{0,30}\Z")


def headline_words(title: str) -> list[str]:
    """Without labels such as UPDATE 2, the site's name or punctuation."""
    return words(clean_headline(title))


def same_headline(first: str, second: str) -> bool:
    """Equal, or one is the other with a few words before or after it."""
    shorter, longer = sorted((f" {' '.join(headline_words(t))} " for t in (first, second)), key=len)
    return bool(shorter.strip()) and shorter in longer and 3 * len(shorter) > len(longer)


def shared_terms(first: str, second: str) -> float:
    """The share of the shorter text's meaningful words that the other has."""
    return _containment(*(set(terms(text[:_COMPARED_CHARS])) for text in (first, second)))


def shared_phrases(first: str, second: str) -> float:
    """The same for pairs of neighbouring words."""
    return _containment(*(set(pairwise(words(text[:_COMPARED_CHARS]))) for text in (first, second)))


def other_figures(first: str, second: str) -> bool:
    """Whether both give several figures, and most of them differ."""
    one, other = (
        {each.value for each in find_quantities(text[:_COMPARED_CHARS])} for text in (first, second)
    )
    return 2 * len(one & other) < min(len(one), len(other)) > 1


def is_teaser(text: str, full: Article, *, later: bool, is_doubted: Callable[[str], bool]) -> bool:
    """Whether a text, in whatever words, is shorter than the article and tells nothing new.

    What it adds only to send the reader on ("Subscribe to read the rest") is left aside.
    `is_doubted` says whether a text makes a claim that the article does not bear out.
    """
    whole = f"{full.title}\n{full.text[:_COMPARED_CHARS]}"
    length, full_length = count_words(text), count_words(full.text)
    if length >= full_length + _LONGEST_TEASER_WORDS:
        return False
    opening, rest = _opening_and_rest(text[:_COMPARED_CHARS], full.text[:_COMPARED_CHARS])
    if opening and _is_appeal(rest, whole):
        return len(words(opening)) < len(words(full.text))
    told, cut_short = _own_words(text[:_COMPARED_CHARS], whole)
    if told is None:
        return False
    own, theirs = words(told), words(full.text[:_COMPARED_CHARS])
    length = count_words(told)
    if not own or length >= full_length:
        return False
    short = length <= _LONGEST_TEASER_SHARE * full_length
    if own[:-1] == theirs[: len(own) - 1] and theirs[len(own) - 1 :]:
        # The last word may be cut. A later version that only drops its last lines is no teaser.
        last = theirs[len(own) - 1]
        if last.startswith(own[-1]):
            return short or cut_short or not later
    if not short or kind_of_text(rest) == "withdrawal":
        return False
    if not opening and _is_caption(text, full.title):
        return True
    if _tells_otherwise(told, whole):
        return False
    if later and _is_edited(own, theirs):
        return False
    if length > _LONGEST_TEASER_WORDS:
        return shared_phrases(told, whole) >= _NEARLY_VERBATIM
    return _support(told, whole) >= _SUPPORT and not is_doubted(told)


def _opening_and_rest(text: str, full_text: str) -> tuple[str, str]:
    """What a text shares word for word with the article's start, if that is much, and the rest.

    A paywall cuts anywhere, so the two need not be separate sentences.
    """
    text = squeeze(text)
    pairs = zip(fold(text), fold(squeeze(full_text)), strict=False)
    opening = text[: len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))]
    following = text[len(opening) : len(opening) + 1]
    if following.isascii() and following.isalnum():
        opening = _LAST_WORD.sub("", opening)
    if count_words(opening) < _SHORTEST_OPENING_WORDS:
        return "", text
    return opening, text[len(opening) :].lstrip(" .…")


def _is_appeal(text: str, whole: str) -> bool:
    """Whether it is a notice, with any prices and questions, that never returns to the story."""
    if count_words(text) < _SHORTEST_APPEAL_WORDS or kind_of_text(text, about=whole) != "notice":
        return False
    sentences = (text[start:end] for start, end in sentence_spans(text))
    return all(
        (kind := kind_of_text(each)) == "notice"
        or (place and kind == "news" and (find_quantities(each) or each.endswith(("?", "？"))))
        for place, each in enumerate(sentences)
    )


def _is_caption(text: str, title: str) -> bool:
    """A picture's caption is often all that a scraper finds outside a paywall."""
    if count_words(text) > _LONGEST_CAPTION_WORDS:
        return False
    roles = {each.role for each in read_pages([Article(text, title=title)])[0].sentences}
    return Role.CAPTION in roles and Role.BODY not in roles


def _own_words(text: str, whole: str) -> tuple[str | None, bool]:
    """The text less its notices (None if it takes something back), and whether it breaks off."""
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    known = " ".join(words(whole))
    kept = []
    for sentence in sentences:
        kind = kind_of_sentence(sentence)
        if kind == "news" or " ".join(words(sentence)[:-1]) in known:
            kept.append(sentence)
        elif kind == "withdrawal":
            return None, False
    told = " ".join(kept)
    ended = told.rstrip("\"'”’)） ").endswith(tuple(".!?。！？")) and not told.endswith("...")
    return told, len(kept) < len(sentences) or not ended


def _tells_otherwise(text: str, whole: str) -> bool:
    return _has_other_figure(text, whole) or _denies(text, whole) or _names_a_stranger(text, whole)


def is_claim(doubted: str) -> bool:
    """Names and figures are weighed apart, with more room for a teaser's own way of giving them."""
    return not doubted.istitle() and not doubted.isupper() and not find_quantities(doubted)


def brings_a_new_word(text: str, full: Article) -> bool:
    """Whether the article has neither some word of the text nor another of its meaning."""
    known = set(terms(f"{full.title}\n{full.text[:_COMPARED_CHARS]}"))
    meant = frozenset().union(*map(meanings, known))
    return any(meant.isdisjoint(meanings(term)) for term in set(terms(text)) - known)


def _has_other_figure(text: str, whole: str) -> bool:
    """Each figure is held against those for the same thing, or else against all."""
    theirs = [(each, counted_thing(whole, each)) for each in find_quantities(whole)]
    for figure in find_quantities(text):
        thing = counted_thing(text, figure)
        rivals = [each for each, counted in theirs if thing and counted == thing]
        rivals = rivals or [each for each, _ in theirs]
        agreed = any(figure.allows(each.value) or each.equals(figure.value) for each in rivals)
        if not agreed and figure.bound != "several" and figure.kind != "ordinal":
            return True
    return False


def _denies(text: str, whole: str) -> bool:
    """Whether it negates something that the article negates nowhere."""
    own, theirs = words(text), words(whole)
    denied_there = {
        term
        for at in _negations(theirs)
        for term in terms(" ".join(theirs[max(at - _NEGATED_WORDS, 0) : at + 2 * _NEGATED_WORDS]))
    }
    scopes = (terms(" ".join(own[at + 1 : at + 1 + _NEGATED_WORDS])) for at in _negations(own))
    return any(denied_there.isdisjoint(scope) for scope in scopes if scope or not denied_there)


def _negations(tokens: Sequence[str]) -> list[int]:
    negations = word_set("negations.plain") | word_set("negations.implied")
    return [at for at, token in enumerate(tokens) if token in negations]


def _names_a_stranger(text: str, whole: str) -> bool:
    folded = fold(whole)
    persons = extract_elements("", text).persons
    return any(not any(part in folded for part in words(name)) for name in persons)


def _is_edited(own: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether it is the article's opening word for word, but with a word exchanged."""
    matcher = SequenceMatcher(None, own, theirs[: 2 * len(own)], autojunk=False)
    if sum(block.size for block in matcher.get_matching_blocks()) < _NEARLY_VERBATIM * len(own):
        return False
    return any(
        action == "replace"
        and set(terms(" ".join(own[start:end]))) - set(map(stem, theirs[since:until]))
        for action, start, end, since, until in matcher.get_opcodes()
    )


def _support(text: str, whole: str) -> float:
    """Chinese shortens and recuts its words, so their characters count as well."""
    own, theirs = set(terms(text)), set(terms(whole))
    characters = set("".join(theirs))
    found = (
        term in theirs or (has_han(term) and len(characters & set(term)) / len(term) / 2)
        for term in own
    )
    return sum(found) / max(len(own), 1)


def _containment(first: Set[object], second: Set[object]) -> float:
    return len(first & second) / max(min(len(first), len(second)), 1)
