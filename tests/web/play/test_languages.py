"""The language switch and the voice, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import press, screen

pytestmark = pytest.mark.browser

# As Safari lists them: all the default, and the jokes first.
VOICES = """
const voice = (voiceURI, lang, localService = true) =>
  ({ voiceURI, lang, localService, default: true });
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  voice("com.apple.speech.synthesis.voice.Bubbles", "en-US"),
  voice("com.apple.voice.compact.en-US.Samantha", "en-US"),
  voice("Online Latvian", "lv-LV", false),
];
speechSynthesis.speak = ({ voice }) => spoken.push(voice.voiceURI);
"""


def test_the_switch_offers_cuka_and_only_a_local_voice_of_that_language_speaks(night, page):
    game = night().seat(4)
    page.add_init_script(VOICES)
    page.goto(game.server.url)
    page.get_by_role("button", name="Latviešu").click()
    expect(page.locator("header")).to_contain_text("Cūka")
    expect(screen(page, "set_up")).to_contain_text("Spēlētājs 4")
    press(page, "3")
    page.get_by_role("button", name="Vārds C-Ū-K-A").click()
    expect(page.locator("dialog")).to_be_hidden()
    game.start().play(1, 2, 3, 4)
    expect(page.locator("#spoken")).to_contain_text("Spēlētājs 4 zaudē! Tagad ir C!")
    assert page.evaluate("spoken") == []
    page.evaluate("localStorage.setItem('language', 'en')")
    page.reload()
    screen(page, "verdict")
    game.order("move_on")
    game.play(1, 2, 4, 3)
    expect(page.locator("#spoken")).to_contain_text("Player 3 was last!")
    assert page.evaluate("spoken") == ["com.apple.voice.compact.en-US.Samantha"]
