"""The small networks on the words' vectors. Their inputs are those of `cg_neo4j.reader.pairs`."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from cg_neo4j.reader import labels
from cg_neo4j.reader.pairs import VALUES
from training.encoder import Rows

NEVER = -1e4
ARC, LABEL, REACH = 256, 128, 12
TAGS = (len(labels.UNIVERSAL_TAGS), len(labels.PENN_TAGS), labels.THING_TAGS)


def _embedding(count: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(count, width)
    nn.init.normal_(embedding.weight, std=0.05)
    return embedding


def _summed(embedding: nn.Embedding, features: Tensor) -> Tensor:
    """The sum of each row's vectors. A product is far quicker to learn through."""
    if torch.jit.is_tracing():
        return embedding(features).sum(-2)
    chosen = embedding.weight.new_zeros(*features.shape[:-1], embedding.num_embeddings)
    return chosen.scatter_(-1, features, 1) @ embedding.weight


class Words(nn.Module):
    """Tags, names and arcs, for sentences in a table. Column 0 of the arcs is the root."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.tags = nn.Linear(width, sum(TAGS))
        self.around, self.names = nn.Linear(width, 3 * 96), nn.Linear(96, labels.NAME_TAGS)
        self.named = nn.Linear(width, labels.NAME_TAGS)
        self.ends = nn.Linear(width, 2 * ARC)
        self.affinity = nn.Linear(ARC, ARC + 2 * REACH + 2)
        self.roles = nn.Linear(width, 2 * LABEL)

    def tagged(self, vectors: Tensor) -> Tensor:
        return self.tags(vectors)

    def spotted(self, vectors: Tensor, real: Tensor | None = None) -> Tensor:
        around = self.around(vectors)
        left, own, right = (around if real is None else around * real[..., None]).chunk(3, -1)
        near = F.pad(left, (0, 0, 1, 0))[:, :-1] + own + F.pad(right, (0, 0, 0, 1))[:, 1:]
        return self.named(vectors) + self.names(F.relu(near))

    def parsed(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """Biaffine arcs (Dozat and Manning, 2017), where each word also has a taste in distance."""
        dependents, heads = F.leaky_relu(self.ends(vectors), 0.1).chunk(2, -1)
        wanted, distances, root = self.affinity(dependents).split([ARC, 2 * REACH + 1, 1], -1)
        places = torch.arange(vectors.shape[1], device=vectors.device)
        apart = places - places[:, None]
        reach = (apart.clamp(-REACH, REACH) + REACH).expand(vectors.shape[0], -1, -1)
        arcs = wanted @ heads.transpose(1, 2) * 0.25 + distances.gather(2, reach)
        return torch.cat([root, arcs + NEVER * (apart == 0)], -1), self.roles(vectors)


class Dependencies(nn.Module):
    """An arc's label, from the `roles` of its two words, their product and its direction."""

    def __init__(self) -> None:
        super().__init__()
        self.reach = _embedding(2 * REACH + 1, LABEL)
        self.labels = nn.Linear(4 * LABEL, len(labels.DEPENDENCIES))

    def forward(self, roles: Tensor, heads: Tensor) -> Tensor:
        """`heads` has each word's head as a row of `roles`. A root is its own head."""
        own, above = roles[:, :LABEL], roles.index_select(0, heads)[:, LABEL:]
        apart = (heads - torch.arange(heads.shape[0], device=heads.device)).clamp(
            -REACH, REACH
        ) + REACH
        both = F.relu(own + above + self.reach(apart))
        return self.labels(torch.cat([own, above, own * above, both], -1))


class Spans(nn.Module):
    """A mention's vector, from its first and last word and its sort."""

    def __init__(self, width: int, size: int):
        super().__init__()
        self.project, self.sorts = nn.Linear(2 * width, size), _embedding(VALUES, size)

    def forward(self, vectors: Tensor, starts: Tensor, ends: Tensor, sorts: Tensor) -> Tensor:
        edges = [vectors.index_select(0, starts), vectors.index_select(0, ends - 1)]
        return self.project(torch.cat(edges, -1)) + self.sorts(sorts)


class Antecedents(nn.Module):
    """A score for each candidate of each mention. Column 0 is for having no antecedent."""

    def __init__(self, width: int, size: int):
        super().__init__()
        self.spans, self.features = Spans(width, 4 * size), _embedding(8 * VALUES, size)
        self.joint, self.score = nn.Linear(size, size), nn.Linear(size, 1)
        self.new = nn.Linear(4 * size, 1)

    def forward(self, vectors, starts, ends, sorts, candidates, allowed, features):
        spans = self.spans(vectors, starts, ends, sorts)
        return self.scored(spans, F.embedding(candidates, self.offered(spans)), allowed, features)

    @staticmethod
    def offered(spans: Tensor) -> Tensor:
        """The half of each span that speaks for it as a candidate."""
        return spans.chunk(2, -1)[1]

    def scored(self, spans: Tensor, others: Tensor, allowed: Tensor, features: Tensor) -> Tensor:
        mine, asks, _, _ = spans.chunk(4, -1)
        theirs, offers = others.chunk(2, -1)
        match = asks[:, None] * offers
        hidden = mine[:, None] + theirs + _summed(self.features, features)
        scores = self.score(F.relu(hidden + self.joint(match)))[..., 0] + match.mean(-1) * 8
        return torch.cat([self.new(spans), scores + NEVER * (1 - allowed)], -1)


