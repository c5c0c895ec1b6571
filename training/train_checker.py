"""Train the checker's term model and fit its thresholds.

    python training/train_checker.py DATA CACHE

Each network leaves out one fold of the articles. The thresholds, and the figures that are printed,
come from each row's scores by a network and trees that never saw its sources. CACHE is a scratch
folder for features and for the entailment models' answers. Last, the finished checker is scored
on labels/tested.*.txt, whose articles no training row has.
"""

import random
import sys
import zlib
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import numpy as np
import orjson
from checking import examples, table
from checking.fitting import fit_member, fit_trees
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from newsloom.checking import check
from newsloom.checking.score import decision
from newsloom.checking.score.calibration import CALIBRATION
from newsloom.checking.score.drafts import FEW_SENTENCES, Closeness, draft_features
from newsloom.checking.score.gates import gates
from newsloom.checking.score.network import NETWORK, TREES, Network, TermModel, support
from newsloom.text.language import has_han

FOLDS = 5
# The share of false sentences that may pass, and of true ones that may be flagged.
ERRORS = {"full": (0.065, 0.068), "brief": (0.05, 0.07), "entailment": (0.05, 0.07)}
LEAST_PASS = 0.4
"""No sentence passes, and none is flagged, on nearly even odds."""
ENTAILED = {"en": range(5, 10_000, 11), "zh": range(3, 10_000, 7)}
# What each set counts for in a draft's score. Each has its own intercept, which is not shipped.
DRAFT_SETS = {
    "written": 2, "paragraphs": 2, "ragtruth": 2, "frank": 1.5, "qags_xsum": 0.5, "aggrefact": 0.5,
    "qags_cnndm": 0.4, "summedits": 0.3, "faithbench": 0.2, "summeval": 0.2,
}  # fmt: skip
CARELESS = 0.35
"""The share of RAGTruth's summaries, the worst by score, in which even faint alarms stand."""
COPIED = 5.3


def fold_of(row):
    return zlib.crc32(row.example.group.encode()) % FOLDS


def fit(rows):
    """The model. Each row gets `odds`, and `support` as the log-odds that it is true."""
    names, members = sorted(rows[0].terms), []
    for fold in range(FOLDS):
        others = [row for row in rows if fold_of(row) != fold]
        members.append(fit_member(others, names, fold))
        member = Network(np.array(names), *(array[None] for array in members[-1]))
        model = TermModel(member, fit_trees(others, names))
        for row in (row for row in rows if fold_of(row) == fold):
            row.odds = model.log_odds(row.terms, row.meanings)
            row.support = support(row.odds[0])
    network = Network(np.array(names), *map(np.stack, zip(*members, strict=True)))
    return TermModel(network, fit_trees(rows, names))


def band(name, rows, scores, errors):
    true, barred = np.array([(row.example.true, row.barred) for row in rows]).T
    passing = np.where(barred, -99, scores)
    upper = max(float(np.quantile(passing[~true], 1 - errors[0])), LEAST_PASS)
    lower = min(float(np.quantile(scores[true], errors[1])), -LEAST_PASS)
    print(
        f"{name:14}{len(rows):5} rows  AUC {roc_auc_score(true, scores):.3f}"
        f"  true passed {np.mean(passing[true] >= upper):.2f}"
        f"  false flagged {np.mean(scores[~true] < lower):.2f}"
    )
    return {"pass": round(upper, 3), "flag": round(lower, 3)}


def bands(rows):
    """Fitted to the hardest pairs: sentences in a writer's own words."""
    written = defaultdict(list)
    for row in rows:
        if row.example.origin == ("written" if row.setting.endswith("full") else "cases"):
            written[row.setting].append(row)
    return {
        name: band(name, own, np.array([row.support for row in own]), ERRORS[name.split()[1]])
        for name, own in sorted(written.items())
    }


def entailment_sample(rows, lang):
    """Whole groups of twins. The large models are too slow for all."""
    own = [r for r in rows if r.example.origin == "written" and r.setting.startswith(lang)]
    families = np.cumsum([bool(row.example.true) for row in own])
    return [row for row, n in zip(own, families, strict=True) if int(n) in ENTAILED[lang]]


def entailments(rows, cache):
    from newsloom.neural.entailment import load_entailment

    path = cache / "entailments.json"
    known = orjson.loads(path.read_bytes()) if path.exists() else {}
    if asked := [row.pair for row in rows if "\n".join(row.pair) not in known]:
        chances = load_entailment("auto").entails(asked)
        known |= dict(zip(map("\n".join, asked), chances, strict=True))
        path.write_bytes(orjson.dumps(known))
    return [known["\n".join(row.pair)] for row in rows]


def entailment_band(rows, lang, cache):
    rows = entailment_sample(rows, lang)
    x = list(map(decision.opinions, (row.support for row in rows), entailments(rows, cache)))
    model = LogisticRegression(fit_intercept=False).fit(x, [row.example.true for row in rows])
    fitted = band(f"{lang} entailment", rows, model.decision_function(x), ERRORS["entailment"])
    return fitted | {"weights": model.coef_[0].round(3).tolist()}


