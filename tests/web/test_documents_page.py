"""Documents, Explore and Ask in Chromium, against a real server and a real database."""

import re

from playwright.sync_api import expect

from cg_neo4j import Document
from cg_neo4j.browsing import library
from tests.web.samples import STORY, mention, read_story, small_starter

PHONE = {"width": 375, "height": 700}


def choose(page, **texts):
    files = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in texts.items()
    ]
    page.set_input_files("#files", files)


def job(page, name):
    return page.locator("#jobs > li").filter(has=page.get_by_text(name, exact=True))


def test_files_are_read_or_each_gets_its_cause_and_its_remedy(site, visit, memory):
    page = visit(site)
    expect(page.locator("#first-steps")).to_be_visible()
    table = "first,second\nRain flooded the town of Leeds.,Snow closed the road to York.\n"
    choose(page, a_txt="Zoë met Bo.", b_pdf="not a PDF", c_png="x", d_txt=" ", e_csv=table)
    expect(page.locator("#jobs-done")).to_have_text("5 of 5 done, 3 with faults")
    for name, said in {"a.txt": "Read 1 sentence", "b.pdf": "PDF", "c.png": "not a type"}.items():
        expect(job(page, name)).to_contain_text(said)
    expect(job(page, "d.txt")).to_contain_text("It is empty")
    page.get_by_label("Text column").fill("second")
    page.keyboard.press("Enter")
    expect(page.locator("#document-list")).to_contain_text("Snow closed")

    page.evaluate(
        """(limit) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(["Cy met Di."], "a.txt"));
          dataTransfer.items.add(new File([new Uint8Array(limit + 1)], "big.txt"));
          dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        int(page.locator("body").get_attribute("data-upload-limit")),
    )
    expect(job(page, "big.txt")).to_contain_text("over the limit of 50 MB")
    page.click("text=Keep both")
    page.fill("#pasted", "<img src=x onerror=alert(1)> Ada met Bo.")
    page.fill("#pasted-title", "<b>Café</b>")
    page.click("#paste-form button")
    titles = ["<b>Café</b>", "a (2).txt", "a.txt", re.compile("e.csv")]
    expect(page.locator("#document-list a")).to_have_text(titles)

    page.fill("#filter", "cafe")
    expect(page.locator("#document-list a")).to_have_count(1)
    page.reload()
    page.click("#document-list a")
    expect(page.locator("#text")).to_contain_text("<img src=x")
    page.go_back()
    page.get_by_label("Forget <b>Café</b>").click()
    page.click("text=Forget it")
    expect(page.locator("#document-list")).to_have_text("No name or title matches.")
    assert memory.status().documents == 3


def test_explore_leads_from_the_overview_to_an_entity_and_its_sentences(site, visit, memory):
    read_story(memory)
    page = visit(site, "#explore")
    expect(page.locator("#main-entities h2")).to_have_text(["People", "Organisations", "Places"])
    expect(page.locator("#overview-graph .edge.typed", has_text="spouse")).to_have_count(1)
    page.locator("#overview-graph .pill", has_text="Ada Byrne").click()
    page.reload()
    expect(page.locator("#term h1")).to_have_text("Ada Byrne")
    expect(page.locator("#term")).to_contain_text("Also written Byrne")
    expect(page.locator("#entity-relations")).to_contain_text("spouse")
    expect(page.locator("#timeline time").first).to_have_text("1988")
    expect(page.locator("#sources")).to_contain_text("story.txt")
    page.locator("#timeline .evidence").first.click()
    page.reload()
    expect(page.locator("#text [aria-current]")).to_have_text("She married Tom Walsh in 1988.")
    expect(page.locator("#facts [aria-current]")).to_contain_text("Ada Byrne spouse Tom Walsh")
    expect(mention(page, "Cork")).to_have_class(re.compile("type-place"))
    mention(page, "She").click()
    page.click("#menu h2 a")
    expect(page.locator("#term h1")).to_have_text("Ada Byrne")


def test_search_ignores_accents_and_shows_all_that_it_finds(site, visit, memory):
    read_story(memory)
    more = "UNWIND range(1, 70) AS n CREATE (:CgTerm {id: 'thing:z' + n, key: 'zoetrope ' + n})"
    memory.cypher(more, write=True)
    page = visit(site, "#explore")
    page.fill("#search", "zoe")
    expect(page.locator("#found a").first).to_have_text("Zoë Núñez")
    page.reload()
    page.click("text=Show more")
    expect(page.locator("#found a")).to_have_count(71)
    page.locator("#found a").last.scroll_into_view_if_needed()
    expect(page.locator("#found a").last).to_be_in_viewport()
    page.fill("#search", "Córk")
    expect(page.locator("#found a")).to_have_text(["Cork"])
    page.fill("#search", "Corck")
    expect(page.locator("#results")).to_contain_text(re.compile("Did you mean.*Cork"))


def test_evidence_opens_its_part_of_a_document_and_a_refusal_clears_the_answer(
    site, visit, memory, monkeypatch
):
    monkeypatch.setattr(library, "PART", 2)
    read_story(memory)
    small_starter(monkeypatch, "Who founded Lumo Systems? => Lumo Systems/unit > founded/relation")
    page = visit(site, "#ask?text=Who+founded+Lumo+Systems%3F")
    page.click("#ask-notice >> text=Start from the bundled examples")
    expect(page.locator(".answer h3").first).to_contain_text("Ada Byrne")
    for place in (".answer", "#passages"):
        page.locator(f"{place} a", has_text="founded Lumo").first.click()
        expect(page.locator("#text [aria-current]")).to_have_text("Byrne founded Lumo Systems.")
        expect(page.locator("#document-parts")).to_contain_text("Sentences 3 to 4")
        page.go_back()
    expect(page.locator(".answer").first).to_be_visible()
    page.fill("#question", "word " * 101)
    page.keyboard.press("Enter")
    expect(page.locator("#ask-notice")).to_contain_text("limit")
    expect(page.locator(".answer")).to_have_count(0)


def test_names_and_links_are_corrected_for_all_of_a_terms_aliases(site, visit, memory, tmp_path):
    text = "Ada moved to America. Bo moved to the US. Cy works for the WHO."
    memory.using("chain").read(Document("moves", "moves.txt", text))
    label, dbr = "<http://www.w3.org/2000/01/rdf-schema#label>", "http://dbpedia.org/resource/"
    base = tmp_path / "base.nt"
    base.write_text(
        "".join(f'<{dbr}{n}> {label} "America"@en .\n' for n in ("America", "America_(band)"))
    )
    memory.kb.load([base])
    memory.links.run()
    page = visit(site, "#explore?term=America")
    page.click("text=Merge another name")
    name, fault = page.get_by_label("Another name for it"), page.locator("details[open] .fault")
    name.fill("Adda")
    name.press("Enter")
    expect(fault).to_contain_text("Did you mean Ada?")
    for alias in ("WHO", "US"):
        name.fill(alias)
        page.locator(".suggestions li", has_text=alias).get_by_text("Merge").first.click()
        expect(page.locator("summary").first).to_contain_text(alias)
    page.locator("#term li", has_text="WHO").get_by_text("Part").dblclick(delay=60)
    expect(page.locator("summary").first).to_have_text("Merged with US")
    expect(fault).to_be_empty()

    page.locator("summary").last.click()
    iri, fault = page.get_by_label("an IRI"), page.locator(".fault").last
    for typed, said in {"dbr:": "not an IRI", "dbr:Amerika": "has no"}.items():
        iri.fill(typed)
        iri.press("Enter")
        expect(fault).to_contain_text(said)
    page.click("text=Link anyway")
    expect(page.locator("#term-link")).to_have_text("dbr:Amerika")
    assert sorted(one.phrase for one in memory.links.corrections()) == ["America", "US"]
    page.click("button >> text=Never link")
    expect(page.locator("#term-link")).to_have_text("Not linked")
    assert memory.cypher("MATCH (:CgSentence)-[:LINKS_TO]->(r) RETURN r") == []
    page.click("text=Withdraw")
    expect(page.locator("button >> text=Never link")).to_be_visible()
    assert memory.links.corrections() == []
    memory.aliases.part("us")
    assert memory.aliases.all() == {}


def test_an_empty_export_says_why(site, visit, memory):
    memory.teach("[Ada] (founded) [Acme].")
    page = visit(site, "#export")
    page.get_by_label("Download Turtle, simple").click()
    expect(page.locator("#export-notice")).to_contain_text("nothing to export: no document")
    page.check("#taught-only")
    page.reload()
    page.get_by_label("Download Turtle, simple").click()
    expect(page.locator("#export-notice")).to_contain_text("the examples belong to none")
    with page.expect_download() as download:
        page.get_by_label("Download JSON Lines").click()
    assert "Ada founded Acme." in download.value.path().read_text(encoding="utf-8")


def test_every_view_fits_a_phone(site, visit, memory):
    id = read_story(memory)
    page = visit(site)
    page.set_viewport_size(PHONE)
    sentence = STORY.partition(". ")[0]
    for address, ready in {
        "documents": "#document-list a",
        f"document?id={id}": ".pill",
        "explore": "#overview .pill",
        "explore?term=Cork": "#entity .pill",
        "schema": "#schema-queue a",
        f"episode?text={sentence}": "#steps tr",
        "export": "#counts dd",
        f"teach?text={sentence}": "#sketch .node",
    }.items():
        page.goto(f"{site.address}#{address}")
        expect(page.locator(ready).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
    assert page.locator("#teach-text").bounding_box()["width"] > 240
