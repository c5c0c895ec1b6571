"""Learn how much a term counts for the linker, from its kind, count, position and rarity.

    python training/train_term_weights.py DATA_FOLDER

Run `build_term_background.py` first, and `train_linker.py` afterwards.
"""

import sys
from pathlib import Path

import numpy as np
from linking.streams import load_stream
from linking.weighting import Task, fit_weighting

from newsloom.grouping.linking.linker import WEIGHTS

SLICES = ("reuters.2011-08", "reuters.2013-02", "xinwenlianbo.2023-04", "xinwenlianbo.2024-05")
# For each view that is learned, in order: how much each stream counts.
SAYS = {
    "storylines": dict.fromkeys(SLICES, 0.7)
    | {"gva": 2, "dtels": 2, "reuters_dense": 1.2, "xinwenlianbo_dense": 1},
    "events": dict.fromkeys(SLICES, 0.7)
    | dict.fromkeys(("breaking", "reuters_dense", "xinwenlianbo_dense"), 1.2)
    | {"allsides": 2, "allsides_snippets": 1},
}


def main(data: Path) -> None:
    streams = {name: load_stream(data, name, None) for name in SAYS["storylines"] | SAYS["events"]}
    columns = [
        fit_weighting([Task(streams[name], level, say) for name, say in says.items()])
        for level, says in SAYS.items()
    ]
    by_usage, by_rarity = map(np.column_stack, zip(*columns, strict=True))
    np.savez(WEIGHTS / "terms.npz", by_usage=by_usage, by_rarity=by_rarity)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
