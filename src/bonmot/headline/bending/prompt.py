"""What the reader is shown of a bent line."""

from difflib import SequenceMatcher

from bonmot.headline.bent import ECHO
from bonmot.headline.notes import echo
from bonmot.headline.story import Story
from bonmot.language.words import all_stems, words

# Words of a summary that are shown around the one that a line takes from it.
AROUND = 5


def _change(expression: str, line: str) -> tuple[str, str]:
    """The words that went, and the words that came."""
    before, after = words(expression), words(line)
    steps = [s for s in SequenceMatcher(None, before, after).get_opcodes() if s[0] != "equal"]
    old = " ".join(word for _, start, end, _, _ in steps for word in before[start:end])
    return old, " ".join(word for _, _, _, start, end in steps for word in after[start:end])


def _excerpt(story: Story, new: str) -> str:
    missing, said = all_stems(new) - all_stems(story.headline), story.summary.split()
    at = next((at for at, word in enumerate(said) if all_stems(word) & missing), None)
    return "" if at is None else f" ({' '.join(said[max(0, at - AROUND) : at + AROUND])})"


def prompt(story: Story, expression: str, line: str) -> str:
    """A model of text cannot hear, so it is told which swaps are puns."""
    old, new = _change(expression, line)
    if old:
        note = f"pun on {old}" if echo(old, new) >= ECHO else f"not {old}"
    else:
        note = "added" if new else "same"
    return f"{story.headline}{_excerpt(story, new)}</s> {line} ({note})"
