import numpy as np

from referee.output.lettering import can_draw, label


def test_each_letter_of_another_script_is_drawn_as_itself_and_not_as_a_box():
    letters = "īūЖЯΩλשمب"
    assert can_draw(letters)
    assert len({label(letter, 24).tobytes() for letter in letters}) == len(letters)


def test_a_letter_that_no_font_has_is_noticed(monkeypatch):
    monkeypatch.setattr("referee.output.lettering._font_files", list)
    assert not can_draw("Anna ᚠ")
    assert label("Anna ᚠ", 24).width > 24


def test_a_long_name_is_shrunk_to_fit():
    assert label("Great-grandma Josephine", 24, widest=100).width == 100


def test_a_sentence_that_starts_with_an_arabic_name_still_ends_on_the_right():
    def ending(text):
        card = label(text, 24)
        return np.asarray(card.convert("L"), float)[:, -40:].mean()

    assert ending("محمد WWW....") > ending("محمد ....WWW") + 10
