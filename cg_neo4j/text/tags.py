"""Part-of-speech tags, from the tagger that TextBlob's wheel carries."""

from collections.abc import Sequence

from cg_neo4j.text.tokens import Token


def tag(tokens: Sequence[Token]) -> list[str]:
    """A Penn Treebank tag for each token of one sentence."""
    from textblob.en import parser

    return [tag for _, tag in parser.find_tags([t.text.replace("’", "'") for t in tokens])]
