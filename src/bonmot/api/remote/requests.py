"""What a caller may ask. No field is a path or a model's address, and unknown ones are refused."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from bonmot.api.metaphors import METHODS as METAPHOR_METHODS
from bonmot.api.slogans import METHODS as SLOGAN_METHODS
from bonmot.critic.limits import presets
from bonmot.knowledge.book.roles import TONES
from bonmot.metaphor.forms import FORMS
from bonmot.opinion import STRATEGIES

MOST_STORIES = 1000
MOST_SEEN = 2000
MOST_MESSAGES = 1000

Phrase = Annotated[str, Field(max_length=100)]
Sentence = Annotated[str, Field(max_length=500)]
Page = Annotated[str, Field(max_length=20_000)]
Count = Annotated[int, Field(ge=1, le=50, description="How many lines.")]
Seed = Annotated[
    int, Field(ge=0, lt=2**32, description="0 gives the best lines; any other, a different set.")
]
Feed = Annotated[
    str,
    Field(
        max_length=2000,
        pattern=r"^(example$|[hH][tT][tT][pP][sS]?://)",
        description='The address of a public RSS or Atom feed, or "example".',
        examples=["example"],
    ),
]
Upload = Annotated[
    str | None,
    Field(max_length=64, description="An upload's id, or \"example\". By default, the operator's."),
]


def _examples(*examples: dict[str, object]) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": list(examples)})  # type: ignore[arg-type]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @field_validator("*", mode="before")
    @classmethod
    def _whole_numbers(cls, value: object) -> object:
        """JSON does not tell 7.0 from 7."""
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def without(self, *names: str) -> dict[str, Any]:
        return self.model_dump(exclude=set(names))


class Limited(Request):
    max_chars: int | None = Field(None, ge=1, le=1000, description="Most characters in a line.")
    max_words: int | None = Field(None, ge=1, le=200, description="Most words in a line.")
    avoid: list[Phrase] = Field([], max_length=200, description="Words to keep out, in any form.")
    include: list[Phrase] = Field([], max_length=10, description="Words that every line has.")


class SloganBrief(Request):
    model_config = _examples({"concept": "car", "property": "elegant"})

    concept: Phrase | None = Field(None, description="What is sold: car, coffee shop.")
    property: Phrase | None = Field(None, description="What to convey: elegant. Or: fast, safe.")
    about: Page | None = Field(None, description="A description of the business.")


class SloganRequest(Limited, SloganBrief):
    brand: Phrase | None = Field(None, description="A name to use in some lines, as typed.")
    vehicle: Phrase | None = Field(None, description="What to compare it to: swan.")
    audience: Phrase | None = Field(None, description="Who it is for: busy parents.")
    tone: Literal[TONES] | None = None  # type: ignore[valid-type]
    spelling: Literal["us", "uk"] = "us"
    preset: Literal[tuple(presets())] | None = Field(  # type: ignore[valid-type]
        None, description="A placement, which sets the most characters."
    )
    method: list[Literal[SLOGAN_METHODS]] = Field(  # type: ignore[valid-type]
        [], max_length=5, description="llm is the operator's own model, if there is one."
    )
    like: list[Sentence] = Field([], max_length=50, description="Lines to steer towards.")
    seen: list[Sentence] = Field([], max_length=MOST_SEEN, description="Lines not to give again.")
    known: list[Sentence] = Field([], max_length=1000, description="Slogans that are taken.")
    board: int | None = Field(None, ge=1, lt=2**53, description="A board whose stars steer.")
    n: Count = 10
    seed: Seed = 0


class ScoreRequest(SloganBrief):
    model_config = _examples({"line": "Rise and dine.", "concept": "diner"})

    line: Sentence = Field(description="The line to rate.")


class MetaphorRequest(Limited):
    model_config = _examples({"topic": "love"})

    topic: Phrase = Field(description="What the metaphor is about: love.")
    property: Phrase | None = Field(None, description="What it should read as: creative.")
    vehicle: Phrase | None = Field(None, description="What to compare it to: lottery.")
    form: Literal[FORMS] = "one-round"  # type: ignore[valid-type]
    method: Literal[METAPHOR_METHODS] | None = None  # type: ignore[valid-type]
    n: Count = 10
    seed: Seed = 0


class InterpretRequest(Request):
    model_config = _examples({"tenor": "lawyer", "vehicle": "shark"})

    tenor: Phrase = Field(description="What is described: lawyer.")
    vehicle: Phrase = Field(description="What it is said to be: shark.")
    among: list[Phrase] = Field([], max_length=50, description="Rank only these properties.")
    context: Sentence | None = Field(None, description="The sentence, with _ for the property.")
    n: Count = 10


class RelatedRequest(Request):
    model_config = _examples({"word": "coffee"})

    word: Phrase
    n: Count = 50


class NewsStory(Request):
    title: Annotated[str, Field(max_length=2000)]
    description: Page = ""
    link: Annotated[str, Field(max_length=2000)] = ""
    published: Phrase = ""


class FeedRequest(Request):
    feed: Feed


class HeadlineRequest(Limited):
    model_config = _examples({"story": "Bakery wins national prize for its sourdough"})

    feed: Feed | None = None
    story: Annotated[str, Field(max_length=2000)] | None = Field(None, description="One story.")
    stories: list[NewsStory] = Field([], max_length=MOST_STORIES)
    expression: list[Sentence] = Field(
        [], max_length=50, description="Your own slogans, to bend to the news."
    )
    allow_sensitive: bool = Field(False, description="Overrule the taste check, for `story` only.")
    n: Count = 5
    seed: Seed = 0


class OpinionRequest(Request):
    model_config = _examples({"reviews": "example"})

    reviews: Upload = None
    texts: list[Annotated[str, Field(max_length=5000)]] = Field(
        [], max_length=200, description="Reviews given here, in place of a file."
    )
    topic: Sentence = Field("", description="A value of the topic column, or any text.")
    strategy: Literal[tuple(STRATEGIES)] = "diverse"  # type: ignore[valid-type]
    polarity: Literal["", "positive", "negative", "mixed"] = ""
    n: Count = 5
    seed: Seed = 0


class Message(Request):
    role: Literal["user", "assistant"]
    content: Page


class ChatRequest(Request):
    model_config = _examples(
        {"messages": [{"role": "user", "content": "What's your favorite?"}], "reviews": "example"}
    )

    messages: list[Message] = Field(
        min_length=1, max_length=MOST_MESSAGES, description="The whole history, the user's last."
    )
    reply: Page | None = Field(None, description="Your own bot's reply, to add a flourish to.")
    reviews: Upload = None
    facts: Upload = None
    stance: Literal["honest", "positive"] = Field(
        "honest", description="positive never runs a reviewed thing down. The operator may fix it."
    )
    form: Literal["mixed", "literal", "one-round", "two-round"] = "mixed"
    flourish: bool = True
    persona: Annotated[str, Field(max_length=2000)] = Field(
        "", description="Used unless the operator has set one."
    )
    seed: Seed = 0
