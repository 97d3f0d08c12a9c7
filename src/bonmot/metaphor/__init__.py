"""Read and make metaphors, after Alnajjar and Toivonen (2021) and Zheng et al. (2020).

A model is loaded only by `context`, and for a topic that the book does not list.
"""

from bonmot.metaphor.association import related
from bonmot.metaphor.forms import Metaphor
from bonmot.metaphor.matching import all_metaphors, best_metaphors, guess_closeness, metaphors_by
from bonmot.metaphor.meaning import Meaning, interpret, reading
from bonmot.metaphor.mentions import Mention, stands_for_another, topics_in
from bonmot.metaphor.vehicles import Vehicle, apt_vehicles

__all__ = [
    "Meaning", "Mention", "Metaphor", "Vehicle", "all_metaphors", "apt_vehicles", "best_metaphors",
    "guess_closeness", "interpret", "metaphors_by", "reading", "related", "stands_for_another",
    "topics_in",
]  # fmt: skip
