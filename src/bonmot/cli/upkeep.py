"""`bonmot doctor` and `bonmot lint`."""

import platform
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from bonmot.errors import BonmotError, SetupError
from bonmot.home import home, is_intact, models_folder

EXTRAS = {
    "build": ("dask", "nltk", "wordfreq"),
    "speech": ("av",),
    "train": ("torch", "transformers", "peft"),
}


def doctor() -> None:
    """Check what is installed, and show what will be fetched at first use."""
    from importlib.metadata import version

    print(f"bonmot   {version('bonmot')}, on Python {platform.python_version()}")
    print(f"home     {home()}")
    parts = {"files": _files, "book": _book, "pack": _pack, "critic": _critic}
    sound = [_report(name, describe) for name, describe in parts.items()]
    _missing_models()
    sound.append(_stored_models())
    for extra, modules in EXTRAS.items():
        installed = all(map(find_spec, modules))
        print(
            f"{extra:8} {'installed' if installed else f'not installed: add the [{extra}] extra'}"
        )
    if not all(sound):
        raise Exit(1)


def _report(name: str, describe: Callable[[], str]) -> bool:
    try:
        print(f"{name:8} {describe()}")
    except BonmotError as error:
        print(f"{name:8} {error}")
        return False
    return True


def _files() -> str:
    """Against the hashes that pip recorded. An editable install has none."""
    import base64
    import hashlib
    from importlib.metadata import files

    own = [file for file in files("bonmot") or () if file.parts[0] == "bonmot"]
    recorded = {Path(file.locate()): file.hash for file in own if file.hash}
    for path, expected in recorded.items():
        digest = hashlib.new(expected.mode, path.read_bytes() if path.exists() else b"").digest()
        if base64.urlsafe_b64encode(digest).decode().rstrip("=") != expected.value:
            raise SetupError(f"{path} has changed since it was installed. Install Bonmot again.")
    return f"{len(recorded):,} as installed" if recorded else "in a checkout"


def _book() -> str:
    from bonmot.knowledge.book import load_book

    book = load_book()
    sections = {
        "frames": book.frames, "products": book.product_tables, "adjectives": book.adjectives,
        "images": book.images, "expressions": book.expressions,
    }  # fmt: skip
    return ", ".join(f"{len(entries):,} {name}" for name, entries in sections.items())


def _pack() -> str:
    from bonmot.knowledge.pack import load_pack, pack_folder
    from bonmot.knowledge.storage import Store

    Store(pack_folder()).verify()
    return f"{len(load_pack()):,} words, in {pack_folder()}"


def _critic() -> str:
    from bonmot.critic.scorer import load_scorer

    scorer = load_scorer()
    return f"{len(scorer.parts.lifts):,} rated parts, in {scorer.folder}"


def _missing_models() -> None:
    from bonmot.language.parser import PARSER
    from bonmot.neural import hub

    uses = {
        hub.folder_name(hub.MINILM): "slogan and score",
        hub.folder_name(hub.FLAN_T5): "--method t5",
        PARSER.name: "--about, --skeletons and headline",
        hub.folder_name("intfloat/e5-base-v2"): "headline",
        hub.folder_name("FacebookAI/roberta-base"): "headline --expression and interpret --context",
        hub.folder_name("FacebookAI/roberta-large"): "headline --expression",
        hub.folder_name("HuggingFaceTB/SmolLM2-360M-Instruct"): "small talk in chat",
    }
    for name, use in uses.items():
        if not (models_folder() / name).is_dir():
            print(f"model    {name}: fetched at first use, for {use}")


def _stored_models() -> bool:
    intact = {folder: is_intact(folder) for folder in sorted(models_folder().glob("[!.]*/"))}
    for folder in intact:
        if not intact[folder]:
            print(f"model    {folder.name}: damaged, and will be replaced when it is next needed")
        elif not folder.name.startswith("index-"):  # these are many and small
            size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            print(f"model    {folder.name}: {size / 1e6:.0f} MB")
    return all(intact.values())


def lint(
    folder: Annotated[Path | None, Argument(help="Your book. The shipped one if left out.")] = None,
) -> None:
    """Check a book folder for entries that would print a broken line."""
    from bonmot.knowledge.book import Book
    from bonmot.knowledge.book.files import SHIPPED, book_files
    from bonmot.knowledge.book.lint import lint as faults_in

    folder = folder or SHIPPED
    files = book_files(folder)
    problems = faults_in(folder, Book([SHIPPED, folder]))
    print("\n".join(problems) or f"No faults in {len(files)} file{'s' * (len(files) > 1)}.")
    if problems:
        raise Exit(1)
