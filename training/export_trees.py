"""Turn a LightGBM model into the plain arrays that the package ships."""

from typing import Any

import lightgbm
import numpy as np

from newsloom.learning.trees import Trees


def to_trees(booster: lightgbm.Booster) -> Trees:
    """The same model, if it has numeric features only and saw no missing values."""
    features: list[int] = []
    thresholds: list[float] = []
    children: list[list[int]] = []
    values: list[float] = []

    def add(node: dict[str, Any]) -> int:
        if "leaf_value" in node:
            values.append(node["leaf_value"])
            return ~(len(values) - 1)
        index = len(features)
        features.append(node["split_feature"])
        thresholds.append(node["threshold"])
        children.append([])
        children[index] = [add(node["left_child"]), add(node["right_child"])]
        return index

    roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    return Trees(
        np.array(roots, np.int32),
        np.array(features, np.int32),
        np.array(thresholds, np.float32),
        np.array(children, np.int32).reshape(-1, 2),
        np.array(values, np.float32),
    )
