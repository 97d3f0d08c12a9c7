"""A conversation's state, worked out from its messages and from nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bonmot.chat.analysis import Turn
from bonmot.chat.figures import Figure, figure_in
from bonmot.chat.focus import Focus, Knowledge
from bonmot.neural.talker import Message
from bonmot.opinion import Opinion

READ_TURNS = 50  # older turns are only searched for what has been said


@dataclass(frozen=True)
class Exchange:
    turn: Turn
    focus: Focus
    reply: str = ""

    @cached_property
    def figure(self) -> Figure | None:
        return figure_in(self.reply, self.turn) if self.reply else None


class Memory:
    def __init__(self, messages: Sequence[Message], knowledge: Knowledge) -> None:
        """The last message is the user's."""
        self.messages, self._knowledge = messages, knowledge
        self.said = "\n".join(m["content"] for m in messages if m["role"] == "assistant")
        asked = [at for at, message in enumerate(messages) if message["role"] == "user"]
        exchanges: list[Exchange] = []
        focus = product = Focus()
        for message in messages[asked[-READ_TURNS:][0] :]:
            if message["role"] == "user":
                turn = knowledge.turn(message["content"])
                # In a shop, "it" is still the product after talk of other things.
                focus = knowledge.focus(turn, focus or (product if knowledge.sells else Focus()))
                product = focus or product
                exchanges.append(Exchange(turn, focus))
                continue
            last = exchanges[-1]
            if last.turn.kind == "favorite" or (last.turn.kind == "drawback" and not focus):
                focus = knowledge.introduced(message["content"])
            elif focus.unclear:
                focus = Focus()
            reply = f"{last.reply} {message['content']}".strip()
            exchanges[-1] = replace(last, reply=reply, focus=focus)
        self.product = product  # the last thing spoken of, however long ago
        *self.past, now = exchanges
        self.turn, self.focus = now.turn, now.focus

    def lately(self, kind: str, turns: int) -> bool:
        return any(exchange.turn.kind == kind for exchange in self.past[-turns:])

    @cached_property
    def figures(self) -> list[Figure]:
        return [exchange.figure for exchange in self.past if exchange.figure]

    @property
    def last_figure(self) -> Figure | None:
        return self.past[-1].figure if self.past else None

    def has_said(self, opinion: Opinion, within: str | None = None) -> bool:
        """Its subject may have been said as "it", so only what follows the name is sought."""
        name = self._knowledge.reviews.subjects[opinion.topic].name
        opens = opinion.text.lower().startswith(f"{name.lower()} ")
        return opinion.text[len(name) * opens :] in (self.said if within is None else within)

    @cached_property
    def just_flourished(self) -> bool:
        if not self.past:
            return False
        last = self.past[-1]
        opinions = self._knowledge.opinions_on(last.focus.topic) if last.focus else []
        return bool(last.figure) or any(self.has_said(opinion, last.reply) for opinion in opinions)
