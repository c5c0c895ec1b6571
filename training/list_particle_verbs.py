"""List the words after which "over" is a particle or a preposition, and not "more than".

    python training/list_particle_verbs.py DATA

Such a word is often followed by "over the" and seldom by "more than" and a figure.
"""

import argparse
import json
import lzma
import re
import textwrap
from collections import Counter
from pathlib import Path

from newsloom.text import lexicon
from newsloom.text.tokens import stem

_FILES = ("streams/reuters", "streams/outlets", "timelines/entities_articles")
# "Over the weekend" may follow any word.
_TIME = r"(?:past|last|next|weekend|years?|summer|coming|course|same|first|long|previous|period)"
_OBJECT = re.compile(rf" ([a-z]+) over (?:the|its|his|their|a|an) (?!{_TIME}\b)")
_FIGURE = re.compile(r" ([a-z]+) (?:(?:of|worth) )?(?:more than|at least|nearly|above) [$£€0-9]")
_HEADER = """\
# Stems after which "over" does not mean "more than". Written by training/list_particle_verbs.py.
"""


def main(data: Path) -> None:
    objects, figures = Counter(), Counter()
    for name in _FILES:
        with lzma.open(data / f"{name}.jsonl.xz") as lines:
            for row in map(json.loads, lines):
                objects.update(map(stem, _OBJECT.findall(row["text"])))
                figures.update(map(stem, _FIGURE.findall(row["text"])))
    likely = {word for word, count in objects.items() if count >= 12 + 8 * figures[word]}
    stems = sorted(likely - set(map(stem, lexicon.word_set("stopwords"))))
    path = Path(lexicon.__file__).with_name("before_over.txt")
    path.write_text(_HEADER + textwrap.fill(" ".join(stems), 100) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
