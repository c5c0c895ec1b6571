"""List the words that SQLite's Porter stemmer takes for one and that ours keeps apart.

Archives are indexed by this list: after running this, add a migration that rebuilds the search.

Usage: python training/names/list_search_homonyms.py
"""

import re
import sqlite3
from collections import defaultdict
from pathlib import Path

from newsloom.text import lexicon as word_classes
from newsloom.text.names.lexicon import lexicon
from newsloom.text.tokens import stem

_HEADER = """\
# One word a line, with its forms. Porter's stemmer confuses each with another line's.
# Archives are indexed by this list, so a change needs a migration that rebuilds the search.
# Written by training/names/list_search_homonyms.py.
"""


def main() -> None:
    words = sorted(word for word in lexicon("en").lowercase if word.isascii() and word.isalpha())
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE words USING fts5 (word, tokenize='porter unicode61')")
    db.execute("CREATE VIRTUAL TABLE stems USING fts5vocab (words, instance)")
    db.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(words))
    classes = defaultdict(lambda: defaultdict(list))
    for porter, row in db.execute("SELECT term, doc FROM stems"):
        # Snowball leaves the plural of an acronym without a vowel, such as "dvds".
        word = words[row]
        classes[porter][stem(re.sub("^([^aeiouy]+)s$", r"\1", word))].append(word)
    lines = sorted(
        " ".join(forms)
        for groups in classes.values()
        if len(groups) > 1
        for forms in groups.values()
        if word_classes.word_set("stopwords").isdisjoint(forms)
    )
    path = Path(word_classes.__file__).with_name("search_homonyms.txt")
    path.write_text(_HEADER + "\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
