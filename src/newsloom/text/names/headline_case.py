"""Tell Title Case and ALL CAPITALS from text whose capitals mark names."""

from newsloom.text.lexicon import word_set
from newsloom.text.names.lexicon import lexicon

_LONGEST_HEADLINE = 220
_SMALL_WORDS = word_set("names.lower_in_titles")


def is_headline_case(line: str) -> bool:
    if len(line) > _LONGEST_HEADLINE:
        return line.isupper()
    if line.rstrip().endswith(".") and not line.isupper():
        return False
    words = line.split()[1:]
    lowered = 0
    for word in words:
        if word.islower() and word.isalpha() and word not in _SMALL_WORDS:
            lowered += 1
            if lowered * 8 > len(words):
                return False
    usage = lexicon("en").lowercase
    return any(word[0].isupper() and usage.get(word.lower(), 0) >= 7 for word in words)
