"""Fit the metaphor trigger to metaphors that were rated as replies to a turn."""

import json
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from bonmot.chat.analysis import analyse
from bonmot.chat.candidates import candidates
from bonmot.chat.trigger import features, least_fit
from bonmot.errors import InputError
from bonmot.home import write_whole
from bonmot.language.words import tidy
from bonmot.tables import read_table
from bonmot.workshop.ratings import rating_in

VERSION = 2
FOLDS = 5
USABLE = 4
PAPERS_FEATURES = 3


def train_trigger(table: Path, out: Path) -> dict[str, Any]:
    """The turns must not be in the turn classifier's table, or it would seem surer than it is."""
    rows, usable, turns = [], [], []
    for row in read_table(table, ("turn", "line", "rating")):
        turn = analyse(row["turn"])
        for candidate in candidates(turn.text, turn.mood):
            if candidate.metaphor.one_round == tidy(row["line"]) and row["rating"]:
                rows += features(turn, [candidate])
                usable.append(rating_in(row, table) >= USABLE)
                turns.append(turn.text)
    if len({*turns}) < FOLDS or len({*usable}) < 2:
        raise InputError(f"{table} rates too few of the metaphors that chat could say today.")
    values = [[*row.values()] for row in rows]
    model = LogisticRegression(C=10, max_iter=1000).fit(values, usable)
    weights = zip(("bias", *rows[0]), (*model.intercept_, *model.coef_[0]), strict=True)
    stored = {"version": VERSION, "weights": {name: round(float(w), 3) for name, w in weights}}
    write_whole({out: f"{json.dumps(stored, indent=2)}\n".encode()})

    def held_out(columns: int) -> Any:
        some = [row[:columns] for row in values]
        folds = GroupKFold(FOLDS)
        return cross_val_predict(
            model, some, usable, groups=turns, cv=folds, method="predict_proba"
        )

    chances = held_out(len(rows[0]))[:, 1]
    picks = {
        turn: fits
        for chance, turn, fits in sorted(zip(chances, turns, usable, strict=True))
        if chance >= least_fit(analyse(turn))
    }
    return {
        "pairs": len(rows),
        "turns": len({*turns}),
        "area under the curve": round(roc_auc_score(usable, chances), 3),
        "with the paper's features": round(
            roc_auc_score(usable, held_out(PAPERS_FEATURES)[:, 1]), 3
        ),
        "turns given a metaphor": len(picks),
        "of those, usable": sum(picks.values()),
    }
