"""A whole build: shard, parse, count twice, compile and write."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from bonmot.errors import InputError, SetupError
from bonmot.knowledge.pack import SHIPPED, Pack
from bonmot.knowledge.storage import Entry, write_store
from bonmot.language.parser import PARSER
from bonmot.workshop.build import cluster, corpus, sources
from bonmot.workshop.build.counting import Pairs, Tally, Vocabulary
from bonmot.workshop.build.own_pack import OwnPack


class Compiler(Protocol):
    @property
    def vocabulary(self) -> Vocabulary: ...

    def entries(self, pairs: Pairs) -> dict[str, Entry]: ...


@dataclass(frozen=True)
class Build:
    out: Path
    work: Path
    scheduler: str | None = None
    workers: int | None = None
    shard_words: int = corpus.SHARD_WORDS
    report: Callable[[str], object] = lambda step: None

    def from_own_text(self, paths: Sequence[Path], alone: bool = False) -> Pack:
        files = corpus.text_files(paths, but=[self.out, self.work])
        base = Pack(SHIPPED)
        passages = [corpus.own_passages(files)]
        return self._run("own text", passages, lambda tally: OwnPack(tally, base, alone))

    def from_default_sources(self, gcide: Path = sources.GCIDE) -> Pack:
        if not gcide.is_file():
            raise InputError(
                f"The default corpus needs GCIDE, and {gcide} is missing. Install Debian's "
                "dict-gcide, or give its gcide.dict.dz with --gcide."
            )
        if not (find_spec("torch") and find_spec("transformers")):
            raise SetupError("The default build needs PyTorch: pip install '.[build,train]'.")
        from bonmot.workshop.build.default_pack import DefaultPack  # NLTK takes a second to import

        passages = corpus.default_passages(sources.CORPORA.fetch(), gcide)
        return self._run("default", passages, lambda tally: DefaultPack(tally, self.work))

    def _make_folders(self) -> None:
        try:
            for folder in (self.out, self.work):
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot make the folder {error.filename}: {error.strerror}."
            ) from error

    def _run(
        self, name: str, texts: Iterable[Iterable[str]], compiler_for: Callable[[Tally], Compiler]
    ) -> Pack:
        self._make_folders()
        self.report("Reading the text")
        folder = self.work.resolve() / "shards"
        shards = [s for text in texts for s in corpus.write_shards(text, folder, self.shard_words)]
        if not shards:
            raise InputError("There is no text in those files.")
        PARSER.fetch()
        with cluster.connect(self.scheduler, self.workers) as client:
            parses = cluster.parse(client, shards)
            self.report("Choosing the vocabulary")
            tally = cluster.tally(client, parses)
            compiler = compiler_for(tally)
            self.report(f"Counting pairs in {tally.words:,} words")
            pairs = cluster.count(client, parses, compiler.vocabulary)
        self.report("Compiling")
        about = {"corpus": name, "words": tally.words, "sentences": tally.sentences}
        write_store(self.out, compiler.entries(pairs), about)
        return Pack(self.out)
