"""Fit the boosted trees that sift bent slogans."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor

from bonmot.headline.bending.sifter import Sifter, Signs, as_matrix

USABLE = 4
# Added to a usable line's rating, so that the sifter cares most about the top.
USABLE_BONUS = 1
TREES = {
    "n_estimators": 600, "learning_rate": 0.025, "max_depth": 5, "min_samples_leaf": 60,
    "max_features": 0.2, "subsample": 0.7, "init": "zero", "random_state": 0,
}  # fmt: skip


def fit_sifter(signs: Sequence[Signs], ratings: Sequence[float]) -> Sifter:
    names = sorted({name for found in signs for name in found})
    wanted = [rating + USABLE_BONUS * (rating >= USABLE) for rating in ratings]
    model = GradientBoostingRegressor(**TREES).fit(as_matrix(signs, names), wanted)
    trees = [estimator.tree_ for estimator in model.estimators_[:, 0]]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])

    def leads(tree: Any, root: int) -> Any:
        children = np.column_stack([tree.children_left, tree.children_right])
        return root + np.where(children < 0, np.arange(tree.node_count)[:, None], children)

    return Sifter(
        names,
        roots,
        np.concatenate([tree.feature.clip(0) for tree in trees]),
        np.concatenate([tree.threshold for tree in trees]),
        np.concatenate(list(map(leads, trees, roots))),
        np.concatenate([tree.value.ravel() for tree in trees]) * model.learning_rate,
    )
