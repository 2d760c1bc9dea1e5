"""Teaching parses in Chromium, against a real server and a real database."""

import re

import pytest
from playwright.sync_api import expect

from cg_neo4j.formats import notation, records, subnets
from cg_neo4j.graph.words import canonical
from tests.web.samples import QUERY, TAUGHT, database_down, read_samples, small_starter


def enter(page, text):
    page.fill("#teach-text", text)
    page.press("#teach-text", "Enter")
    expect(page.locator("#sketch > svg")).to_have_attribute("aria-label", text)


def word(page, text):
    return page.locator("#sketch .token").filter(has=page.get_by_text(text, exact=True))


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def accept(page):
    page.keyboard.press("Enter")
    expect(page.locator("#standing")).to_have_text("Replayed as taught")


def taught(memory):
    return [stored.reading.graph for stored in memory.graphs(taught=True)]


def test_a_correction_replays_and_the_learner_follows(serve, visit, memory):
    memory.teach(*TAUGHT)
    page = visit(serve("fast", scored=True), "#teach")
    expect(page.locator("#score")).to_contain_text("on your 4 examples")
    enter(page, "Bo sold Bolt.")
    expect(page.locator("#standing")).to_contain_text("Proposed")
    word(page, "Bo").drag_to(word(page, "Bolt"))
    expect(page.locator("#sketch .node")).to_have_count(1)
    press(page, "ArrowRight 0 ArrowRight 2 ArrowRight 1")
    accept(page)
    assert memory.parse("Bo sold Bolt.")[0].graph == notation.loads("Bo (sold) [Bolt].")
    page.reload()
    expect(page.locator("#standing")).to_have_text("Replayed as taught")
    expect(page.locator("#sketch .node")).to_have_count(2)
    expect(page.locator("#score")).to_contain_text("on your 5 examples")


def test_the_mouse_draws_kinds_phrases_and_edges(serve, visit, memory):
    page = visit(serve("fast"), "#teach")
    enter(page, "🙂 <b>Heavy rain fell and flooded Leeds")
    word(page, "Heavy").drag_to(word(page, "rain"))
    word(page, "fell").click(click_count=2)
    word(page, "flooded").click(click_count=2)
    word(page, "Leeds").click()
    first, last = (word(page, text).get_attribute("data-token") for text in ("Heavy", "Leeds"))
    page.locator(f".handle[data-node='{first}']").drag_to(word(page, "Leeds"))
    expect(page.locator("#teach-notice")).to_contain_text("a concept and a relation")
    page.locator(f".handle[data-node='{first}']").drag_to(word(page, "flooded"))
    page.locator(f".handle[data-node='{last}']").drag_to(word(page, "fell"))
    expect(page.locator("#sketch .arc")).to_have_count(4)
    page.locator(f"#sketch .arc[data-from='{last}'] .head").click()
    accept(page)
    [graph] = taught(memory)
    labels = [node.label for node in graph.nodes]
    assert labels == ["Heavy rain", "fell", "flooded", "Leeds"]
    assert graph.edges == ((0, 1), (0, 2), (2, 3))


def test_the_keyboard_rejects_undoes_skips_and_accepts(site, visit, memory):
    read_samples(memory)
    for line in TAUGHT[:2]:
        memory.undo(notation.loads(line).text)
    page = visit(site, "#teach")
    expect(page.locator("#standing")).to_contain_text("Proposed")
    picture = page.locator("#sketch > svg")
    first = picture.get_attribute("aria-label")
    press(page, "x")
    expect(page.locator("#undo")).to_be_enabled()
    assert memory.status().rejections == 1
    press(page, "z")
    expect(page.locator("#undo")).to_be_disabled()
    assert memory.status().rejections == 0
    press(page, "s")
    expect(picture).not_to_have_attribute("aria-label", first)
    press(page, "z")
    expect(picture).to_have_attribute("aria-label", first)
    accept(page)
    press(page, "Enter")
    expect(picture).not_to_have_attribute("aria-label", first)
    press(page, "z")
    expect(page.locator("#standing")).to_have_text("Replayed as taught")
    assert memory.status().examples == 3
    press(page, "z")
    expect(page.locator("#teach-notice")).to_contain_text(re.compile("saved example.*taken back"))
    assert memory.status().examples == 2
    press(page, "Shift+Z")
    expect(page.locator("#standing")).to_have_text("Replayed as taught")
    assert memory.status().examples == 3


def test_the_starter_stays_on_offer_and_fills_a_blank_parse(serve, visit, monkeypatch):
    small_starter(monkeypatch, *TAUGHT)
    page = visit(serve("fast"), "#teach")
    enter(page, "Bo sold Bolt.")
    expect(page.locator("#standing")).to_have_text("Blank")
    expect(page.locator("#no-examples")).to_contain_text("no examples")
    page.click("#starter")
    expect(page.locator("#standing")).to_contain_text("Proposed")
    expect(page.locator("#no-examples")).to_be_hidden()


