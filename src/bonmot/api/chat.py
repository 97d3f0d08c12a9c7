"""A conversation."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bonmot.chat.answers import Answers
from bonmot.chat.experiment import Experiment, follow_up_rates
from bonmot.chat.facts import Facts, load_facts
from bonmot.chat.focus import Knowledge
from bonmot.chat.manager import Manager
from bonmot.chat.memory import Memory
from bonmot.chat.phrases import phrase
from bonmot.chat.taste import Taste
from bonmot.chat.voice import PERSONA, Voice
from bonmot.critic.limits import check_choice
from bonmot.errors import InputError, OptionError, reading_options
from bonmot.language.words import tidy
from bonmot.metaphor.forms import FORMS
from bonmot.neural.endpoint import checked_address
from bonmot.neural.talker import SMOLLM, Message
from bonmot.opinion import STRATEGIES, Reviews, load_reviews
from bonmot.results import Result

__all__ = ["Chat", "Facts", "Reply", "follow_up_rates", "load_facts"]

STANCES = ("honest", "positive")
LONGEST_TURN = 10_000
LONGEST_PERSONA = 2000
MOST_MESSAGES = 10_000

Messages = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Reply(Result):
    """Its lines are the parts of the reply, in the order that they are said."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def __str__(self) -> str:
        return self.text


class Chat:
    """`say` keeps a history. `reply` and `embellish` keep nothing, so threads can share them."""

    def __init__(
        self,
        reviews: Reviews | Path | str | None = None,
        facts: Facts | Path | str | None = None,
        *,
        stance: str = "honest",
        strategy: str = "diverse",
        form: str = "mixed",
        flourish: bool = True,
        persona: str = "",
        model: str = "",
        llm: str = "",
        llm_model: str = "",
        crisis_reply: str = "",
        log: Path | str | None = None,
        seed: int = 0,
        text_column: str = "",
        topic_column: str = "",
    ) -> None:
        check_choice("--stance", stance, STANCES)
        check_choice("--strategy", strategy, STRATEGIES)
        check_choice("--form", form, ("mixed", *FORMS))
        if len(persona) > LONGEST_PERSONA:
            raise OptionError(f"--persona is over the limit of {LONGEST_PERSONA:,} characters.")
        if log and (form != "mixed" or not flourish):
            raise OptionError("--log picks each form at random, so leave out --form and --plain.")
        if llm:
            with reading_options():
                checked_address(llm, llm_model)
        if isinstance(facts, Path | str):
            facts = load_facts(facts)
        if isinstance(reviews, Path | str):
            reviews = load_reviews(reviews, text_column=text_column, topic_column=topic_column)
        self._knowledge = Knowledge(reviews, facts)
        positive = stance == "positive"
        taste = Taste(self._knowledge, positive=positive, strategy=strategy, seed=seed)
        voice = Voice(persona.strip() or PERSONA, model or SMOLLM, llm, llm_model, seed)
        self._manager = Manager(
            Answers(self._knowledge, taste, voice, positive),
            crisis_reply.strip() or phrase("crisis"),
            flourish,
            form,
            Experiment(log) if log else None,
        )
        self.history: list[dict[str, str]] = []
        self._lock = threading.Lock()

    @property
    def topics(self) -> list[str]:
        """What it has reviews or facts on."""
        return list(self._knowledge.titles.topics)

    def say(self, text: str) -> Reply:
        """The reply to the next turn. A turn that fails leaves the history as it was."""
        with self._lock:
            asked = {"role": "user", "content": text}
            reply = self.reply([*self.history[1 - MOST_MESSAGES :], asked])
            self.history += [asked, {"role": "assistant", "content": reply.text}]
            return reply

    def reply(self, messages: Messages) -> Reply:
        """The reply to a history of {"role", "content"} messages that ends with the user's."""
        return self._respond(messages, None)

    def embellish(self, reply: str, messages: Messages) -> Reply:
        """Your own bot's reply to `messages`, with or without a flourish. No model talks."""
        if not isinstance(reply, str) or not reply.strip():
            raise InputError("The reply to embellish is empty.")
        return self._respond(messages, reply)

    def _respond(self, messages: Messages, given: str | None) -> Reply:
        memory = Memory(_checked(messages), self._knowledge)
        understood = {"kind": memory.turn.kind, "topic": memory.focus.topic}
        lines = self._manager.respond(memory, given)
        return Reply({"turn": memory.turn.text}, lines, understood=understood)


def _checked(messages: Messages) -> list[Message]:
    """Only what the user and the bot said. System and tool messages are passed over."""
    if len(messages) > MOST_MESSAGES:
        raise InputError(f"The history is over the limit of {MOST_MESSAGES:,} messages.")
    kept: list[Message] = []
    for number, message in enumerate(messages, 1):
        if not isinstance(message, Mapping) or "role" not in message:
            raise InputError(f'Message {number} must be like {{"role": "user", "content": "hi"}}.')
        role, content = message["role"], message.get("content")
        if role not in ("user", "assistant") or (role == "assistant" and not content):
            continue
        if not isinstance(content, str):
            raise InputError(f"The content of message {number} must be text.")
        # A client keeps a refused turn in its history, and that must not end the conversation.
        if len(content) > LONGEST_TURN and number == len(messages):
            raise InputError(f"A turn is over the limit of {LONGEST_TURN:,} characters.")
        content = content[:LONGEST_TURN]
        kept.append(
            {"role": role, "content": content if content.isprintable() else _printable(content)}
        )
    if not kept or kept[-1]["role"] != "user" or not kept[-1]["content"].strip():
        raise InputError("There is nothing to reply to: the last message must be the user's words.")
    return kept


def _printable(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines()))
