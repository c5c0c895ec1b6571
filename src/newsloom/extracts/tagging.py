"""Chinese parts of speech, in jieba's tags: "n" is a noun, "nr" a name, "v" a verb."""


def tagged(text: str) -> list[tuple[str, str]]:
    import rjieba

    # Half an emoji, which JSON can carry, is not valid for the tagger.
    pairs: list[tuple[str, str]] = rjieba.tag(text.encode(errors="replace").decode())
    return pairs


def tags(text: str) -> list[str]:
    return [tag for _, tag in tagged(text)]
