"""Spoons on the page in a real browser, on a scripted camera and room."""

from dataclasses import astuple

import pytest
from playwright.sync_api import expect

from referee.games.pile import Box, Pile
from referee.rules.games import Game
from tests.builders import HEIGHT, NAMES, WIDTH, dead_heat
from tests.web.scripted import until

pytestmark = pytest.mark.browser


def test_the_host_corrects_the_pile_and_picks_who_has_no_spoon(night, page):
    game = night(names=NAMES[:4], game=Game.SPOONS).seat(4)
    game.room.pile = Pile(Box(250, 250, 140, 60), ((280, 280), (340, 280)))
    game.wait(3)
    page.goto(game.server.url)
    expect(page.locator("main")).to_contain_text("checked on rendered play only")
    expect(page.locator(".bowl")).to_have_count(2)
    expect(page.get_by_role("alert")).to_contain_text(
        "2 spoons in the middle, and there should be 3"
    )

    page.keyboard.press("4")
    shown = page.locator(".drawing").bounding_box()
    for across, down, press in ((0.1, 0.5, page.mouse.down), (0.4, 0.75, page.mouse.up)):
        page.mouse.move(shown["x"] + across * shown["width"], shown["y"] + down * shown["height"])
        press()
    mirrored = (0.6 * WIDTH, 0.5 * HEIGHT, 0.3 * WIDTH, 0.25 * HEIGHT)
    assert astuple(until(lambda: game.wait(0.1) or game.room.focus.box)) == pytest.approx(
        mirrored, abs=2
    )
    page.mouse.click(shown["x"] + 0.2 * shown["width"], shown["y"] + 0.6 * shown["height"])
    (click,) = until(lambda: game.wait(0.1) or game.room.focus.clicks)
    assert click == pytest.approx((0.8 * WIDTH, 0.6 * HEIGHT), abs=2)
    with page.expect_response(lambda reply: '"on":false' in (reply.request.post_data or "")):
        page.keyboard.press("Escape")  # which lets play go on

    game.start().play(1, 2, 3, 4, verdict=dead_heat)
    page.locator("main[data-screen=verdict]").get_by_role("button", name="Di").click()
    expect(page.locator("h1")).to_have_text("Di was last!")
