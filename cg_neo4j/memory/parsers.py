"""A memory's parsers, and storing sentences again as soon as a verdict changes them."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cg_neo4j.errors import EmptyMemoryError
from cg_neo4j.memory import starter
from cg_neo4j.memory.parsing import ControllerChoice, Parser
from cg_neo4j.progress import Progress
from cg_neo4j.store import examples
from cg_neo4j.store.database import Database
from cg_neo4j.text.tokens import sentence_key


class Parsers:
    """One parser for each choice of controller, kept until the examples or the verdicts change."""

    def __init__(self, db: Database, home: Path, progress: Progress):
        self._db, self._home, self._progress = db, home, progress
        self._kept: dict[ControllerChoice, Parser] = {}

    def of(self, choice: ControllerChoice) -> Parser:
        if choice.learns:
            starter.provide(self._db, examples.SENTENCES, self._progress)
        fingerprint, kept = examples.fingerprint(self._db), self._kept.get(choice)
        if kept is None or kept.fingerprint != fingerprint:
            kept = Parser(self._db, self._home, choice, self._progress, fingerprint, kept)
            self._kept[choice] = kept
        return kept

    def clear(self) -> None:
        self._kept.clear()

    def restate(self, texts: Iterable[str]) -> int:
        """Parse again the stored sentences with these texts, and say how many there were."""
        from cg_neo4j.store import documents

        keys, by_choice = set(map(sentence_key, texts)), defaultdict(list)
        for listed, learner in documents.with_sentences(self._db, sorted(keys)) if keys else ():
            by_choice[ControllerChoice.of(learner)].append(listed)
        count = 0
        for choice, own in by_choice.items():
            from cg_neo4j.memory.reading import Run

            # With the last example gone there is no parser, and the sentence waits for a reparse.
            with suppress(EmptyMemoryError):
                count += Run(self._db, self.of(choice), self._progress).restate(own, keys).sentences
        return count

    def regather(self, document: str) -> None:
        """Find the entities and relations of a stored document again. Its graphs stay."""
        from cg_neo4j.memory.reading import Run
        from cg_neo4j.store import sentences
        from cg_neo4j.store.documents import Listed

        if graphs := sentences.stored(self._db, [document])[document]:
            parser = self.of(ControllerChoice.of(graphs[0]["learner"]))
            Run(self._db, parser, self._progress).restate([Listed(document, len(graphs))])
