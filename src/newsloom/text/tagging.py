"""Chinese dictionary words and their parts of speech.

The tags are jieba's: "n" is a noun, "nr" a person, "ns" a place, "v" a verb. Joined, the words are
as long as the text. With `guess` off, no word is made up that the dictionary lacks: guessed words
differ from one sentence to the next.
"""

from itertools import accumulate

TaggedWord = tuple[str, str]


def segment(text: str, *, guess: bool = True) -> list[str]:
    """The words, with punctuation and spaces among them."""
    import rjieba

    words: list[str] = rjieba.cut(_encodable(text), guess)
    return words


def straddles_words(text: str, run: str) -> bool:
    """Whether the text has these characters only where one word ends and the next begins.

    上海银楼 has 海银 so. A run inside one word, or at its start, may well be a name.
    """
    if run not in text:
        return False
    edges = {0, *accumulate(map(len, segment(text, guess=False)))}
    return all(
        start not in edges and not edges.isdisjoint(range(start + 1, start + len(run)))
        for start in range(len(text))
        if text.startswith(run, start)
    )


def tagged(text: str, *, guess: bool = True) -> list[TaggedWord]:
    """Each word with its tag."""
    import rjieba

    pairs: list[TaggedWord] = rjieba.tag(_encodable(text), guess)
    return pairs


def tags(text: str) -> list[str]:
    """Each word's tag."""
    return [tag for _, tag in tagged(text)]


def _encodable(text: str) -> str:
    """Half an emoji, which JSON can carry, is not valid for the segmenter."""
    return text.encode(errors="replace").decode()
