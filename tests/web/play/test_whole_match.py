"""The real command, models and browser, with the sample match as the camera."""

import json
import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

from referee.match.groups import logs_folder
from tests.builders import NAMES
from tests.processes import PATIENCE, interrupt
from tests.web.browsing import press

pytestmark = pytest.mark.browser

# Noted inside the page, so that a slow test cannot miss a screen.
NOTE_EACH_CHANGE = """() => {
  window.changes = [];
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => {
    const main = document.querySelector("main");
    changes.push([main.dataset.screen, main.textContent]);
  }).observe(document, everything);
}"""


def say_dealt(page):
    page.get_by_role("button", name="Dealt!").click()


def test_a_match_with_names_a_dispute_an_undo_a_reload_and_a_resume(launch, page, pig_match):
    truth, main = pig_match.truth, page.locator("main")
    names = [*NAMES, *"FGHIJKLM"][: truth["players"]]
    command = ("play", "--camera", pig_match.video, "--no-browser", "--json", "--port")
    play = launch(*command, 0)
    url, port = re.search(r"http://127\.0\.0\.1:(\d+)\S+", play.stderr.readline()).group(0, 1)
    page.goto(url)

    expect(page.locator(".seat")).to_have_count(len(names))
    page.keyboard.press("n")
    for seat, name in enumerate(names, 1):
        page.get_by_placeholder(f"Player {seat}").fill(name)
        page.keyboard.press("Enter")
    expect(page.locator(".mark .tag")).to_have_text(names)
    expect(page.locator("dialog")).to_be_hidden()
    page.evaluate(NOTE_EACH_CHANGE)
    page.get_by_role("button", name="Skip practice").click()
    say_dealt(page)

    expect(main).to_have_attribute("data-screen", "end", timeout=PATIENCE * 1000)
    expect(main).to_contain_text(" and ".join(names[seat - 1] for seat in truth["winners"]))
    expect(main).to_contain_text("Fastest reaction")
    assert [
        json.loads(play.stdout.readline())["loser"] for _ in truth["rounds"]
    ] == pig_match.losers
    visits = groupby(page.evaluate("changes"), key=lambda change: change[0])
    visits = [(name, [text for _, text in changes]) for name, changes in visits]
    # The scoreboard is drawn once a round, and the next change is the verdict.
    assert [len(texts) for name, texts in visits if name == "play"] == [1] * len(truth["rounds"])
    verdicts = [texts[-1] for name, texts in visits if name == "verdict"]
    for text, played in zip(verdicts, truth["rounds"], strict=True):
        assert f"{names[played['loser'] - 1]} was last!" in text
        assert f"{names[played['signals'][0]['seat'] - 1]} was first." in text

    last_two = [names[one["seat"] - 1] for one in truth["rounds"][-1]["signals"][-2:]]
    page.keyboard.press("w")
    expect(page.locator(".lane h2")).to_have_text(last_two)
    arrived = []
    while not arrived or arrived[-1] < 2:
        assert len(arrived) < 200
        arrived.append(page.locator(".there").count())
        page.keyboard.press("ArrowRight")
    assert [count for count, _ in groupby(arrived)] == [0, 1, 2]
    page.get_by_role("button", name=f"{last_two[0]} lost").click()
    expect(page.get_by_role("button", name="Undo blaming")).to_be_visible()
    assert any(f"{last_two[0]} was last!" in text for _, text in page.evaluate("changes"))
    press(page, "u")
    expect(page.get_by_role("button", name="Undo round")).to_be_visible()
    press(page, "u")
    say_dealt(page)

    press(page, "h", "r")  # a slip, which rewinds the video
    expect(main).to_have_attribute("data-screen", "set_up")
    page.get_by_role("button", name="Undo the new match").click()
    say_dealt(page)

    out = [names[seat - 1] for seat in sorted(pig_match.losers[:-1])]
    expect(page.locator(".tile.out .name")).to_have_text(out)
    page.reload()
    expect(page.locator(".tile.out .name")).to_have_text(out)

    play.kill()
    play.wait()
    expect(main).to_contain_text("Referee has stopped")
    (log,) = logs_folder().iterdir()
    log.write_bytes(log.read_bytes() + b'{"event": "act')
    again = launch(*command, port)
    page.goto(re.search(r"http://\S+", again.stderr.readline())[0])
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator(".mark")).to_have_count(len(names))
    for seat, name in enumerate(names, 1):  # until everyone who is still in has been found
        if any(later not in out for later in names[seat - 1 :]):
            expect(page.locator(".mark").nth(seat - 1)).to_have_class(re.compile("asked"))
            page.locator(".answers").get_by_text("Only watching" if name in out else name).click()
    expect(main).to_have_attribute("data-screen", "set_up")
    page.keyboard.press("e")
    say_dealt(page)
    expect(page.locator(".tile.out .name")).to_have_text(out)
    interrupt(again)
    _, errors = again.communicate()
    assert again.returncode == 0
    assert f'--resume "{log}"' in errors
    assert "Traceback" not in errors
