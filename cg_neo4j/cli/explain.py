"""`cgneo explain`."""

from typing import TYPE_CHECKING, Annotated

import typer

from cg_neo4j.cli import relations
from cg_neo4j.cli.console import Format, FormatOption, emit, printable, show, show_table
from cg_neo4j.cli.drawing import line_of
from cg_neo4j.cli.schemas import show_evidence
from cg_neo4j.cli.session import ControllerOption, EncoderOption, FastOption, SeedOption, opened
from cg_neo4j.cli.subnet import show_explanation

if TYPE_CHECKING:
    from cg_neo4j.agent.mining import EdgeCounts, KindCounts
    from cg_neo4j.extraction.accounts import Account
    from cg_neo4j.memory.explaining import Explanation


def explain(
    text: Annotated[
        str | None, typer.Argument(help="One sentence, or with --query one query.")
    ] = None,
    relation: relations.RelationOption = None,
    query: Annotated[bool, typer.Option("--query", help="Explain a query's subnet.")] = False,
    output: FormatOption = Format.TEXT,
    controller: ControllerOption = None,
    fast: FastOption = False,
    encoder: EncoderOption = None,
    seed: SeedOption = 0,
) -> None:
    """Show a sentence's statements, your schema's findings, and why each came out so.

    Example: cgneo explain "Rain flooded the streets of Leeds."
    """
    text = relations.text_or(relation, text)
    if relation:
        return relations.explain(relation, output)
    with opened(controller, fast, encoder, seed) as memory:
        if query:
            subnet = memory.subnets.explain(text, fast)
            return emit(subnet.record()) if output is Format.JSONL else show_explanation(subnet)
        found = memory.explain(text)
    return emit(found.record()) if output is Format.JSONL else _show(found)


def _show(found: "Explanation") -> None:
    from rich.text import Text

    deciders = ", ".join(f"{name} {count}" for name, count in found.deciders.items())
    show(line_of(found.graph))
    how = "Replayed, as it was taught." if found.replayed else f"Confidence {found.confidence:.2f}."
    show(f"{how} Actions decided by: {deciders or 'none'}.\n")
    for number, statement in enumerate(found.statements, 1):
        _show_statement(number, statement)
    if not found.statements:
        show("It makes no statement.\n")
    for a, name, b, confidence, origin in found.relations:
        show(printable(f"({a})-[{name}]->({b})  {confidence:.2f}: {relations.ORIGINS[origin]}"))
    if found.relations:
        show("")
    if found.schema:
        show_evidence(found.schema)
    show_table(
        ["word", "kind", "probability", "examples drew the word as", "and its tag as"],
        (
            [
                word.word,
                word.kind or "left out",
                f"{word.probability:.2f}",
                _kinds(word.word_counts),
                f"{word.tag}: {_kinds(word.tag_counts)}",
            ]
            for word in found.words
        ),
    )
    if found.edges:
        nodes = found.graph.nodes
        show("")
        show_table(
            ["edge", "probability", "examples joined these words", "and their tags"],
            (
                [
                    f"{nodes[edge.source].label} → {nodes[edge.target].label}",
                    f"{edge.probability:.2f}",
                    _drawn(edge.word_counts),
                    _drawn(edge.tag_counts),
                ]
                for edge in found.edges
            ),
        )
    show("\nNearest taught examples:" if found.nearest else "\nNo example shares a word with it.")
    for near in found.nearest:
        show(Text.assemble((f"  {near.similarity:.2f}  ", "green"), line_of(near.graph)))


def _show_statement(number: int, statement: "Account") -> None:
    from rich.text import Text

    rows = []
    for part in statement.roles:
        is_other = part.term and part.term.casefold() not in part.phrase.casefold()
        meant = part.term if is_other else None
        if part.statement is not None:
            meant = f"statement {part.statement + 1}"
        rows.append((part.role, f"{part.phrase} = {meant}" if meant else part.phrase))
    rows += [(name, said) for name in ("source", "condition") if (said := getattr(statement, name))]
    for fact in statement.facts:
        limits = [f"{n}: {said}" for n in ("time", "place", "amount") if (said := getattr(fact, n))]
        edge = f"({fact.subject})-[{fact.verb}]->({fact.object})"
        rows.append(("FACT", "  ".join([edge, *limits, *fact.qualifiers])))
    if not statement.facts:
        reasons = ["negated"] * statement.negated + [statement.modality or ""] * statement.hedged
        rows.append(("no FACT", ", ".join(reasons) or "it makes no edge between two terms"))
    graph = "taught" if statement.taught else "parsed"
    rows.append(("made by", f"the rule '{statement.rule}', from the {graph} graph"))
    sides = filter(None, (statement.subject, statement.predicate, statement.object))
    show(Text(printable(f"{number}. {' | '.join(sides)}"), "bold"))
    width = max(len(name) for name, _ in rows)
    for name, said in rows:
        show(Text.assemble((f"   {printable(name):{width}}  ", "dim"), printable(said)))
    show("")


def _kinds(counts: "KindCounts") -> str:
    sizes = {"concept": counts.concept, "relation": counts.relation, "left out": counts.omitted}
    return ", ".join(f"{kind} {size:,}" for kind, size in sizes.items() if size) or "never seen"


def _drawn(counts: "EdgeCounts") -> str:
    return f"{counts.drawn:,} of {counts.seen:,} times" if counts.seen else "never seen"
