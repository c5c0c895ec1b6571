"""Corpus statistics as one SVG file that needs no font, script or network."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import ceil, log10, sqrt

from newsloom.evaluation.corpus_statistics import GRAM_SIZES, CorpusStatistics
from newsloom.render.escaping import printable

_WIDTH, _HEIGHT = 240, 180
_LEFT, _TOP, _PANEL_STEP, _ROW_STEP = 64, 72, 310, 310
_BINS = 20
_TICKS = 4
_COLOUR = "#1f6f8b"


def corpus_plot(corpora: Mapping[str, CorpusStatistics]) -> str:
    """A row of three panels for each corpus. Rows share their scales, so they can be compared."""
    most_density = max(_axis_end([pair.density for pair in c.pairs]) for c in corpora.values())
    most_ratio = max(_axis_end([pair.compression for pair in c.pairs]) for c in corpora.values())
    width, height = 3 * _PANEL_STEP + 10, len(corpora) * _ROW_STEP
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="#222">',
        "<title>Corpus statistics</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for row, (name, corpus) in enumerate(corpora.items()):
        heading = escape(printable(f"{name} (n = {corpus.examples:,})"))
        parts.append(f'<text x="16" y="{row * _ROW_STEP + 28}" font-size="16">{heading}</text>')
        panels = (_copying(corpus, most_density), _novelty(corpus), _ratios(corpus, most_ratio))
        for column, panel in enumerate(panels):
            left, top = _LEFT + column * _PANEL_STEP, _TOP + row * _ROW_STEP
            parts += [f'<g transform="translate({left} {top})">', *panel, "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _copying(corpus: CorpusStatistics, most_density: float) -> Iterator[str]:
    cells = Counter((_bin(p.coverage, 1), _bin(p.density, most_density)) for p in corpus.pairs)
    fullest = max(cells.values())
    for (x, y), count in sorted(cells.items()):
        yield _box(x / _BINS, y / _BINS, 1 / _BINS, 1 / _BINS, sqrt(count / fullest))
    means = corpus.means()
    title = f"Mean coverage {means['coverage']:.2f}, density {means['density']:.1f}"
    yield from _axes(title, "Coverage", "Density", 1, most_density)


def _novelty(corpus: CorpusStatistics) -> Iterator[str]:
    means = corpus.means()
    step = 1 / len(GRAM_SIZES)
    for index, size in enumerate(GRAM_SIZES):
        middle = (index + 0.5) * step
        if (share := means[f"novel_{size}grams"]) is not None:
            yield _box(middle - 0.35 * step, 0, 0.7 * step, share)
            yield _text(middle * _WIDTH, (1 - share) * _HEIGHT - 3, f"{share:.0%}")
        yield _text(middle * _WIDTH, _HEIGHT + 16, str(size))
    yield from _axes("N-grams that no source has", "N-gram length", "Novel, %", None, 100)


def _ratios(corpus: CorpusStatistics, most_ratio: float) -> Iterator[str]:
    counts = Counter(_bin(pair.compression, most_ratio) for pair in corpus.pairs)
    percents = {x: 100 * count / len(corpus.pairs) for x, count in sorted(counts.items())}
    most = min(_axis_end([max(percents.values())]), 100)
    for x, percent in percents.items():
        yield _box(x / _BINS, 0, 0.9 / _BINS, percent / most)
    title = f"Mean compression {corpus.means()['compression']:.1f}"
    yield from _axes(title, "Source words per summary word", "Summaries, %", most_ratio, most)


def _axis_end(values: Sequence[float]) -> float:
    """A round number above all but the top 2% of the values, which join the last bin."""
    step = max(sorted(values)[int(0.98 * len(values))], 1) / _TICKS
    unit = 10.0 ** int(log10(step))
    return ceil(step / unit) * unit * _TICKS


def _bin(value: float, most: float) -> int:
    return min(int(value / most * _BINS), _BINS - 1)


def _axes(title: str, x_name: str, y_name: str, x_end: float | None, y_end: float) -> Iterator[str]:
    yield f'<path d="M0 0V{_HEIGHT}H{_WIDTH}" fill="none" stroke="#888"/>'
    yield _text(_WIDTH / 2, -18, title, 'font-weight="bold"')
    yield _text(_WIDTH / 2, _HEIGHT + 36, x_name)
    yield _text(-_HEIGHT / 2, -40, y_name, 'transform="rotate(-90)"')
    for share in (tick / _TICKS for tick in range(_TICKS + 1)):
        yield _text(-16, (1 - share) * _HEIGHT + 4, f"{share * y_end:g}")
        if x_end:
            yield _text(share * _WIDTH, _HEIGHT + 16, f"{share * x_end:g}")


def _box(left: float, bottom: float, width: float, height: float, opacity: float = 1) -> str:
    """A rectangle, in shares of the panel from its lower left corner."""
    return (
        f'<rect x="{left * _WIDTH:.1f}" y="{(1 - bottom - height) * _HEIGHT:.1f}" '
        f'width="{width * _WIDTH:.1f}" height="{height * _HEIGHT:.1f}" '
        f'fill="{_COLOUR}" opacity="{opacity:.2f}"/>'
    )


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="middle" {attributes}>{words}</text>'
