"""Score the shipped linker, by B-cubed, on labels that it was neither trained nor tuned on.

    python training/score_linker.py DATA_FOLDER

They are model-labelled from headlines: twelve days of Reuters, three weeks of Xinwen Lianbo, and
eleven keyword exports of 70 to 160 articles, each added to an empty archive. An export's doubtful
articles, and those that a training slice also holds, are grouped but not scored.
"""

import argparse
from pathlib import Path

from linking.held_out import SEARCHES, report_exports, report_slices
from linking.schedule import STREAMS, is_slice
from linking.streams import read_labels

from newsloom.grouping.linking.linker import load_linker


def main(data: Path, cache: Path | None) -> None:
    slices = [name for name in STREAMS if is_slice(name) and name.partition(".")[0] in SEARCHES]
    trained = {article for name in slices for article in read_labels(name)}
    report_slices(data, cache, load_linker())
    report_exports(data, cache, load_linker(), trained)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the analysed streams")
    main(**vars(parser.parse_args()))
