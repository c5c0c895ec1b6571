"""What a person or a body says in an article, itself or through a spokesperson."""

from collections.abc import Collection, Iterator

from newsloom.text.document import Document
from newsloom.text.lexicon import any_of
from newsloom.text.names.keys import spelling_key
from newsloom.text.regexes import lazy_regex
from newsloom.text.sentences import Span
from newsloom.text.tokens import count_words, fold

_SPOKESPERSON = lazy_regex(rf"(?:['’]s)? {{0,2}}{any_of('firms.spokespeople')} ?")
_FEWEST_WORDS = 5


def said_by(document: Document, keys: Collection[str]) -> Iterator[Span]:
    """Each statement as the whole sentences that hold it. `keys` are the speaker's spellings'."""
    text = document.text
    titles = [
        title.span()
        for name in document.names
        if spelling_key(text[name.start : name.end]) in keys
        and (title := _SPOKESPERSON.match(fold(text[: name.end + 20]), name.end))
    ]
    ends = {end for _, end in titles}
    speakers = {spelling_key(text[n.start : n.end]) for n in document.names if n.start in ends}
    speakers.update(keys)
    for said in document.attributions:
        by_title = said.source and any(start < said.source[1] <= end for start, end in titles)
        if not (by_title or spelling_key(said.speaker or "") in speakers):
            continue
        if sum(count_words(text[start:end]) for start, end in said.content) >= _FEWEST_WORDS:
            first, last = min(said.cue, said.content[0])[0], max(said.cue, said.content[-1])[1]
            held = [each for each in document.sentences if each.start < last and first < each.end]
            yield held[0].start, held[-1].end
