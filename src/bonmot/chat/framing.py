"""What is said before and after a metaphor. A small model's own sentences there are often inane."""

from bonmot.chat.analysis import Turn
from bonmot.chat.candidates import Candidate
from bonmot.chat.phrases import phrase

SURE = 0.8  # of the mood
ECHOES = 0.42  # from this cosine, a metaphor makes the user's own point

_ASKS = r"^(?:\w+ )?(?:(?:what|why|how) (?:is|are|do|does)|whats|(?:do|have) you|is it|isnt)"
_YOUR_TASTE = r"you (?:like|enjoy|love)|are you an?|your favou?rite"
_COMPARES = r"(?:is|are|its|was|feels?|felt|been)(?: \w+)? like an?"
_WON = (
    r"(?:got|been|im|were) (?:promoted|engaged|married)|got (?:the|a|my) (?:job|promotion|raise)|"
    r"graduated|paid off|passed my|celebrated|got (?:its|my|our) first|finally finished"
)
_FOND = r"(?<!dont )(?:i|i \w+) (?:love|adore)|favou?rite|best part|nothing beats|obsessed"
_GLAD = r"great|amazing|wonderful|lovely|happy|excited|thrilled|proud|calming|relaxing|loving|fun"
_WEARY = r"exhaust\w+|tired|tiring|draining|drained|wearing me|worn out|never ends?|endless|swamped"
_VEXED = r"ugh|hate|frustrat\w+|annoy\w+|driving me|nightmare|stuck|sick of|fed up|forever"
_HARD = r"hard|harder|hardest|tough|difficult|stress\w*|overwhelm\w+|nervous|scar(?:y|ier)|dread\w*"
_PONDERS = r"(?:been|keep|was) (?:thinking|wondering)|on my mind"
_WISHES = r"i (?:\w+ )?(?:need|want|could use|could do with) an?"
_WEIGHS = r"(?:im|were) (?:thinking (?:about|of)|considering) \w+ing"
_MISSES = r"i (?:\w+ )?miss|nostalgic|homesick|used to|reminds me|when i was"
_BEGUN = r"(?:started|began|taken up|took up|learning|signed up|joined)"
_OWN = r"i(?! think| guess| suppose)|im|ive|my|me|we|weve|our|just"
_AHEAD = r"tomorrow|next (?:week|month)|coming up|on \w+day|in (?:\w+ ){1,2}(?:days|weeks)"
# The kinds of topic that share their questions.
_GROUPS = {
    "feeling": "thought", "idea": "thought", "bond": "people", "person": "people",
    "animal": "animal", "activity": "pursuit", "event": "event", "chore": "chore",
    "food": "taste", "media": "taste", "time": "season", "nature": "season",
}  # fmt: skip


def lead_in(turn: Turn, chosen: Candidate, said: str) -> str:
    """Only where the user's own words show the mood: the wrong sympathy is worse than none."""
    if turn.kind == "taste" and turn.has(_YOUR_TASTE):
        return phrase("lead_secondhand", said, turn.heard)
    if turn.has(_ASKS):
        return ""
    if point := chosen.point:
        is_shown = point.mood == turn.mood != "neutral" and turn.mood_chance >= SURE
        is_shown &= point.mood == "positive" or not turn.has(f"{_GLAD}|{_FOND}|good|nice")
        is_shown |= point.reaction == "echo" and turn.makes_a_point
        return phrase(f"lead_{point.reaction}", said, turn.heard) if is_shown else ""
    cues = {
        "positive": {"won": _WON, "fond": _FOND, "glad": _GLAD},
        "negative": {"weary": _WEARY, "vexed": _VEXED, "hard": _HARD},
    }.get(turn.mood, {})
    for occasion, pattern in {"compares": _COMPARES, **cues}.items():
        if turn.has(pattern):
            return phrase(f"lead_{occasion}", said, turn.heard)
    if not turn.makes_a_point or turn.has(f"{_PONDERS}|{_BEGUN}|{_AHEAD}|{_WISHES}"):
        return ""
    return phrase("lead_echo", said, turn.heard) if chosen.echo >= ECHOES else ""


def follow_up(turn: Turn, chosen: Candidate, said: str) -> str:
    """A question that suits the kind of topic. Once each has been asked, there is none."""
    if chosen.point and not (turn.kind == "taste" and turn.has(_YOUR_TASTE)):
        return "" if chosen.point.question in said else chosen.point.question
    wanted = _wanted(turn, _GROUPS.get(chosen.mention.kind, "thing"))
    # "Is that how it is for you?" is no question for someone who has just said how it is.
    if turn.makes_a_point and wanted.endswith(("neutral", "general")):
        wanted = "point"
    question = phrase(f"ask_{wanted}", said, turn.heard)
    return "" if question in said else question


def _wanted(turn: Turn, group: str) -> str:
    is_sure = turn.mood_chance >= SURE or turn.has(f"{_WEARY}|{_VEXED}|{_HARD}|{_FOND}")
    mood = turn.mood if is_sure else "neutral"
    # The classifier hears a grumble in "chess has taken over my evenings", where none is meant.
    is_trouble = group in ("chore", "animal") or turn.has(f"{_WEARY}|{_VEXED}|{_HARD}|cant|never")
    mood = "neutral" if mood == "negative" and not is_trouble else mood
    if turn.kind == "taste" and turn.has(_YOUR_TASTE):
        return "yours"
    if turn.has(_ASKS):
        return "back"
    if turn.has(_PONDERS):
        return "pondering"
    if turn.has(_WISHES):
        return "wish"
    if turn.has(_WEIGHS):
        return "weighing"
    if turn.has(_MISSES):
        return "missing"
    if turn.mood == "positive" and turn.has(_WON):
        return "won"
    if group == "event" and turn.has(_AHEAD):
        return "ahead"
    if group in ("pursuit", "taste", "thought") and turn.has(_BEGUN):
        return "begun_badly" if mood == "negative" else "begun"
    # A remark on life at large has no story behind it to ask after.
    if (
        group in ("people", "event", "animal", "pursuit")
        and mood == "neutral"
        and not turn.has(_OWN)
    ):
        return "general"
    return f"{group}_{mood}"
