"""Say an expression of someone: "Because you're worth it" becomes "Because Diaz is worth it"."""

from collections.abc import Iterator
from typing import Any

from bonmot.headline.bending.expression import Expression
from bonmot.headline.cast import Party
from bonmot.language.inflect import conjugate
from bonmot.twist.by_syntax import opened

PERSONS = {
    **dict.fromkeys(("i", "we", "me", "us", "my", "our"), "first"),
    **dict.fromkeys(("you", "your"), "second"),
}
OWNERS = {"my", "our", "your"}
# A verb after "I", "we" or "you", as it goes after one and after several.
IRREGULAR = {
    **dict.fromkeys(("am", "are", "'m", "'re"), ("is", "are")),
    **dict.fromkeys(("have", "'ve"), ("has", "have")),
    "were": ("was", "were"),
    "'ll": ("will", "will"),
    "'d": ("would", "would"),
}

Starring = tuple[str, str, tuple[str, str] | None]  # the way it was made, the line, its swap


def starring(expression: Expression, party: Party) -> Iterator[Starring]:
    doc = expression.doc
    if any(token.lower_.endswith(("self", "selves")) for token in doc):
        return
    pronouns = [token for token in doc if token.lower_ in PERSONS]
    owners = {token.i: "their" for token in pronouns if token.lower_ == "your"}
    # For one person, "his" or "her" would be a guess.
    if _is_command(doc) and len(owners) == len(pronouns) and (party.plural or not owners):
        changes = {0: doc[0].lower_} | owners | _agreeing(doc[:].root, party, "VB")
        yield "command", f"{party.name} {_rewritten(expression, changes)}", None
    its = [token for token in doc if token.lower_ == "it" and token.dep_ in ("dobj", "pobj")]
    persons = [PERSONS.get(token.lower_) for token in (*pronouns, *its)]
    for token, person in zip((*pronouns, *its), persons, strict=True):
        # "We mind the pipes, you relax" has two parties, but "Your life, your way" has one.
        if persons.count(person) > 1:
            continue
        way, changes = "object", {token.i: party.name}
        if token.lower_ in OWNERS:
            way, changes = "owner", {token.i: party.possessive}
        elif token.dep_.startswith("nsubj"):
            way, changes = "subject", changes | _agreeing(token.head, party)
        if token.i and token.nbor(-1).text in ".?!":
            changes[token.i] = opened(changes[token.i])
        yield way, _rewritten(expression, changes), (token.text, changes[token.i])


def _is_command(doc: Any) -> bool:
    """One plain command: "Seize the day", but not "Let's go" or "Think big, spend small"."""
    root = doc[:].root
    alone = not any(t.is_punct or t.pos_ == "CCONJ" for t in doc[:-1])
    leads = all(token.pos_ == "ADV" for token in doc[: root.i])
    return alone and leads and root.tag_ == "VB" and root.lower_ not in ("let", "be")


def _agreeing(verb: Any, party: Party, tag: str = "VBP") -> dict[int, str]:
    finite = next((child for child in verb.children if child.dep_.startswith("aux")), verb)
    if forms := IRREGULAR.get(finite.lower_):
        return {finite.i: " " * finite.text.startswith("'") + forms[party.plural]}
    if party.plural or finite.tag_ != tag:
        return {}
    return {finite.i: conjugate(finite.lower_, "VBZ")}


def _rewritten(expression: Expression, changes: dict[int, str]) -> str:
    """Words that stay keep the capitals that the user gave them."""
    return "".join(
        changes.get(token.i, expression.text[token.idx : token.idx + len(token)])
        + token.whitespace_
        for token in expression.doc
    )
