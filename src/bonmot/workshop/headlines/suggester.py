"""Teach RoBERTa which words a story brings to mind, and which a sub-editor would swap in."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from rich.progress import track

from bonmot.errors import InputError
from bonmot.headline.bending.changes import changes
from bonmot.headline.bending.expression import place_of
from bonmot.headline.bending.suggester import evoking, swapping
from bonmot.headline.story import Story
from bonmot.language.words import WORD, content_words, word_count
from bonmot.neural.cloze import ROBERTA, Blank
from bonmot.twist.by_syntax import replaced
from bonmot.workshop.adapters import save_adapter
from bonmot.workshop.headlines.bent_ratings import Evoking, Rated
from bonmot.workshop.precision import fastest_precision
from bonmot.workshop.training import adapted_roberta, shuffled_batches, stepper

TAUGHT_LAYERS = range(4, 12)
BATCH = 16
LEARNING_RATE, WARM_UP = 1e-3, 0.05
LONGEST_SWAP, MOST_SWAPS = 2, 2
# By rating: a flat line teaches what is fluent, but too many would teach flatness.
SHARE_TAUGHT: dict[float, float] = {3: 0.35, 4: 1.0, 5: 1.0}
# Many feeds give a title alone, and such lessons are twice as quick.
TITLE_ALONE = 0.5
# A story's list has many words to teach, so it counts for this many swaps.
LIST_WEIGHT = 2.0

# A blank, the words that are right for it, and its weight.
Lesson = tuple[Blank, Sequence[str], float]


def list_lessons(story: Story, evoked: Sequence[str]) -> Iterator[Lesson]:
    for shown in (story, replace(story, description="")):
        yield evoking(shown), [*evoked, *content_words(story.title)], LIST_WEIGHT


def swap_lessons(rated: Rated) -> Iterator[Lesson]:
    """Of two swaps, each is taught with the other made."""
    story, expression, chance = rated.story, rated.expression, random.Random(rated.line)
    if not rated.is_written or chance.random() >= SHARE_TAUGHT.get(rated.rating, 0):
        return
    swaps = changes(expression, rated.line)
    is_plain = all(0 < word_count(part) <= LONGEST_SWAP for swap in swaps for part in swap)
    if not is_plain or len(swaps) > MOST_SWAPS:
        return
    title_alone = chance.random() < TITLE_ALONE
    for old, new in swaps:
        rest = expression
        for other in swaps:
            rest = rest if other[0] == old else replaced(rest, *other)
        is_in_summary = new.lower() in story.summary.lower()
        shown = replace(story, description="") if title_alone and not is_in_summary else story
        # A capital that only opens the line says nothing of the word.
        is_name = new in WORD.findall(story.text)[1:] or new.isupper()
        if place_of(old).search(rest):
            yield swapping(shown, rest, old), (new if is_name else new.lower()).split(), 1.0


def train_suggester(
    stories: Iterable[Evoking], rated: Iterable[Rated], adapter: Path
) -> dict[str, int]:
    lists = [lesson for story, words in stories if words for lesson in list_lessons(story, words)]
    swaps = [lesson for line in rated for lesson in swap_lessons(line)]
    if not lists or not swaps:
        raise InputError('Give stories with "words", and lines by "writer" that are rated 4 or 5.')
    _teach([*lists, *swaps], adapter)
    return {"lists": len(lists), "swaps": len(swaps)}


def _teach(lessons: Iterable[Lesson], adapter: Path) -> None:
    tokenizer, model = adapted_roberta(ROBERTA, TAUGHT_LAYERS)
    blanks, answers, weights = zip(*lessons, strict=True)
    ids = tokenizer([f"{before.rstrip()}<mask>{after}" for before, after in blanks])["input_ids"]
    batches = shuffled_batches(list(map(len, ids)), BATCH, 1)
    step = stepper([(model.parameters(), LEARNING_RATE)], len(batches), WARM_UP)

    def first_tokens(said: Sequence[str]) -> list[int]:
        return [found[1] for found in tokenizer([f" {word}" for word in said])["input_ids"]]

    for batch in track(batches, "Training the suggester", console=Console(stderr=True)):
        inputs = tokenizer.pad({"input_ids": [ids[at] for at in batch]}, return_tensors="pt")
        chances = _chances(model, inputs, tokenizer.mask_token_id)
        losses = [
            -weights[at] * row[first_tokens(answers[at])].mean()
            for at, row in zip(batch, chances, strict=True)
        ]
        step(torch.stack(losses).mean())
    save_adapter(model, adapter)


def _chances(model: Any, inputs: Any, mask: int) -> Any:
    with fastest_precision(model.device):
        states = model.roberta(**inputs).last_hidden_state[inputs["input_ids"] == mask]
        return model.lm_head(states).float().log_softmax(-1)
