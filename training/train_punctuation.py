"""Train the shipped punctuation tagger: python training/train_punctuation.py DATA WORK_FOLDER"""

import argparse
from pathlib import Path

from chinese_streams import STREAMS, rows

from newsloom.neural.presets import preset
from newsloom.neural.punctuating import load_tagger, train_tagger
from newsloom.neural.settings import Limit
from newsloom.neural.trainer import Run
from newsloom.text.punctuation.network import SHIPPED, write_tagger

STEPS = 7000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path, help="for checkpoints; a killed run resumes from it")
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    training, validation = (
        [row["text"] for stream in STREAMS for row in rows(arguments.data, stream, split)]
        for split in ("train", "val")
    )
    run = Run(folder=arguments.work, limit=Limit(steps=arguments.steps), report=print)
    train_tagger(training, validation[::3], preset("punctuation", "laptop").settings, run)
    write_tagger(load_tagger(arguments.work), SHIPPED)


if __name__ == "__main__":
    main()
