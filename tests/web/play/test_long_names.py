"""Thirteen real names are whole on every screen, in a real browser."""

import os
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Outcome
from tests.builders import dead_heat, race
from tests.web.browsing import press, screen

pytestmark = pytest.mark.browser

NAMES = (
    *("Grandma", "Grandpa", "Christopher", "美咲", "محمد", "Katrīna", "Maximilian", "Mary-Louise"),
    *("Auntie Wilhelmina", "Alexandria", "שרה", "Bo Featherstonehaugh", "Oluwaseun"),
)
LATVIAN = {
    "Click a face": "Uzklikšķiniet sejai",
    "2 of 13": "2 no 13",
    "Put 12 spoons in the middle.": "Vidū jāliek 12 karotes.",
    "Was that a real round?": "Vai tas bija īsts raunds?",
    "Nothing counts": "nekas neskaitās",
    f"I can't see {NAMES[11]}!": f"Neredzu, kur ir {NAMES[11]}!",
    "take a spoon": "paņem karoti",
    "at the same time": "paspēja reizē",
    f"I couldn't see {NAMES[11]}": f"ko dara {NAMES[11]}",
    "2 lives left.": "Atlikušas 2 dzīvības.",
    "Photo finish": "Fotofinišs",
    "Who really lost": "Kurš patiesībā zaudēja",
    "New match": "Jauna partija",
    "Who is it about?": "Par kuru ir runa?",
    f"{NAMES[12]}: 1 loss": f"13. {NAMES[12]}: 1 zaudējums",
}
FAULTS = """() => {
  const top = document.querySelector("dialog[open]") ?? document.body;
  const boxOf = (element) => element.getBoundingClientRect();
  const inkOf = (element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  };
  const faults = [];
  const note = (what, element) => faults.push(`${what}: ${element.textContent}`);
  for (const element of top.querySelectorAll("button, .order li, .cards li, h1, p, .tag")) {
    const { left, top, right, bottom } = boxOf(element);
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      note("off the screen", element);
    }
  }
  for (const line of top.querySelectorAll(".line, bdi.name")) {
    const [ink, room] = [inkOf(line), boxOf(line.closest(".tag, .fitted, button, .feat, div, h2"))];
    if (ink.left < room.left - 1 || ink.right > room.right + 1) note("cut", line);
    if (parseFloat(getComputedStyle(line).fontSize) < innerWidth / 190) note("tiny", line);
  }
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const tags = [...top.querySelectorAll(".tag, header .where")];
  for (const tag of tags) {
    const others = tags.filter((other) => other !== tag);
    if (others.some((other) => overlap(boxOf(tag), boxOf(other)))) note("overlaps", tag);
  }
  const buttons = [...top.querySelectorAll("footer button")].map(boxOf);
  if (buttons.some((box) => box.top >= buttons[0].bottom)) faults.push("the footer wraps");
  if (document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
  if (top.scrollHeight > top.clientHeight + 1 && top.open) faults.push("the dialog scrolls");
  return faults;
}"""


def unseen(*order, at):
    return replace(race(*order, at=at), outcome=Outcome.UNSEEN, loser=None, unseen=order[-1:])


@pytest.mark.parametrize(
    ("width", "height", "language"), [(1366, 768, "en"), (1920, 1080, "en"), (1366, 768, "lv")]
)
def test_thirteen_names_are_whole_on_every_screen(night, page, width, height, language):
    rules = HouseRules.choose(word="פרה")
    game = night(names=NAMES, rules=rules, game=Game.SPOONS).seat(13)
    game.room.faces[0].y = 25  # right at the top of the picture
    game.wait(0.5)
    page.set_viewport_size({"width": width, "height": height})
    page.set_extra_http_headers({"Accept-Language": language})
    page.goto(game.server.url)
    faults = []

    def said(words):
        return words if language == "en" else LATVIAN[words]

    def fits(name, words, names=()):
        shown = page.locator("dialog") if name == "dialog" else screen(page, name)
        expect(shown).to_contain_text(said(words))
        for each in names:
            expect(shown).to_contain_text(each)
        if folder := os.environ.get("REFEREE_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{language}-{width}-{len(faults):02}-{name}.png")
        faults.append([f"{name}: {fault}" for fault in page.evaluate(FAULTS)])

    fits("set_up", "Click a face", NAMES)
    press(page, " ")
    screen(page, "practice")
    game.room.signalling = {2, 5}
    game.wait(0.3)
    fits("practice", "2 of 13", NAMES)
    press(page, " ")
    fits("deal", "Put 12 spoons in the middle.")
    game.play(*range(1, 14))
    game.order("pause")
    expect(page.get_by_role("alert")).to_contain_text(said("Was that a real round?"))
    fits("paused", "Nothing counts", NAMES)
    press(page, "x")
    game.order("resume")
    game.order("move_on")
    game.room.hidden = {12}
    game.wait(8)
    expect(page.get_by_role("alert")).to_have_text(said(f"I can't see {NAMES[11]}!"))
    fits("play", "take a spoon", NAMES)
    game.room.hidden = set()
    for verdict, words in (
        (dead_heat, "at the same time"),
        (unseen, f"I couldn't see {NAMES[11]}"),
        (race, "2 lives left."),
    ):
        game.order("move_on")
        game.play(*range(1, 12), 13, 12, verdict=verdict)
        fits("verdict", words, NAMES)
    earned, *_, last = (slot.bounding_box() for slot in page.locator(".hero .letters b").all())
    assert earned["x"] > last["x"]
    for keys, words, names in (
        ("w", "Photo finish", NAMES[-2:]),
        ("o", "Who really lost", NAMES),
        ("h", "New match", ()),
        ("hs", "Who is it about?", NAMES),
    ):
        press(page, *keys)
        fits("dialog", words, names)
        assert keys != "h" or page.locator(".menu button").count() == 10
        press(page, "Escape")
    game.order("new_match")
    game.order("rules", rounds=1)
    game.start().play(*range(1, 14))
    game.order("move_on")
    fits("end", f"{NAMES[12]}: 1 loss", NAMES)
    assert not any(faults), faults