def drafts_of(rows, name):
    """A set's drafts as lists of rows, whether each is faithful, and its features."""
    summaries = defaultdict(list)
    for at, row in enumerate(row for row in rows if row.example.origin == name):
        summaries[row.example.draft or at].append(row)
    drafts = list(paragraphs(rows) if name == "paragraphs" else summaries.values())
    features = [
        draft_features(
            [1 / (1 + np.exp(-getattr(row, "support", COPIED))) for row in own],
            [Closeness.of(row.terms) if row.terms else Closeness() for row in own],
        )
        for own in drafts
    ]
    return drafts, [all(row.example.true for row in own) for own in drafts], features


def paragraphs(rows):
    """An affair's true paraphrases together, and the same with one false twin in its place."""
    affairs, chance = defaultdict(list), random.Random(0)
    for row in (row for row in rows if row.example.origin == "written"):
        families = affairs[row.example.group]
        families += [[]] * row.example.true
        families[-1].append(row)
    for families in affairs.values():
        true = [family[0] for family in families]
        if twins := [(at, row) for at, family in enumerate(families) for row in family[1:]]:
            at, false = chance.choice(twins)
            yield from (true, [*true[:at], false, *true[at + 1 :]])


def draft_weights(sets):
    """The first set's intercept is the constant, so that a lone sentence scores near its chance."""
    x, y, weights = [], [], []
    for number, (name, (_, true, features)) in enumerate(sets.items()):
        x += [[*each.values(), *np.eye(len(sets))[number, 1:]] for each in features]
        y += true
        weights += [500 * DRAFT_SETS[name] / len(true)] * len(true)
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(x, y, weights)
    return dict(zip(features[0], model.coef_[0].round(3).tolist(), strict=False))


def draft_scores(features, weights):
    odds = np.array([sum(weights[name] * each[name] for name in weights) for each in features])
    return 1 / (1 + np.exp(-odds))


def is_flagged(row, fitted, *, careful):
    if not row.terms or row.support >= fitted[row.setting]["flag"]:
        return False
    return not (careful and decision.is_faint(row.support, row.odds[0], gates(row.terms)["absent"]))


def report_drafts(sets, calibration):
    draft, fitted = calibration["draft"], calibration["bands"]
    for name, (drafts, true, features) in sets.items():
        scores, clean = draft_scores(features, draft["weights"]), []
        for own, score in zip(drafts, scores, strict=True):
            careful = len(own) >= FEW_SENTENCES and score >= draft["careful"]
            clean.append(not any(is_flagged(row, fitted, careful=careful) for row in own))
        print(
            f"{name:14}{len(true):5} rows  AUC {roc_auc_score(true, scores):.3f}"
            f"  balanced accuracy {roc_auc_score(true, clean):.3f}"
            f"  faithful flagged {1 - np.array(clean)[true].mean():.2f}"
        )


def report_corrections(rows, fitted):
    offered = [
        row.corrected[worst]
        for row in rows
        if row.example.origin == "written" and row.terms and not row.example.true
        if row.support < fitted[row.setting]["flag"]
        and row.odds[1, worst := row.odds[0].argmax()] > 0
        and row.odds[2, worst] > 1.4
        and not row.terms["word"][worst]
    ]
    print(f"{np.mean(offered):.2f} of {len(offered)} corrections restore the true wording")


def report_tested(data):
    answers = defaultdict(list)
    for each in examples.paraphrases(data, "tested"):
        found = check(each.text, each.sources)
        lang = "zh" if has_han(each.text) else "en"
        answers[lang].append((each.true, found.is_verified, found.has_problem, found.score))
    for lang, own in answers.items():
        true, passed, flagged, scores = map(np.array, zip(*own, strict=True))
        print(
            f"tested {lang:7}{len(true):5} rows  AUC {roc_auc_score(true, scores):.3f}"
            f"  false not passed {1 - passed[~true].mean():.2f}"
            f"  true not flagged {1 - flagged[true].mean():.2f}"
            f"  false flagged {flagged[~true].mean():.2f}  true passed {passed[true].mean():.2f}"
        )


def calibrate(everything, cache):
    rows = [row for row in everything if row.terms]
    sets = {name: drafts_of(everything, name) for name in DRAFT_SETS}
    weights = draft_weights(sets)
    careful = np.quantile(draft_scores(sets["ragtruth"][2], weights), CARELESS)
    calibration = {
        "bands": bands(rows),
        "draft": {"weights": weights, "careful": round(float(careful), 3)},
        "entailment": {lang: entailment_band(rows, lang, cache) for lang in ENTAILED},
    }
    CALIBRATION.write_bytes(orjson.dumps(calibration, option=orjson.OPT_INDENT_2) + b"\n")
    report_drafts(sets, calibration)
    report_corrections(rows, calibration["bands"])


def main(data, cache):
    everything = [row for name in table.SETS for row in table.load(data, cache, name)]
    rows = [row for row in everything if row.terms]
    model = fit(rows)
    np.savez_compressed(NETWORK, **asdict(model.network))
    model.trees.save(TREES)
    calibrate(everything, cache)
    report_tested(data)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
