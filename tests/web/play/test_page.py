"""The page in a real browser, on a scripted camera and room."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Outcome
from tests.builders import NAMES, dead_heat, race
from tests.web.scripted import plain_frame

pytestmark = pytest.mark.browser

# The browser here has no voices, so it is given two.
VOICES = """
window.heard = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [
  { name: "cloud", lang: "en-GB", default: true, localService: false },
  { name: "local", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ voice, text }) => heard.push([voice.name, text]);
"""
COUNT_CHANGES = """() => {
  window.changes = 0;
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver((records) => (changes += records.length)).observe(document, everything);
}"""
STICKING_OUT = """() => [...document.querySelectorAll("button, .tile, .order li, .cards li, h1, p")]
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  })
  .map((element) => element.textContent)"""


def screen(page, name):
    main = page.locator("main")
    expect(main).to_have_attribute("data-screen", name)
    return main


def unseen(*order, at):
    return replace(race(*order, at=at), outcome=Outcome.UNSEEN, loser=None, unseen=order[-1:])


def test_nothing_changes_or_sounds_between_the_first_signal_and_the_verdict(night, page):
    game = night(names=NAMES[:4]).seat(4).start()
    game.wait(3)
    page.add_init_script(VOICES)
    page.goto(game.server.url)
    screen(page, "play")
    page.evaluate(COUNT_CHANGES)
    state, picture = game.state, page.screenshot()
    for seat in (2, 1):  # and the signalling hand hides the face
        game.room.signalling.add(seat)
        game.room.hidden.add(seat)
        game.picture = plain_frame(60 * seat)
        game.wait(8)
        page.wait_for_timeout(300)
    assert game.state == state
    assert page.screenshot() == picture
    assert page.evaluate("[changes, heard]") == [0, []]

    game.play(2, 1, 3, 4)
    expect(screen(page, "verdict")).to_contain_text("Bo was first")
    ((voice, words),) = page.evaluate("heard")
    assert (voice, words.startswith("Di was last!")) == ("local", True)
    page.keyboard.press("m")
    game.order("overrule", loser=1)
    expect(page.locator("h1")).to_have_text("Anna was last!")
    assert len(page.evaluate("heard")) == 1


def test_names_stay_text_and_stay_with_their_faces_in_the_mirror(night, page):
    awkward = "<img src=x onerror=alert(1)>"
    game = night(busy={"0"})
    page.goto(game.server.url)
    expect(screen(page, "camera")).to_contain_text("Camera 0 is busy.")
    page.get_by_role("button", name="Webcam").click()
    screen(page, "set_up")
    game.seat(4)
    page.locator(".mark[data-seat='1']").click()
    page.get_by_label("Name").fill(awkward)
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_be_hidden()
    page.locator(".mark[data-seat='3']").click()
    page.get_by_role("button", name="only watching").click()
    expect(page.locator(".mark[data-seat='3']")).to_have_text("Watching")
    assert game.table == [(awkward, 1), ("Player 2", 1), ("Player 4", 1)]

    def place():
        mark = page.locator(".mark", has_text=awkward).bounding_box()
        picture = page.locator("canvas").bounding_box()
        return (mark["x"] + mark["width"] / 2 - picture["x"]) / picture["width"]

    expect(page.locator("canvas")).to_have_css("scale", "-1 1")
    assert place() == pytest.approx(0.8, abs=0.01)
    page.keyboard.press("i")
    expect(page.locator("canvas")).to_have_css("scale", "none")
    assert place() == pytest.approx(0.2, abs=0.01)
    game.start().play(2, 4, 1)
    expect(page.locator("h1")).to_have_text(f"{awkward} was last!")
    assert page.locator("img[src=x]").count() == 0


def test_the_host_rules_by_keyboard_alone(night, page):
    game = night(names=NAMES, rules=HouseRules.choose(3)).seat(5).start()
    page.add_init_script("localStorage.mirror = false")
    page.goto(game.server.url)
    screen(page, "play")

    def press(*keys, then):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("body")).to_contain_text(then)
        expect(page.locator("dialog")).to_be_hidden()

    game.play(2, 1, 3, 4, 5)
    press(then="Ed was last!")
    press("o", "ArrowRight", "ArrowRight", "Enter", then="Cy was last!")
    press("f", "Enter", then="Bo made a false start!")
    press("v", then="That one doesn't count")
    press("u", then="Bo made a false start!")
    press("l", "Enter", then="Anna was last!")
    press(" ", then="Quietly put a finger on your nose")
    press("d", then="That round didn't count")
    press("p", then="Nothing counts for now")
    press("s", "Tab", "Enter", then="Undo sitting out")
    assert game.state["players"][1]["status"] == "sitting_out"
    press("s", "Tab", "Enter", then="Undo return")
    press("c", "Enter", "Enter", then="Undo seats")
    game.room.sit_down(620)
    game.wait(0.5)
    press(then="Someone new")
    press("j", "F", "l", "o", "Enter", then="Undo joining")
    press("h", "p", then="Put in the sixes.")
    assert game.table == [("Bo", 2), ("Anna", 2), ("Cy", 3), ("Di", 3), ("Ed", 3), ("Flo", 2)]
    game.play(1, 2, 3, 4, 5, 6)
    press(then="Was that a real round?")
    press("y", then="Flo was last!")

    second = page.context.new_page()
    second.goto(game.server.url)
    expect(second.locator("main")).to_have_text(page.locator("main").text_content())


def test_thirteen_players_fit_on_every_screen_and_a_doubt_is_explained(night, page):
    names = tuple(f"Great-grandma Josephine {letter}" for letter in "ABCDEFGHIJKLM")
    game = night(names=names, rules=HouseRules.choose(word="DONKEY"), game=Game.SPOONS).seat(13)
    page.goto(game.server.url)

    def fits(name, words):
        expect(screen(page, name)).to_contain_text(words)
        assert page.evaluate(STICKING_OUT) == [], name

    fits("set_up", "Spell D-O-N-K-E-Y")
    page.keyboard.press(" ")
    screen(page, "practice")
    game.room.signalling = {2, 5}
    game.wait(0.3)
    fits("practice", "2 of 13")
    page.keyboard.press(" ")
    fits("deal", "Put 12 spoons in the middle.")
    page.keyboard.press(" ")
    screen(page, "play")
    game.room.hidden = {13}
    game.wait(6)
    expect(page.get_by_role("alert")).to_have_text(f"I can't see {names[12]}!")
    fits("play", "take a spoon")
    game.room.hidden = set()
    for verdict, words in (
        (dead_heat, f"{names[11]} and {names[12]} got there at the same time"),
        (unseen, f"I couldn't see {names[12]}"),
        (race, "That's D! 5 lives left."),
    ):
        game.order("move_on")
        game.play(*range(1, 14), verdict=verdict)
        fits("verdict", words)
    page.keyboard.press("w")
    shots = len(json.load(game.request("/finish"))["shots"])
    expect(page.locator("dialog")).to_contain_text(f"1 / {shots}")
    assert page.evaluate(STICKING_OUT) == []


def test_the_beat_sounds_only_during_play(night, page):
    game = night().seat(3).start()
    page.clock.install()
    page.add_init_script(VOICES)
    page.goto(game.server.url)
    screen(page, "play")
    page.keyboard.press("b")
    page.clock.run_for(9500)
    assert page.evaluate("heard")[:3] == [["local", "Pass!"]] * 3
    page.keyboard.press("p")
    screen(page, "paused")
    page.evaluate("heard.length = 0")
    page.clock.run_for(9500)
    assert page.evaluate("heard") == []
