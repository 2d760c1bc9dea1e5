"""Teaching on a document in Chromium. Each correction is checked in the stored graph."""

import re

from playwright.sync_api import expect

from cg_neo4j import Document
from tests.web.samples import mention, read_story


def saved(page, words):
    expect(page.locator("#toast")).to_contain_text(re.compile(f"^Saved: .*{words}"))


def drag_over(page, words):
    """Select a part of some words with the mouse, as a hasty user does."""
    x, y, width = page.evaluate(
        """(words) => {
          const nodes = document.createTreeWalker(document.getElementById("text"), 4);
          while (!nodes.nextNode().data.includes(words));
          const [range, at] = [new Range(), nodes.currentNode.data.indexOf(words)];
          range.setStart(nodes.currentNode, at + 1);
          range.setEnd(nodes.currentNode, at + words.length - 1);
          const {x, y, width, height} = range.getBoundingClientRect();
          return [x, y + height / 2, width];
        }""",
        words,
    )
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + width, y, steps=3)
    page.mouse.up()


def teach(page, label, name):
    page.get_by_label(label).fill(name)
    page.keyboard.press("Enter")
    saved(page, name)


def test_a_schema_is_taught_on_the_text_and_then_scored(site, visit, memory):
    text = "🙂 Bo said that zinc treats bad colds."
    leaflet = Document("leaflet", "leaflet.txt", text)
    memory.using("chain").read(leaflet)
    page = visit(site, "#schema")
    page.locator("#schema-queue a", has_text="zinc").click()
    expect(page.locator("#text [aria-current]")).to_contain_text("zinc")
    drag_over(page, "zinc")
    teach(page, "A new type", "Drug")
    page.keyboard.press("z")
    expect(page.locator("#toast")).to_contain_text("Undone")
    assert memory.cypher("MATCH (n:Drug) RETURN n") == []
    page.click("#toast >> text=Redo")
    expect(mention(page, "zinc")).to_have_attribute("title", "zinc: Drug")
    drag_over(page, "bad colds")
    teach(page, "A new type", "Disease")
    expect(mention(page, "bad colds")).to_have_attribute("title", "bad colds: Disease")
    expect(mention(page, "bad colds")).not_to_have_class(re.compile("indirect"))
    mention(page, "zinc").drag_to(mention(page, "bad colds"))
    teach(page, "A new relation", "TREATS")
    expect(page.locator("#document-graph .edge.typed", has_text="TREATS").first).to_be_visible()
    query = "MATCH (a:Drug {key: 'zinc'})-[:TREATS]->(b:Disease) RETURN b.name AS name"
    assert memory.cypher(query) == [{"name": "bad colds"}]

    memory.teach("Iron treats anaemia. => (Iron:Drug)-[:TREATS]->(anaemia:Disease)")
    page.click("nav >> text=Schema")
    rows = [re.compile(rf"{name}.*2.*\d$") for name in ("Drug", "Disease", "TREATS Drug → Disease")]
    expect(page.locator("#schema-scores tbody tr")).to_have_text(rows, timeout=120_000)


def test_an_antecedent_a_type_and_a_relation_are_corrected_at_once(site, visit, memory):
    page = visit(site, f"#document?id={read_story(memory)}")
    page.get_by_label("Reject Ada Byrne spouse Tom Walsh").click()
    saved(page, "rejected")
    expect(page.locator("#facts")).not_to_contain_text("spouse")
    assert memory.cypher("MATCH ()-[r:SPOUSE]->() RETURN r") == []

    mention(page, "She").click()
    page.get_by_label("Stands for").select_option(label="Zoë Núñez")
    expect(mention(page, "She")).to_have_attribute("data-stands-for", "Zoë Núñez")
    assert memory.relations.find("Zoë Núñez", property="spouse")
    page.click("#toast >> text=Undo")
    expect(mention(page, "She")).to_have_attribute("data-stands-for", "Ada Byrne")

    mention(page, "Cork").focus()
    page.keyboard.press("Enter")
    page.click("#menu >> text=organisation")
    expect(mention(page, "Cork")).to_have_class(re.compile("type-organisation"))
    assert memory.terms.named("Cork").type == "organisation"

    page.click("nav >> text=Schema")
    page.click("#rejected >> text=Restore")
    expect(page.locator("#rejected-card")).to_be_hidden()
    assert memory.relations.find("Ada Byrne", property="spouse")


def test_the_page_counts_what_would_change_and_updates_it(serve, visit, memory):
    memory.teach("[Rain] (flooded) [Leeds].", "[Snow] (closed) [roads].")
    texts = ["Fog hid York.", "Rain flooded Leeds.", "Ice broke pipes."]
    fast = memory.using("fast")
    fast.read(*(Document(text, text, text) for text in texts))
    before = {one.reading.text: one.reading.graph for one in memory.graphs()}
    memory.teach("[Rain flooded Leeds].", "[Snow closed roads].", "[Wind tore sails].")
    changing = [text for text in texts[::2] if fast.parse(text)[0].graph != before[text]]
    assert changing
    page = visit(serve("fast"))
    expect(page.locator("#drift")).to_contain_text(re.compile(f"^{len(changing)} other sentence"))
    page.click("#drift >> text=Update")
    expect(page.locator("#drift")).to_be_hidden()
    assert memory.status().outdated_sentences == 0
    after = {one.reading.text: one.reading.graph for one in memory.graphs()}
    assert [text for text in texts[::2] if after[text] != before[text]] == changing
