"""What the reader is shown of a bent line."""

from bonmot.headline.bending.changes import changes
from bonmot.headline.bending.puns import is_pun
from bonmot.headline.story import Story
from bonmot.language.words import all_stems

# Words of a summary that are shown around the one that a line takes from it.
AROUND = 5


def _excerpt(story: Story, new: str) -> str:
    missing, said = all_stems(new) - all_stems(story.headline), story.summary.split()
    at = next((at for at, word in enumerate(said) if all_stems(word) & missing), None)
    return "" if at is None else f" ({' '.join(said[max(0, at - AROUND) : at + AROUND])})"


def _note(old: str, new: str) -> str:
    """A model of text cannot hear, so it is told which swaps are puns."""
    if not old:
        return "added"
    return f"{'pun on' if new and is_pun(old, new) else 'not'} {old.lower()}"


def prompt(story: Story, expression: str, line: str) -> str:
    swaps = changes(expression, line)
    notes = ", ".join(_note(*swap) for swap in swaps) or "same"
    excerpt = _excerpt(story, " ".join(new for _, new in swaps))
    return f"{story.headline}{excerpt}</s> {line} ({notes})"
