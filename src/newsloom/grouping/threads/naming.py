"""Title the threads of one storyline, each by what sets it apart from the others."""

from collections.abc import Sequence

from newsloom.grouping.titles.naming import Untitled, or_headlines

MOST_ARTICLES = 32


def thread_titles(threads: Sequence[Untitled], storyline_title: str) -> list[str]:
    return or_headlines([None] * len(threads), threads)
