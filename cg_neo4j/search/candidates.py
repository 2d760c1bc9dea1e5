"""A whole route as a candidate: whether it can answer at all, its answers, and its Cypher."""

from functools import cached_property

from cg_neo4j.search.answers import Answer, AnswerQuery
from cg_neo4j.search.features import SAMPLE, JudgedRoute
from cg_neo4j.search.guesses import WEIGHED, faults
from cg_neo4j.search.ranker import Candidate, plain, summed
from cg_neo4j.search.routes import CypherClause
from cg_neo4j.store.answers import script
from cg_neo4j.text import closed

_VERDICTS = (("yes", "perhaps"), ("no", "perhaps not"))
_STATED = ("filler", "with_term", "with_words", "stating", "statement", "verbs")


class Routed(Candidate):
    """It has no `features` if it cannot answer a question of this kind."""

    def __init__(self, judged: JudgedRoute):
        question, route = self._question, self._route = judged.question, judged.route
        self._trails = (
            [t for t in route.trails if t.negated] if question.is_negated else route.trails
        )
        self.origin, self.truncated = judged.origin, any(step.truncated for step in route.steps)
        is_list = question.asks not in ("whether", "count") and not question.comparison
        self.is_simple = is_list and len(route.edges) == 1
        if self.is_simple and self.origin == "text" and self._trails and len(self.labels) == 1:
            thing = self._trails[0].thing
            self.is_phrase = thing.type in (None, "quantity") and " " in thing.label
        if is_list and self.origin == "base":
            steps = ((s.sort, s.words, s.role, s.sort == "test" and s.name) for s in route.steps)
            self.shape = (*(thing.id for thing in route.first), *steps)
        doubtful = {at for step in route.steps for at in step.doubtful}
        words = [question.words[at] for at in sorted({*judged.left, *doubtful})]
        self.unchecked = tuple(w.text for w in words if w.node is not None or w.is_name)
        own = set(faults(judged))
        is_sound = self._is_whole(judged) and own <= (WEIGHED if self.shape else set())
        weighed = ((f"fault: {name}", 1) for name in own)
        self.features = summed([*judged.features(), *weighed]) if is_sound else {}

    def answers(self) -> list[Answer]:
        asks, trails = self._question.asks, self._trails
        if asks == "whether":
            return [trail.answer(_VERDICTS[trail.negated][trail.hedged]) for trail in trails]
        if asks == "count" and not self._has_numbers():
            facts = {t.thing.id: t for t in reversed(trails) if not (t.negated or t.hedged)}
            evidence = dict.fromkeys(piece for t in facts.values() for piece in t.evidence)
            return [Answer(str(len(facts)), None, 0, tuple(reversed(evidence)))] if facts else []
        return [t.answer(None if t.thing.label else str(t.evidence[-1])) for t in trails]

    @cached_property
    def labels(self) -> frozenset[str]:
        if self._question.asks in ("whether", "count") or not self._trails[0].thing.label:
            return super().labels
        return frozenset(plain(trail.thing.label) for trail in self._trails)

    def query(self) -> AnswerQuery:
        route, clauses = self._route, list[CypherClause]()
        is_based = route.steps[0].clauses[0].name == "resources"
        for at, step in enumerate(route.steps):
            if route.steps[at + 1 :] and route.steps[at + 1].role == "by value":
                continue  # The hop to the values is the comparison's own.
            if step.origin and _ends_in_statements(clauses):
                clauses.append(CypherClause("undenied"))
            if step.origin and at and (step.origin == "base") != is_based:
                clauses.append(CypherClause("to_base" if step.origin == "base" else "to_text"))
            is_based = step.origin == "base" if step.origin else is_based
            clauses += step.clauses
        is_count = self._question.asks == "count" and not self._has_numbers()
        is_stated = _ends_in_statements(clauses)
        ending = ("count" if is_count else "answers") + ("_stated" if is_stated else "")
        rows = 1 if is_count else len({(t.thing.id, t.negated, t.hedged) for t in self._trails})
        return AnswerQuery(*script([*clauses, (ending, {})]), rows)

    def _is_whole(self, judged: JudgedRoute) -> bool:
        route, asks = self._route, self._question.asks
        if not self._trails or (route.is_of_two and not route.is_compared):
            return False
        if asks == "whether":
            # A "yes" has no label to show that it answers another question.
            return route.steps[-1].sort in ("test", "kind") and not self.unchecked
        if not self._trails[0].thing.label:
            return asks == "list" and not judged.left and route.steps[0].head is None
        values = judged.types.keys() & {"time", "quantity"}
        is_thing = asks in ("who", "where") or any(
            step.sort == "kind" and step.head == self._question.focus for step in route.steps[:-1]
        )
        if (asks == "when" and "time" not in values) or (is_thing and values):
            return False
        is_core = bool(route.hops) and route.hops[-1].role in ("agent", "theme")
        if asks == "where" and is_core and judged.types.keys() <= {"plain", "person"}:
            return False  # "She studied physics" does not say where.
        if asks == "count" and not self._has_numbers():
            things = [trail.thing for trail in self._trails[:SAMPLE]]
            if values or not all(thing.iri or thing.type for thing in things):
                return False
        return bool(route.hops) or route.steps[0].origin == "base"

    def _has_numbers(self) -> bool:
        """Whether the ends say how many, as "300 people" does."""
        things = [trail.thing for trail in self._trails[:SAMPLE]]
        words = " ".join(t.label for t in things if not (t.type or t.iri)).lower().split()
        return any(t.type == "quantity" for t in things) or any(map(closed.is_number, words))


def _ends_in_statements(clauses: list[CypherClause]) -> bool:
    names = [clause.name for clause in clauses if clause.name not in ("kind", "chosen")]
    return bool(names) and names[-1] in _STATED
