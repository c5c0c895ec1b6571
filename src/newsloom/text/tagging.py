"""Chinese dictionary words and their parts of speech.

The tags are jieba's: "n" is a noun, "nr" a person, "ns" a place, "v" a verb. Joined, the words are
as long as the text. With `guess` off, no word is made up that the dictionary lacks: guessed words
differ from one sentence to the next.
"""

TaggedWord = tuple[str, str]


def segment(text: str, *, guess: bool = True) -> list[str]:
    """The words, with punctuation and spaces among them."""
    import rjieba

    words: list[str] = rjieba.cut(_encodable(text), guess)
    return words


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
