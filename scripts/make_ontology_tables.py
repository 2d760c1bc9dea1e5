"""Write the tables that join cgneo's properties and types to DBpedia's ontology.

    python scripts/make_ontology_tables.py DATA

DATA holds dbpedia/ontology.ttl, and relations/properties.jsonl with the properties' Wikidata ids.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from rdflib import OWL, RDF, RDFS, XSD, Graph, Namespace

from cg_neo4j.graph.schema import CONVERSES

PACKAGE = Path(__file__).parent.parent / "cg_neo4j"
PROPERTIES = PACKAGE / "graph" / "properties.tsv"
CLASSES = PACKAGE / "formats" / "rdf" / "classes.tsv"
CREDIT = "# From DBpedia's ontology (CC BY-SA 3.0), by scripts/make_ontology_tables.py."
DBO, WIKIDATA = map(Namespace, ("http://dbpedia.org/ontology/", "http://www.wikidata.org/entity/"))

# Where the ontology names several equivalents: the one that is true wherever Wikidata's is.
CHOSEN = {
    "composer": "composer",
    "country of citizenship": "nationality",
    "date of birth": "birthDate",
    "educated at": "almaMater",
    "founded by": "foundedBy",
    "head of government": None,  # A mayor is neither a prime minister nor a taoiseach.
    "inception": "foundingDate",
    "located in the administrative territorial entity": "locatedInArea",
    "manufacturer": "manufacturer",
    "performer": "artist",
}
DATED = ("P569", "P570", "P571", "P576", "P577", "P580", "P582", "P585")
# More names under which a base says the same, or says more. They serve only to compare with a base,
# and are never exported. A ^ marks one that runs the other way.
ALSO = {
    "applies to jurisdiction": "jurisdiction ^legislature",
    "award received": "awards prizes",
    "basin country": "country",
    "cast member": "voice",
    "chairperson": "chairman chair",
    "characters": "character ^series",
    "child": "children issue ^parent ^father ^mother",
    "composer": "musicComposer music",
    "conflict": "battles",
    "country of citizenship": "stateOfOrigin country",
    "country of origin": "country origin",
    "country": "locationCountry ^capital ^largestCity",
    "date of death": "deathYear",
    "dissolved, abolished or demolished": "dissolutionDate dissolutionYear extinctionDate "
    "extinctionYear demolitionDate demolitionYear",
    "educated at": "college university school",
    "employer": "workplaces workInstitution institution",
    "end time": "activeYearsEndDate activeYearsEndYear",
    "father": "parent ^child ^children ^issue",
    "follows": "previousWork predecessor ^subsequentWork ^successor",
    "head of government": "leaderName leader mayor",
    "head of state": "leaderName leader monarch president",
    "headquarters location": "headquarters location locationCity city",
    "inception": "foundingYear formationYear",
    "influenced by": "influences ^influenced",
    "languages spoken, written or signed": "language",
    "legislative body": "legislature",
    "located in the administrative territorial entity": "isPartOf country state region department "
    "location subdivisionName ^capital ^largestCity",
    "located on terrain feature": "locatedInArea mountainRange island",
    "location of formation": "foundationPlace hometown origin",
    "location": "place city locationCity",
    "lyrics by": "lyrics lyricist writer",
    "member of sports team": "club clubs currentclub formerTeam nationalteam",
    "member of": "membership ^bandMember ^formerBandMember ^currentMembers ^currentMember",
    "military branch": "branch",
    "mother": "parent ^child ^children ^issue",
    "mouth of the watercourse": "riverMouth mouth",
    "notable work": "knownFor ^author ^artist ^musicalArtist ^musicalBand ^writer ^director",
    "official language": "officialLanguages",
    "original language of work": "language",
    "original network": "network channel",
    "owned by": "owningCompany owningOrganisation parentCompany ^subsidiary",
    "parent organization": "parentCompany parentOrganisation parent owningCompany owner ^division "
    "^childOrganisation",
    "part of": "^part ^bandMember ^formerBandMember ^currentMembers",
    "participant of": "battle battles",
    "performer": "musicalBand",
    "platform": "platforms",
    "position held": "office title",
    "present in work": "series",
    "product or material produced": "product products ^manufacturer ^developer",
    "production company": "studio company",
    "publication date": "firstPublicationDate",
    "record label": "label",
    "replaces": "predecessor ^successor",
    "screenwriter": "writer screenplay",
    "start time": "activeYearsStartDate activeYearsStartYear",
}
# The classes whose subclasses an entity of each built-in type may have.
ROOTS = {
    "person": ["Person"],
    "organisation": ["Organisation"],
    "place": ["Place", "ArchitecturalStructure"],
    "other": ["Work", "Event", "MeanOfTransportation", "Award", "Language"],
}


def local(iri: object) -> str:
    return re.split("[/#]", str(iri))[-1]


def equivalents(ontology: Graph, id: str) -> list[str]:
    """DBpedia's properties for one of Wikidata's. `dbo:member` claims to be one, but holds text."""
    found = ontology.subjects(OWL.equivalentProperty, WIKIDATA[id])
    return sorted(local(it) for it in found if (it, RDFS.range, XSD.string) not in ontology)


def property_rows(ontology: Graph, ids: dict[str, str]) -> Iterator[str]:
    def chosen(name: str) -> str | None:
        found = equivalents(ontology, ids[name])
        if len(found) > 1 and CHOSEN.get(name, "") not in (*found, None):
            raise SystemExit(f"Choose one of {found} for {name!r} in CHOSEN.")
        return CHOSEN[name] if len(found) > 1 else next(iter(found), None)

    def names(name: str) -> set[str]:
        own = equivalents(ontology, ids[name])
        outside = [local(it) for each in own for it in ontology[DBO[each] : OWL.equivalentProperty]]
        found = [name, ids[name], *own, *outside, *ALSO.get(name, "").split()]
        return {re.sub(r"[^a-z0-9^]", "", each.lower()) for each in found}

    for name in sorted(ids):
        inverse, known = CONVERSES.get(name), names(name)
        if inverse:
            known |= {f"^{each}".removeprefix("^^") for each in names(inverse)}
        if own := chosen(name):
            exported = f"dbo:{own}"
        elif inverse and (other := chosen(inverse)):
            exported = f"^dbo:{other}"
        else:
            exported = f"wdt:{ids[name]}"
        end = "time" if ids[name] in DATED else "thing"
        yield "\t".join([name, exported, end, " ".join(sorted(known))])


def class_rows(ontology: Graph) -> Iterator[str]:
    for type, roots in ROOTS.items():
        below = (ontology.transitive_subjects(RDFS.subClassOf, DBO[root]) for root in roots)
        for each in sorted({it for found in below for it in found}):
            if each in DBO and (each, RDF.type, OWL.Class) in ontology:
                yield f"{type}\t{local(each)}"


def tables(data: Path) -> dict[Path, str]:
    ontology = Graph().parse(data / "dbpedia" / "ontology.ttl")
    lines = (data / "relations" / "properties.jsonl").read_text(encoding="utf-8").splitlines()
    ids = {row["property"]: row["wikidata"] for row in map(json.loads, lines)}
    header = "# Name; as it is exported, ^ for backwards; its object; its names in knowledge bases."
    rows = {PROPERTIES: [header, *property_rows(ontology, ids)], CLASSES: class_rows(ontology)}
    return {path: "\n".join([CREDIT, *own]) + "\n" for path, own in rows.items()}


if __name__ == "__main__":
    for path, text in tables(Path(sys.argv[1])).items():
        path.write_text(text, encoding="utf-8")
