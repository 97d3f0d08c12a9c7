"""Read a frame's text into a skeleton."""

import re
from functools import lru_cache

from bonmot.errors import InputError
from bonmot.knowledge.book.roles import NUMBERED_ROLES, ROLES
from bonmot.knowledge.skeleton import Agreement, Skeleton, Slot

_MARKED = re.compile(r"(\{[^{}\[\]]*\}|\[[^{}\[\]]*\])")
_SLOT = re.compile(r"\{([a-z]+)([23]?)(?:\.([a-z]+))?\}")


@lru_cache(30_000)
def parse_frame(text: str) -> Skeleton:
    skeleton = Skeleton(tuple(_piece(part) for part in _MARKED.split(text) if part))
    if not skeleton.slots:
        raise InputError("it has no slot, such as {unit}")
    agrees = any(isinstance(piece, Agreement) for piece in skeleton.pieces)
    if agrees and not any(slot.role in NUMBERED_ROLES for slot in skeleton.slots):
        raise InputError("it has [singular|plural] forms, but no slot for them to agree with")
    return skeleton


@lru_cache(30_000)
def _piece(part: str) -> str | Slot | Agreement:
    if not _MARKED.fullmatch(part):
        if stray := re.search(r"[{}\[\]|]", part):
            raise InputError(f'it has a stray "{stray[0]}"')
        return part
    if part.startswith("["):
        forms = part[1:-1].split("|")
        if len(forms) != 2:
            raise InputError(f"{part} needs two forms, as in [has|have]")
        return Agreement(*forms)
    found = _SLOT.fullmatch(part)
    if not found or found[1] not in ROLES:
        raise InputError(f"{part} is not a slot; the roles are {', '.join(ROLES)}")
    role, copy, suffix = found[1], found[2], found[3] or ""
    if suffix not in ROLES[role]:
        raise InputError(f'{{{role}}} has no form ".{suffix}"')
    return Slot(role + copy, ROLES[role][suffix], role)
