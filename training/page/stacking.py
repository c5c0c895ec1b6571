"""Fit the whole model to labelled pages. Each layer learns from scores of pages held out below."""

from dataclasses import fields
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array, vstack

from newsloom.models import Article
from newsloom.text.page.context import OPENING, kind_features, lone_features, page_features
from newsloom.text.page.judging import section_features
from newsloom.text.page.layout import collect_pieces, layout_counts
from newsloom.text.page.network import CLASSES, NETWORKS, Model, Network
from newsloom.text.page.wording import read_words, wording_counts
from page.corpus import outlet
from page.examples import training_pages
from page.fitting import fit_linear, fit_network, gram_rows
from page.labelled import KIND_CODES, Labelled, piece_classes

FOLDS = 5


def fit_model(
    corpus: dict[str, Article], pages: list[Labelled], weak: dict[str, np.ndarray]
) -> Model:
    pages, articles = map(list, zip(*training_pages(corpus, pages), strict=True))
    pieces = collect_pieces(articles)
    classes = piece_classes(pieces, pages)
    kinds = np.array(["".join(KIND_CODES).find(page.kind) for page in pages])
    folds = np.array([_fold(page.key, corpus[page.key]) for page in pages])[pieces.page]
    rows = vstack(list(gram_rows(pieces))).tocsr()
    is_real = np.array(
        [corpus[p.key].text.startswith(a.text) for p, a in zip(pages, articles, strict=True)]
    )
    opening = np.arange(len(classes)) - pieces.top < OPENING
    targets = _targets(classes, np.where(opening & is_real[pieces.page], kinds[pieces.page], -1))
    weights, scores = dict(weak), {name: rows @ column for name, column in weak.items()}
    for name, (among, labels) in targets.items():
        weights[name], scores[name] = _cross_fit(rows, among, labels, folds)
    words = read_words(pieces.texts, pieces.uncased)
    named = {f"score {name}": column for name, column in scores.items()}
    own = lone_features(pieces, named, wording_counts(words))
    lone = fit_network(own, classes, units=24, decay=0.3, epochs=30, members=2)
    features = page_features(pieces, own, lone.predict(own), layout_counts(pieces, words))
    in_page = fit_network(features, classes, units=32, decay=0.3, epochs=30, members=5)
    whole = kind_features(pieces, features, in_page.predict(features), section_features(articles))
    kind = fit_network(whole, kinds, units=16, decay=2.0, epochs=100, members=3)
    return Model(
        tuple(weights), *_in_bytes(np.array(list(weights.values())).T), in_page, lone, kind
    )


def write_model(model: Model, path: Path) -> None:
    table = np.ascontiguousarray(model.table)
    arrays = {"scores": np.array(model.scores), "scales": model.scales, "table": table}
    for name in NETWORKS:
        network = getattr(model, name)
        arrays[f"{name}.inputs"] = np.array(network.inputs)
        for part in fields(Network)[1:]:
            arrays[f"{name}.{part.name}"] = getattr(network, part.name)
    np.savez(path, **arrays)  # Every import reads it, and unpacking would take 50 ms.


def _in_bytes(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weights as bytes and each column's step, coarse enough that the file packs well."""
    scales = np.maximum(np.abs(table).max(axis=0) / 127, table.std(axis=0) / 2)
    return np.round(table / scales).astype(np.int8, order="C"), scales.astype(np.float32)


def _targets(classes: np.ndarray, kinds: np.ndarray) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each score, the rows that it learns from and their labels."""
    targets = {name: (classes >= 0, classes == index) for index, name in enumerate(CLASSES)}
    targets["complete"] = (np.isin(classes, (0, 1)), classes == 0)
    targets["body"] = (classes >= 0, classes < 4)
    for index, kind in list(enumerate(KIND_CODES.values()))[1:]:
        targets[f"kind {kind}"] = (kinds >= 0, kinds == index)
    return targets


def _cross_fit(
    rows: csr_array, among: np.ndarray, labels: np.ndarray, folds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mean weights of the folds, and each row's score by the fold that did not see it."""
    scores, weights = np.zeros(len(labels), np.float32), []
    for fold in range(FOLDS):
        seen = among & (folds != fold)
        weights.append(fit_linear(rows[seen], labels[seen], strength=1.0))
        scores[folds == fold] = rows[folds == fold] @ weights[-1]
    return np.mean(weights, axis=0), scores


def _fold(key: str, article: Article) -> int:
    """Folds part English sites, so that the networks learn how far to trust scores on new ones."""
    by_site = key.startswith(("outlets", "gva"))
    return crc32((outlet(article) if by_site else key).encode()) % FOLDS
