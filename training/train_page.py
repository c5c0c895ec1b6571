"""Train the shipped page model: python training/train_page.py DATA"""

import argparse
from pathlib import Path

from page.corpus import read_corpus
from page.labelled import read_labels
from page.stacking import fit_model, write_model
from page.weak import weak_scores

from newsloom.text.page.network import SHIPPED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    corpus = read_corpus(data)
    write_model(fit_model(corpus, read_labels("train*.txt"), weak_scores(data, corpus)), SHIPPED)


if __name__ == "__main__":
    main()
