"""spaCy's small English pipeline: tags, lemmas, dependencies and named entities."""

from functools import cache
from typing import TYPE_CHECKING

from bonmot.home import reading_model
from bonmot.language.conda import CondaPackage

if TYPE_CHECKING:
    from spacy.language import Language

PARSER = CondaPackage(
    name="en_core_web_sm-3.8.0",
    archive="noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    megabytes=13,
    inside="site-packages/en_core_web_sm/en_core_web_sm-3.8.0",
)


@cache
def load_parser(*without: str) -> "Language":
    """`without` names components to leave out."""
    import spacy

    folder = PARSER.fetch()
    with reading_model(folder.parent):
        return spacy.load(folder, exclude=["senter", *without])  # the parser finds the sentences
