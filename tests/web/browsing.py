"""Using the game's page as a person would."""

from playwright.sync_api import expect


def screen(page, name):
    main = page.locator("main")
    expect(main).to_have_attribute("data-screen", name)
    return main


def press(page, *keys):
    """With a breath after each, as the page takes anything quicker for a bounce."""
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(320)
