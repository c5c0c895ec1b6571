"""How closely Newsloom's ROUGE agrees with ROUGE-1.5.5 and with rouge-score.

Usage: python benchmarks/rouge_agreement.py DATA_FOLDER
"""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

from newsloom.evaluation.corpora import read_examples
from newsloom.metrics import METRICS, rouge
from newsloom.readers.files import json_lines
from newsloom.text.sentences import split_sentences

PERL_NAMES = {"rouge1": "1", "rouge2": "2", "rougeLsum": "L", "rougeSU4": "SU4"}
PAIRS = 500


def against_perl(data: Path) -> None:
    everything = list(json_lines(data / "rouge/perl_1.5.5.jsonl.xz"))
    for lang, tokenizer in (("en", "default"), ("zh", "cnewsum")):
        rows = [row for row in everything if row["lang"] == lang]
        candidates, references = ([row[key] for row in rows] for key in ("candidate", "references"))
        ours = rouge(candidates, references, stem=False, tokenizer=tokenizer).per_summary
        gap = max(
            np.abs(ours[metric] - [[row["scores"][name][x] for x in "prf"] for row in rows]).max()
            for metric, name in PERL_NAMES.items()
        )
        print(f"ROUGE-1.5.5, {len(rows)} rows in {lang}: largest gap {gap:.6f}")


def against_rouge_score(data: Path) -> None:
    examples = list(islice(read_examples(data / "summaries/multi_news_val.jsonl.xz"), PAIRS))
    candidates = ["\n".join(example.sentences()[:10]) + "\n" for example in examples]
    references = ["\n".join(split_sentences(example.references[0])) + "\n" for example in examples]
    scorer = RougeScorer(METRICS[:4], use_stemmer=True)
    theirs = list(map(scorer.score, references, candidates))
    for metric, ours in rouge(candidates, references, metrics=METRICS[:4]).per_summary.items():
        gaps = ours - [scores[metric] for scores in theirs]
        print(
            f"rouge-score with stemming, {metric}: mean F1 differs by {gaps[:, 2].mean():.6f}; "
            f"{(np.abs(gaps).max(axis=1) > 1e-9).sum()} of {PAIRS} pairs differ"
        )


if __name__ == "__main__":
    against_perl(Path(sys.argv[1]))
    against_rouge_score(Path(sys.argv[1]))