class Paths(nn.Module):
    """Each pair learns from its rivals, and from the pairs that it makes with each third entity.

    That is how a town in a county gets the county's country.
    """

    def __init__(self, size: int):
        super().__init__()
        self.norm, self.legs = nn.LayerNorm(size), nn.Linear(size, size)
        self.rows, self.columns = nn.Linear(size, size), nn.Linear(size, size)
        self.mix, self.out = nn.Linear(size + size // 2, size), nn.Linear(size, size)

    def forward(self, pairs: Tensor, real: Tensor) -> Tensor:
        legs = F.relu(self.legs(self.norm(pairs))) * real[..., None]
        a, b, c, d = legs.permute(0, 3, 1, 2).chunk(4, 1)
        through = torch.cat([a @ b, c @ d.transpose(2, 3)], 1).permute(0, 2, 3, 1)
        rivals = self.rows(legs.amax(2))[:, :, None] + self.columns(legs.amax(1))[:, None]
        mixed = self.mix(torch.cat([legs, torch.log(1 + through)], -1))
        return pairs + self.out(F.relu(mixed + rivals))


class Relations(nn.Module):
    """A logit for each property of each ordered pair of entities, and the layer beneath them.

    A pair is first judged on its closest mentions. There is a table for each document.
    """

    def __init__(self, width: int, size: int, properties: int):
        super().__init__()
        self.spans, self.features = Spans(width, 4 * size), _embedding(6 * VALUES, size)
        self.between, self.joint = nn.Linear(width, size), nn.Linear(2 * size, size)
        self.paths = nn.ModuleList(Paths(size) for _ in range(2))
        self.size, self.norm = size, nn.LayerNorm(size)
        self.dropout, self.properties = nn.Dropout(0.1), nn.Linear(size, properties)
        nn.init.constant_(self.properties.bias, -6.0)

    def forward(
        self, vectors, starts, ends, sorts, members, real, subjects, objects, after, until, features
    ):
        spans = self.spans(vectors, starts, ends, sorts)
        first, second, whole = spans.split([self.size, self.size, 2 * self.size], -1)
        first, second = F.embedding(subjects, first), F.embedding(objects, second)
        sums = F.pad(F.relu(self.between(vectors)).T.cumsum(1), (1, 0)).T.contiguous()
        between = F.embedding(until, sums) - F.embedding(after, sums)
        between = between / (until - after).clamp(min=1)[..., None]
        local = F.relu(first + second + first * second + between + _summed(self.features, features))
        entities = (F.embedding(members, whole) + NEVER * (1 - real[..., None])).logsumexp(2)
        mine, theirs = entities.tanh().chunk(2, -1)
        mine, theirs = mine[:, :, None], theirs[:, None]
        pairs = self.joint(torch.cat([local.amax(3), mine * theirs + mine + theirs], -1))
        for paths in self.paths:
            pairs = paths(pairs, real[:, :, None, 0] * real[:, None, :, 0])
        hidden = F.relu(self.norm(pairs))
        return self.properties(self.dropout(hidden)), hidden


class Grammar(nn.Module):
    """The heads that see one sentence."""

    def __init__(self, width: int):
        super().__init__()
        self.words, self.dependencies = Words(width), Dependencies()

    def scored(self, vectors: Tensor, rows: Rows) -> tuple[list[Tensor], Tensor, Tensor, Tensor]:
        """Each word's logits for its three tags, its name and its head, and its roles."""
        table = rows.padded(vectors)
        arcs, roles = self.words.parsed(table)
        arcs = arcs + NEVER * F.pad(~rows.real, (1, 0))[:, None]
        rest = map(rows.packed, (self.words.spotted(table, rows.real), arcs, roles))
        return list(self.words.tagged(vectors).split(TAGS, -1)), *rest

    def labelled(self, roles: Tensor, heads: Tensor, rows: Rows) -> Tensor:
        """The logits for the arcs to `heads`, which count from 1 in each sentence."""
        own = torch.arange(len(roles), device=roles.device)
        return self.dependencies(roles, torch.where(heads > 0, own - rows.columns + heads - 1, own))


class Heads(Grammar):
    def __init__(self, width: int, properties: list[str], antecedents: int, relations: int):
        super().__init__(width)
        self.properties, self.antecedents = properties, Antecedents(width, antecedents)
        self.relations = Relations(width, relations, len(properties))
