"""`replay --watch` in a real browser, with the real models."""

import os
import re

import pytest
from playwright.sync_api import expect

import referee

pytestmark = pytest.mark.browser


def test_a_round_is_overruled_and_the_standings_change(launch, page, pig_match):
    options = "--players", "Anna,Bo,Cy,Di,Ed", "--group", "club", "--port", 0, "--no-browser"
    replay = launch("replay", pig_match.video, "--watch", *options)
    page.goto(re.search(r"http\S+", replay.stderr.readline())[0])
    rounds, save = page.locator(".rounds li"), page.get_by_role("button", name="Save to the")

    def wins(name):
        return page.locator(".standings tr", has_text=name).locator("td").first

    save.click()
    expect(rounds).to_have_count(3)
    expect(wins("Bo")).to_have_text("1")
    rounds.last.get_by_role("button", name="Photo finish").click()
    expect(page.locator(".lane")).to_have_count(2)
    page.keyboard.press("Escape")
    rounds.last.get_by_role("button", name="Change who lost").click()
    page.locator("dialog").get_by_role("button", name="Bo", exact=True).click()
    expect(rounds.last).to_contain_text("Bo was last! Cy and Di win!")
    expect(wins("Bo")).to_have_text("0")
    page.get_by_role("button", name="Name players").click()
    page.locator("dialog").get_by_role("button", name="Cy").click()
    page.get_by_label("Name").fill("Cyrus")
    page.keyboard.press("Enter")
    expect(wins("Cyrus")).to_have_text("1")
    save.click()
    expect(page.get_by_role("button", name="Saved")).to_be_disabled()
    if folder := os.environ.get("REFEREE_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/second-look.png")
    saved = {one.name: (one.matches, one.wins) for one in referee.scores(group="club").players}
    assert (saved["Bo"], saved["Cyrus"], referee.scores().players) == ((1, 0), (1, 1), ())
