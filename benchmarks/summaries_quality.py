"""ROUGE of the default summarizer on rows that it was not trained on.

    python training/train_summarizer.py DATA --folds FOLDS
    python benchmarks/summaries_quality.py DATA FOLDS

The shipped model has seen all of the small sets, so each of their rows is summarized by the model
that was trained without that row's fold. The shipped one does the Multi-News test split.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "training"))

from summary_examples import SMALL_SETS, Example, read_set

from newsloom.extracts.budget import Budget
from newsloom.metrics import rouge
from newsloom.summaries import summarize
from newsloom.summaries.assembly import assemble
from newsloom.summaries.learned import learned
from newsloom.summaries.model.network import Network, shipped_network


def report(name: str, examples: list[Example], networks: list[Network]) -> None:
    default = [
        assemble(
            articles, partial(learned, network=networks[index % len(networks)]), budget, skim=True
        )
        for index, (articles, _, budget) in enumerate(examples)
    ]
    lead = [
        summarize(articles, words=budget.words, chars=budget.chars, method="lead")
        for articles, _, budget in examples
    ]
    cells = [name, f"{len(examples):,}"]
    for summaries in (default, lead):
        scores = rouge(
            [summary.text for summary in summaries],
            [example.reference for example in examples],
            metrics="rouge1,rouge2",
        )
        cells.append(f"{100 * scores.rouge1.f1:.2f} / {100 * scores.rouge2.f1:.2f}")
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds summaries/")
    parser.add_argument("folds", type=Path, help="the folder of cross-fitted models")
    arguments = parser.parse_args()
    networks = [Network(path) for path in sorted(arguments.folds.glob("*.npz"))]
    print("| Set | Rows | learned | lead |\n|---|---|---|---|")
    for name, budget in SMALL_SETS.items():
        report(name, list(read_set(arguments.data, name, budget)), networks)
    test = list(read_set(arguments.data, "multi_news_test", Budget(words=300)))
    report("multi_news_test", test, [shipped_network()])


if __name__ == "__main__":
    main()
