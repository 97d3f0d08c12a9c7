"""How a line differs from its expression."""

from difflib import SequenceMatcher

from bonmot.language.words import WORD

Span = tuple[int, int]


def _spans(expression: str, line: str) -> list[tuple[Span, Span]]:
    """Where each run of changed words lies in both. An "a" that became "an" is no change."""
    before, after = (list(WORD.finditer(text)) for text in (expression, line))
    one, other = (
        ["a" if word[0].lower() == "an" else word[0].lower() for word in said]
        for said in (before, after)
    )
    return [
        (
            (before[start].start(), before[end - 1].end()) if start < end else (0, 0),
            (after[new_start].start(), after[new_end - 1].end()) if new_start < new_end else (0, 0),
        )
        for kind, start, end, new_start, new_end in SequenceMatcher(None, one, other).get_opcodes()
        if kind != "equal"
    ]


def changes(expression: str, line: str) -> list[tuple[str, str]]:
    """Each run of words that went, with those that came. Either may be empty."""
    spans = _spans(expression, line)
    return list(dict.fromkeys((expression[slice(*old)], line[slice(*new)]) for old, new in spans))


def changed_stretch(expression: str, line: str) -> tuple[str, str] | None:
    """One swap that covers them all: "beans, big mornings" for "screens, big earnings"."""
    found = changes(expression, line)
    if len({(old.lower(), new.lower()) for old, new in found}) < 2:
        return next(iter(found), None)
    (old, new), *_, (last_old, last_new) = _spans(expression, line)
    return expression[old[0] : last_old[1]], line[new[0] : last_new[1]]
