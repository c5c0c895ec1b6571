"""Whether some articles bear a title out, which is far cheaper to tell than to title them."""

from collections.abc import Sequence

from newsloom.models import Article
from newsloom.text.headlines import clean_headline
from newsloom.text.language import HAN
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

READ_CHARS = 600
_PIECE = lazy_regex(rf"([{HAN}]+)|[^\W_{HAN}]+")
# Titles join two sides with these, which the articles need not.
_JOINTS = lazy_regex(r"与|\band\b")


def share_bearing_out(title: str, articles: Sequence[Article]) -> float:
    """The share of the articles that have all of a name's words. An own headline counts as 1."""
    if any(clean_headline(article.title) == title for article in articles):
        return 1.0
    needs = _needs(title)
    texts = [fold(f"{article.title}\n{article.text}") for article in articles]
    found = sum(all(any(form in text for form in forms) for forms in needs) for text in texts)
    return found / len(texts) if found and needs else 0.0


def _needs(title: str) -> list[tuple[str, ...]]:
    """Each word, and each Chinese character with either of its neighbours."""
    needs: list[tuple[str, ...]] = []
    for piece in _PIECE.finditer(_JOINTS.sub(" ", fold(title))):
        run = piece[0]
        if piece[1] and run[1:]:
            pairs = [run[at : at + 2] for at in range(len(run) - 1)]
            needs += [tuple(pairs[max(at - 1, 0) : at + 1]) for at in range(len(run))]
        else:
            needs.append((run.removesuffix("s") or run,))
    return needs
