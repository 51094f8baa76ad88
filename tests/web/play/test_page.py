"""The page in a real browser, on a scripted camera and room."""

import re

import pytest
from playwright.sync_api import expect

from referee.rules.house_rules import HouseRules
from tests.builders import NAMES, dead_heat
from tests.web.browsing import press, screen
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
    game = night(busy={"Laptop"})
    page.goto(game.server.url)
    expect(screen(page, "camera")).to_contain_text("Laptop is busy.")
    page.get_by_role("button", name="Webcam").click()
    screen(page, "set_up")
    game.seat(4)
    page.locator(".mark[data-seat='1']").click()
    page.get_by_label("Name").fill(awkward)
    page.keyboard.press("Enter")
    for seat in (4, 3):  # round to the other end of the mirrored row, and on past an onlooker
        expect(page.get_by_placeholder(f"Player {seat}")).to_be_visible()
        if seat == 4:
            page.keyboard.press("Enter")
    page.get_by_role("button", name="Only watching").click()
    expect(page.get_by_placeholder("Player 2")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_be_hidden()
    page.keyboard.type("Emmie")  # one name too many, and E would skip the practice
    page.wait_for_timeout(900)
    assert game.state["screen"] == "set_up"
    expect(page.locator(".mark").nth(2)).to_have_text("Watching")
    assert game.table == [(awkward, 1), ("Player 2", 1), ("Player 4", 1)]

    def place():
        mark = page.locator(".mark", has_text=awkward).bounding_box()
        picture = page.locator("canvas").bounding_box()
        return (mark["x"] + mark["width"] / 2 - picture["x"]) / picture["width"]

    expect(page.locator("canvas")).to_have_css("scale", "-1 1")
    assert place() == pytest.approx(0.8, abs=0.01)
    press(page, "k", "i")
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

    def keys(*pressed, then):
        press(page, *pressed)
        expect(page.locator("body")).to_contain_text(then)
        expect(page.locator("dialog")).to_be_hidden()

    game.play(2, 1, 3, 4, 5)
    keys(then="Ed was last!")
    keys("o", "ArrowRight", "ArrowRight", "Enter", then="Cy was last!")
    keys("f", "Enter", then="Bo made a false start!")
    keys("o", "v", then="That one doesn't count")
    keys("u", then="Undone: letting everyone off.")
    keys("h", "ArrowDown", "ArrowDown", "Enter", "Enter", then="Anna was last!")
    keys(" ", then="Quietly put a finger on your nose")
    keys("p", then="Nothing counts for now")
    keys("s", "Tab", "Enter", "Tab", "Tab", "Enter", then="Undo Bo's break")
    assert game.state["players"][1]["status"] == "sitting_out"
    keys("s", "Tab", "Enter", "Tab", "Tab", "Enter", then="Undo Bo coming back")
    game.room.sit_down(620)
    game.wait(0.5)
    keys(then="Someone new")
    keys("j", "F", "l", "o", "Enter", then="Undo Flo joining")
    page.wait_for_timeout(600)
    keys("p", then="Put in the sixes.")
    assert game.table == [("Anna", 2), ("Bo", 2), ("Cy", 3), ("Di", 3), ("Ed", 3), ("Flo", 2)]
    game.play(1, 2, 3, 4, 5, 6)
    keys(then="Was that a real round?")
    keys("y", then="Flo was last!")

    second = page.context.new_page()
    second.goto(game.server.url)
    expect(second.locator("main")).to_have_text(page.locator("main").text_content())


def test_a_double_click_gives_one_order(night, page):
    game = night(rules=HouseRules(rounds=2)).seat(4)
    page.goto(game.server.url)

    def twice(name, then):
        page.get_by_role("button", name=name).last.dblclick(delay=120)
        page.wait_for_timeout(300)
        assert game.state["screen"] == then

    twice("Next", "practice")
    twice("Skip to the deal", "deal")
    twice("Dealt!", "play")
    expect(page.get_by_role("button", name="beat: off")).to_be_visible()
    press(page, "l")
    twice("Player 2", "verdict")
    assert game.state["call"]["number"] == 1
    game.order("score_by_hand", loser=1)
    twice("Who won?", "end")
    page.keyboard.press(" ")
    page.keyboard.press(" ")
    screen(page, "deal")
    page.wait_for_timeout(300)
    assert game.state["screen"] == "deal"


def test_a_photo_finish_that_was_too_close_gives_no_gap(night, page):
    game = night().seat(4).start()
    game.play(1, 2, 3, 4, verdict=dead_heat)
    game.wait(1)
    page.goto(game.server.url)
    screen(page, "verdict")
    press(page, "w")
    for _ in range(25):
        page.get_by_role("button", name="On →").click()
    expect(page.locator("figcaption")).to_have_text(["✓ There!"] * 2)
    press(page, " ")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()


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


def test_the_host_says_who_is_who_with_one_click_each(night, page):
    with night(names=NAMES[:4]).seat(4).start() as first:
        first.play(1, 2, 3, 4)
    game = night()
    game.seat(4).order("answer_offer", resume=True)
    game.seat(4)
    page.goto(game.server.url)
    screen(page, "who")
    page.get_by_role("button", name="Cy", exact=True).dblclick()
    expect(page.locator(".answers .name")).to_have_text(["Anna", "Bo"])
    for answer, next_question in (
        ("Only watching", "2 faces to go"),
        ("Bo", re.compile(r"^Who is who\?\s*$")),
        ("Anna", "here?"),
    ):
        page.get_by_role("main").locator(".answers").get_by_text(answer).click()
        expect(page.locator(".where")).to_contain_text(next_question)
    expect(page.locator(".mark .tag")).to_have_text(["Cy", "Watching", "Bo", "Anna"])
