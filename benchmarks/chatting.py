"""What choosing a flourish adds to the local model's reply."""

from collections.abc import Iterator
from statistics import fmean
from time import perf_counter
from unittest.mock import patch

from benchmarks.calls import example_chat
from benchmarks.inputs import CONVERSATIONS, Inputs
from benchmarks.report import Table, duration
from bonmot.neural.talker import Talker


def chat_share(inputs: Inputs) -> Iterator[Table]:
    conversations = CONVERSATIONS[: inputs.size(len(CONVERSATIONS), 1)]
    chat, reply, in_model = example_chat(), Talker.reply, []
    for turn in ("Friendship is a strange thing.", "Do you like The Lantern Thief?"):
        chat.say(turn)  # loads the models

    def timed(*arguments, **options) -> str:
        start = perf_counter()
        text = reply(*arguments, **options)
        in_model.append(perf_counter() - start)
        return text

    flourishes, start = 0, perf_counter()
    with patch.object(Talker, "reply", timed):
        for turns in conversations:
            chat.history.clear()
            flourishes += sum(len(chat.say(turn)) > 1 for turn in turns)
    count = sum(map(len, conversations))
    rest, model = (perf_counter() - start - sum(in_model)) / count, fmean(in_model)
    yield Table(
        ["Turns", "With a flourish", "The model, a reply", "All the rest, a turn", "Share"],
        [[count, flourishes, duration(model), duration(rest), f"{rest / model:.1%}"]],
        "Everything but the model counts against Bonmot. The goal is a tenth at most.",
    )
