"""Find in a headline the names that its text has. The tagger reads headlines least well."""

from collections.abc import Iterator

from newsloom.text.names.keys import spelling_key
from newsloom.text.names.reading import Reading, Referent
from newsloom.text.names.short_forms import contracts, short_forms
from newsloom.text.regexes import lazy_regex

_CAPITALS = lazy_regex(r"\b[A-Z][A-Z&]{1,4}\b")


def find_in_title(reading: Reading, referents: dict[str, Referent]) -> None:
    """Add the mentions that it missed, cut short, or ran into the next word."""
    title = reading.opening[: reading.title_end]
    capitals = _CAPITALS.findall(title)
    for referent in list(referents.values()):
        if not referent.spans or referent.spans[0][0] < len(title):
            continue
        for written in _spellings(referent, capitals):
            if written not in title:
                continue
            start = title.index(written)
            end = start + len(written)
            is_inside_a_word = title[end : end + 1].isalpha() or title[start - 1 : start].isalpha()
            if (written.isascii() and is_inside_a_word) or not _free(
                reading, referents, start, end
            ):
                continue
            key = spelling_key(written)
            found = referents.setdefault(key, Referent(written, referent.kind, key))
            found.spans.insert(0, (start, end))
            break


def _spellings(referent: Referent, capitals: list[str]) -> Iterator[str]:
    yield referent.name
    for form in short_forms(referent.name, referent.kind):
        if form.shape != "given":
            yield form.written
    if referent.kind == "organization":
        for word in capitals:
            if word[0] == referent.name[0] and contracts(word, referent.name):
                yield word


def _free(reading: Reading, referents: dict[str, Referent], start: int, end: int) -> bool:
    """Drop what was tagged there, if it is a piece of this name or a blend that the text lacks."""
    held = [
        (each, span)
        for each in referents.values()
        for span in each.spans
        if start < span[1] and span[0] < end
    ]
    for each, (first, last) in held:
        is_piece = start <= first and last <= end
        if (first, last) == (start, end) or not (is_piece or _is_blend(reading, each)):
            return False
    for each, span in held:
        each.spans.remove(span)
        if not each.spans:
            del referents[each.key]
    return True


def _is_blend(reading: Reading, referent: Referent) -> bool:
    """Such as "Acme Europe" in "Acme Europe sales fall", over a text that goes on without it."""
    return (
        len(referent.spans) == 1
        and referent.kind != "person"
        and " " in referent.name
        and len(reading.rest) > 0
        and referent.name not in reading.source
    )
