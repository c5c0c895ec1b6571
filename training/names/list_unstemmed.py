"""List the names that the stemmer would confuse with another word.

It reads the word statistics that `count_words.py` counted, so run that first.

Usage: python training/names/list_unstemmed.py
"""

import textwrap
from collections import defaultdict
from pathlib import Path

from newsloom.text import lexicon as word_classes
from newsloom.text.names.lexicon import lexicon
from newsloom.text.tokens import snowball_stem

_HEADER = """\
# Names whose ending is no suffix: cut, each would meet another word of the news.
# Written by training/names/list_unstemmed.py.
"""


def main() -> None:
    lowercase = lexicon("en").lowercase
    sharing = defaultdict(set)
    for word in filter(str.isalpha, lowercase):
        sharing[snowball_stem(word)].add(word)
    names = sorted(
        word
        for stem, words in sharing.items()
        for word in words
        if lowercase[word] == 0 and word != stem and word[-1] != "s" and word.isascii()
        if words - {word, word + "s"}
    )
    path = Path(word_classes.__file__).with_name("unstemmed.txt")
    path.write_text(_HEADER + textwrap.fill(" ".join(names), 100) + "\n", "utf-8")


if __name__ == "__main__":
    main()
