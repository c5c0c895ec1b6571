"""Train the checker's network and fit its thresholds.

    python training/train_checker.py DATA CACHE

Each member of the network leaves out one fold of the articles. The thresholds, and the figures
that are printed, come from each row's scores by the member that never saw its sources. CACHE is a
scratch folder for features and for the entailment models' answers. Last, the finished checker is
scored on labels/tested.*.txt, whose articles no training row has.
"""

import sys
import zlib
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import numpy as np
import orjson
from checking import examples, table
from checking.fitting import fit_member
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from newsloom.checking import check
from newsloom.checking.score import decision
from newsloom.checking.score.network import Network, support
from newsloom.text.language import has_han

FOLDS = 5
# The share of false sentences that may pass, and of true ones that may be flagged.
ERRORS = {"full": (0.078, 0.065), "brief": (0.05, 0.07), "entailment": (0.05, 0.07)}
LEAST_PASS = 0.4
"""No sentence passes on nearly even odds, and none is flagged on better."""
ENTAILED = {"en": range(5, 10_000, 7), "zh": range(3, 10_000, 4)}


def fold_of(row):
    return zlib.crc32(row.example.group.encode()) % FOLDS


def fit(rows):
    """The network. Each row gets `odds`, and `support` as the log-odds that it is true."""
    names, members = sorted(rows[0].terms), []
    for fold in range(FOLDS):
        members.append(fit_member([row for row in rows if fold_of(row) != fold], names, fold))
        member = Network(np.array(names), *(array[None] for array in members[-1]))
        for row in (row for row in rows if fold_of(row) == fold):
            row.odds = member.log_odds(row.terms, row.meanings)
            row.support = support(row.odds[0])
    return Network(np.array(names), *map(np.stack, zip(*members, strict=True)))


def band(name, rows, scores, errors):
    true, barred = np.array([(row.example.true, row.barred) for row in rows]).T
    passing = np.where(barred, -99, scores)
    upper = max(float(np.quantile(passing[~true], 1 - errors[0])), LEAST_PASS)
    lower = min(float(np.quantile(scores[true], errors[1])), 0.0)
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


def report(rows, fitted):
    """The public sets' figures, by summary, and how often an offered correction is right."""
    drafts = defaultdict(lambda: defaultdict(list))
    for row in rows:
        drafts[row.example.origin][row.example.draft].append(row)
    for name in table.STEPS:
        true, scores, clean = [], [], []
        for own in drafts[name].values():
            chances = [1 / (1 + np.exp(-getattr(row, "support", 5.3))) for row in own]
            true.append(all(row.example.true for row in own))
            held = [row.terms["held by best stretch"][0] if row.terms else 1 for row in own]
            scores.append(decision.draft_score(chances, held))
            clean.append(all(r.support >= fitted[r.setting]["flag"] for r in own if r.terms))
        if len(set(true)) > 1:
            print(
                f"{name:14}{len(true):5} rows  AUC {roc_auc_score(true, scores):.3f}"
                f"  balanced accuracy {roc_auc_score(true, clean):.3f}"
            )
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


def main(data, cache):
    everything = [row for name in table.SETS for row in table.load(data, cache, name)]
    rows = [row for row in everything if row.terms]
    np.savez_compressed(decision.NETWORK, **asdict(fit(rows)))
    calibration = {
        "bands": bands(rows),
        "entailment": {lang: entailment_band(rows, lang, cache) for lang in ENTAILED},
    }
    decision.CALIBRATION.write_bytes(orjson.dumps(calibration, option=orjson.OPT_INDENT_2) + b"\n")
    report(everything, calibration["bands"])
    report_tested(data)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