def test_a_conflict_shows_both_and_an_outage_loses_nothing(site, visit, memory, monkeypatch):
    page = visit(site, "#teach")
    enter(page, "Rain flooded Leeds")
    press(page, "ArrowRight Shift+ArrowRight Shift+ArrowRight 1 Escape ArrowRight ArrowRight 2")
    with database_down(memory, monkeypatch):
        press(page, "Enter")
        expect(page.locator("#teach-notice")).to_contain_text("Not saved")
        page.reload()
        expect(page.locator("#outage")).to_contain_text("The database is down")
        expect(page.locator("#standing")).to_have_text("Corrected, not saved yet")
    memory.teach("[Rain] flooded Leeds")
    press(page, "Enter")
    expect(page.locator("#theirs .node")).to_have_count(1)
    expect(page.locator("#sketch .node")).to_have_count(3)
    expect(page.locator("#outage")).to_be_hidden()
    page.click("#keep-mine")
    accept(page)
    assert taught(memory) == [canonical(notation.loads("[Rain] (flooded) [Leeds]"))]


def test_a_subnet_is_taught_and_then_answers(site, visit, memory):
    read_samples(memory)
    page = visit(site, "#teach?topic=queries")
    enter(page, "Who founded Acme?")
    word(page, "founded").click(click_count=3)
    word(page, "Acme").click()
    page.locator(".handle.unit").drag_to(word(page, "founded"))
    accept(page)
    assert memory.subnets.parse("Who founded Acme?") == subnets.loads(QUERY)
    enter(page, "who founded acme")
    expect(page.locator("#standing")).to_have_text("Replayed as taught")
    assert [node.label for node in memory.subnets.parse("WHO founded ACME").nodes][-1] == "ACME"
    page.click("nav >> text=Ask")
    page.fill("#question", "Who founded Acme?")
    press(page, "Enter")
    expect(page.locator(".answer h3")).to_have_text("Ada")
    expect(page.locator(".answer li")).to_contain_text("Ada founded Acme.")
    expect(page.locator("#subnet .node")).to_have_text(["relation", "unit"])


def test_a_split_is_saved_and_shows_its_facts(site, visit, memory):
    page = visit(site, "#teach?topic=sentences&text=Ada+gave+Bo+flowers.")
    page.locator(".editable .token").nth(3).click(modifiers=["Alt"])
    accept(page)
    page.reload()
    expect(page.locator("#sketch .node")).to_have_count(4)
    expect(page.locator("#stated")).to_contain_text("recipient: Bo")
    expect(page.locator("#stated")).to_contain_text("Fact: Ada → give → flowers")
    [reading] = memory.parse("Ada gave Bo flowers.")
    assert [node.label for node in reading.graph.nodes] == ["Ada", "gave", "Bo", "flowers"]


def test_an_episode_counts_what_it_draws_and_explains_itself(site, visit, memory):
    memory.teach("[Heavy rain] (has flooded) [Leeds].", "[Heavy snow].")
    page = visit(site, "#teach?text=Heavy+snow.")
    expect(page.locator("#stated-card")).to_be_hidden()
    page.click("#to-episode")
    expect(page.locator("#glossary dt")).to_contain_text(["Q-value", "The policy", "Tag"])
    expect(page.locator("#state")).to_contain_text("State 1 of 2")
    page.fill("#episode-text", "Heavy rain has flooded Leeds.")
    press(page, "Enter")
    expect(page.locator("#state")).to_contain_text("State 1 of 11")
    press(page, "End")
    page.reload()
    expect(page.locator("#state")).to_have_text("State 11 of 11: 0 words left, 3 phrases, 2 arrows")
    expect(page.locator("#episode-graph .node")).to_have_count(3)
    expect(page.locator("#episode-graph .arc")).to_have_count(2)
    expect(page.locator("#why dd").nth(1)).to_have_text("an arrow in 1 of 1 case")
    expect(page.locator("#steps [aria-current]")).to_contain_text(re.compile("Draw an.*0.700"))


@pytest.mark.parametrize("tree", [False, True])
def test_no_run_of_edits_makes_a_drawing_that_is_refused(site, visit, tree):
    drawn = visit(site).evaluate(
        """async ([folder, tree]) => {
          const edits = await import(`${folder}/sketch.js`);
          const text = "a b c d e f g h";
          const tokens = text.split(" ").map((text, at) => (
            {text, start: 2 * at, end: 2 * at + 1, is_word: at % 4 > 0}));
          let sketch = edits.fromRecord({text, tokens, nodes: [], edges: tree ? null : []});
          let seed = 1;
          const pick = (size) => (seed = (seed * 48271) % 2147483647) % size;
          return Array.from({length: 1500}, () => {
            const [a, b] = [pick(8), pick(8)].sort();
            const [from, to] = [pick(8), pick(8)].map((at) => edits.nodeAt(sketch, at));
            const joined = sketch.edges.some((e) => e.from === from?.first && e.to === to?.first);
            const choice = pick(6);
            if (choice < 3) sketch = edits.cycle(sketch, a, 1 + pick(4));
            else if (choice < 4) sketch = edits.join(sketch, a, Math.min(b, a + 2));
            else if (from && to && (tree ? !joined : from.kind !== to.kind)) {
              sketch = edits.toggleEdge(sketch, from.first, to.first);
            }
            return edits.toRecord(sketch);
          });
        }""",
        [f"/static/{site.token}", tree],
    )
    values = set(map(subnets.to_subnet if tree else records.to_graph, drawn))
    assert len(values) > 500
