"""Say an expression of someone: "Because you're worth it" becomes "Because Diaz is worth it"."""

from collections.abc import Iterator
from typing import Any

from bonmot.headline.cast import Party
from bonmot.language.inflect import conjugate

SUBJECTS, OBJECTS, OWNERS = {"i", "we", "you"}, {"me", "us", "you"}, {"my", "our", "your"}
# A verb after "I", "we" or "you", as it goes after one and after several.
IRREGULAR = {
    **dict.fromkeys(("am", "are", "'m", "'re"), ("is", "are")),
    **dict.fromkeys(("have", "'ve"), ("has", "have")),
    "'ll": ("will", "will"),
    "'d": ("would", "would"),
}


def starring(doc: Any, party: Party) -> Iterator[tuple[str, str, tuple[str, str] | None]]:
    """Each as (the way it was made, the line, its swap)."""
    if any(token.lower_.endswith(("self", "selves")) for token in doc):
        return
    pronouns = [token for token in doc if token.lower_ in SUBJECTS | OBJECTS | OWNERS]
    owners = {token.i: "their" for token in pronouns if token.lower_ == "your"}
    if _is_command(doc) and len(owners) == len(pronouns):
        # "His" or "her" would be a guess.
        if party.plural or not owners:
            changes = {0: doc[0].lower_} | owners | _agreeing(doc[:].root, party, "VB")
            yield "command", f"{party.name} {_rewritten(doc, changes)}", None
    elif len(pronouns) == 1:
        token = pronouns[0]
        way, changes = "object", {token.i: party.name}
        if token.lower_ in OWNERS:
            way, changes = "owner", {token.i: party.possessive}
        elif token.dep_.startswith("nsubj"):
            way, changes = "subject", changes | _agreeing(token.head, party)
        yield way, _rewritten(doc, changes), (token.text, changes[token.i])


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


def _rewritten(doc: Any, changes: dict[int, str]) -> str:
    return "".join(changes.get(token.i, token.text) + token.whitespace_ for token in doc)
