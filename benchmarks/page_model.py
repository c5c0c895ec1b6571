"""Score the page model on outlets that it never saw, and time it.

Usage: python benchmarks/page_model.py DATA [--part test|dev]
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from newsloom.models import Article
from newsloom.text.page import Page, Role, Sentence, read_pages, read_sentences
from newsloom.text.page.layout import collect_pieces

sys.path.append(str(Path(__file__).parents[1] / "training"))

from page.corpus import read_corpus
from page.labelled import CODES, KIND_CODES, Labelled, piece_classes, read_labels

_TIMED_ONE_IN = 5


def share(flags: np.ndarray) -> str:
    return f"{flags.mean():.3f} of {len(flags)}" if len(flags) else "none"


def report(name: str, sentences: list[Sentence], codes: np.ndarray) -> None:
    kept = np.array([sentence.role is Role.BODY for sentence in sentences])
    alone = np.array([sentence.stands_alone for sentence in sentences])
    usable = np.array([sentence.alone + sentence.needs_subject >= 0.7 for sentence in sentences])
    is_body, is_usable = np.isin(codes, list("aspu")), np.isin(codes, list("as"))
    print(f"  {name}")
    print(f"    furniture and captions caught {share(~kept[np.isin(codes, list('cf'))])}")
    print(f"    all but body caught {share(~kept[~is_body])}; body lost {share(~kept[is_body])}")
    print(f"    quotable body lost {share(~kept[np.isin(codes, list('asp'))])}")
    print(f"    alone: precision {share(codes[alone] == 'a')}, recall {share(alone[codes == 'a'])}")
    print(f"    usable: precision {share(is_usable[usable])}, recall {share(usable[is_usable])}")


def score(labelled: list[Labelled], articles: list[Article]) -> None:
    pieces, pages = collect_pieces(articles), read_pages(articles)
    judged = [piece for page in pages for piece in (page.headline, *page.sentences) if piece]
    classes = piece_classes(pieces, labelled)
    codes = np.array(list(CODES))[classes]
    text = np.flatnonzero((classes >= 0) & ~pieces.headline)
    report("in the page", [judged[at] for at in text], codes[text])
    report("as lone sentences", read_sentences([pieces.texts[at] for at in text]), codes[text])
    titles = np.flatnonzero((classes >= 0) & pieces.headline)
    alone = np.array([judged[at].stands_alone for at in titles])
    right = codes[titles] == "a"
    print(f"  headlines alone: precision {share(right[alone])}, recall {share(alone[right])}")
    score_kinds(labelled, pages)


def score_kinds(labelled: list[Labelled], pages: list[Page]) -> None:
    kinds = Counter(
        f"{KIND_CODES[label.kind]} as {page.kind}"
        for label, page in zip(labelled, pages, strict=True)
        if label.kind in KIND_CODES
    )
    print("  kinds:", ", ".join(f"{pair} {count}" for pair, count in sorted(kinds.items())))


def time_reading(name: str, articles: list[Article]) -> None:
    read_pages(articles)
    started = time.process_time()
    count = sum(len(page.sentences) for page in read_pages(articles))
    rate = count / (time.process_time() - started)
    started = time.process_time()
    for article in articles[:500]:
        read_pages([article], depth=300)
    call = (time.process_time() - started) / len(articles[:500])
    print(f"{name}: {rate:,.0f} sentences a CPU second; {1000 * call:.1f} ms a small call")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("test", "dev"), default="test")
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.data)
    for lang in ("en", "zh"):
        print(lang)
        labelled = read_labels(f"{arguments.part}.{lang}*.txt")
        score(labelled, [corpus[page.key] for page in labelled])
        print("  among articles chosen for seeming unlike reports, and a few others")
        labelled = read_labels(f"kinds.{lang}.txt")
        score_kinds(labelled, read_pages(corpus[page.key] for page in labelled))
    for stream in ("outlets", "dtels"):
        articles = [article for key, article in corpus.items() if key.startswith(stream)]
        time_reading(stream, articles[::_TIMED_ONE_IN])


if __name__ == "__main__":
    main()
