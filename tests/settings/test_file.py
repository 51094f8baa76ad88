import re
from pathlib import Path

import pytest
from pydantic import BaseModel

from referee.base.errors import RefereeError
from referee.settings.file import (
    load_settings,
    reset_settings,
    saved_settings_path,
    settings_in_force,
)
from referee.settings.thresholds import Settings
from tests.builders import save_whole

TUNED = Settings.model_validate(
    {"nose": {"reach": 0.02}, "players": {"Katrīna B": {"tongue": {"threshold": 1}}}}
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "not" / "made" / "yet"))


@pytest.fixture
def load(tmp_path):
    def load_text(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "mine.toml")

    return load_text


@pytest.mark.parametrize("name", ["3", "猪", 'a "b" \\ c.d', "“Bo”", "# [x]", "👧"])
def test_what_is_saved_loads_again(name, tmp_path):
    players = {name: {"nose": {"reach": 0.1 + 0.2}}}
    settings = Settings.model_validate({"timing": {"margin": 1e-5}, "players": players})
    save_whole(settings, tmp_path / "a.toml")
    assert load_settings(tmp_path / "a.toml") == settings


def test_the_saved_file_has_a_format_and_explains_every_setting(tmp_path):
    save_whole(Settings(), tmp_path / "a.toml")
    text = (tmp_path / "a.toml").read_text(encoding="utf-8")
    assert "\nformat = 1\n" in text
    for _, section in Settings():
        for name, field in (
            type(section).model_fields.items() if isinstance(section, BaseModel) else ()
        ):
            assert field.description[:40] in text
            assert re.search(rf"# Allowed: .*\n{name} = ", text)


@pytest.mark.parametrize(
    "text",
    [
        'nose.reach = 0.02\nplayers."Katrīna B".tongue.threshold = 1',
        'format = 1\r\n[nose]\r\nreach=0.02 # ok\r\n[players."Katrīna B".tongue]\r\nthreshold=1.0',
        "nose.reach\u00a0=\u00a00.02\n[players.“Katri\u0304na B”.tongue]\nthreshold = 1",
        "[nose]\n\treach = 0.02\n[players.Katrīna B.tongue]\nthreshold = 1",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_as_people_type_them(text, encoding, load):
    assert load(text, encoding) == TUNED


def test_an_empty_file_gives_the_defaults(load):
    assert load("") == Settings()


def test_what_a_player_leaves_out_follows_everyone_elses_values(load):
    assert load("nose.reach = 0.3\n[players.2.nose]").for_player(2).nose.reach == 0.3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# a\n[nose]\n\nreach = 9", "line 4: nose.reach is 9, but must be a number from 0.01 to"),
        ("timing.hold = 0.3\ntiming.pause = nan", "line 2: timing.pause is NaN"),
        ("tongue.threshold = true", "line 1: tongue.threshold is true, but must be a number"),
        ('nose.reach = "far"', 'nose.reach is "far"'),
        ("nose = {reach = 9}", "line 1: nose.reach is 9"),
        ("[nose]\nreach=0.2\n[players.Zoë.nose]\nreach=0", "line 4: players.Zoë.nose.reach is 0"),
        ("[nose]\nraech = 0.2", "line 2: there is no setting nose.raech. Did you mean nose.reach?"),
        ("[tounge]\nthreshold = 0.2", "Did you mean tongue.threshold?"),
        ("NOSE.REACH = 0.2", "Did you mean nose.reach?"),
        ("reach = 0.2", "Write reach under [nose]"),
        ("[timing]\nnose.reach = 0.2", "line 2: there is no setting timing.nose.reach. Did you"),
        ("[players.Bo]\nreach = 0.2", "under [players.Bo.nose]"),
        ("[players.Bo.timing]\nhold = 1", "timing.hold is the same for all players"),
        ("[players.Bo.nose]\n[players.' Bo'.nose]", 'line 2: " Bo" is there twice'),
        ("colour = 1", "The settings are nose.reach, "),
        ("nose = 0.2", "nose is a group of settings"),
        ('players = ["Anna"]', "players is a group of settings"),
        ("[nose]\nreach = 0,2\n", "line 2: cannot read `reach = 0,2`. Write decimals with a point"),
        ("nose.reach = .2", "Put a 0 before the point"),
        (
            "nose.reach = 0.2\nnose.reach = 0.3",
            "line 2: cannot read `nose.reach = 0.3`. That is al",
        ),
        ("[nose]\nreach: 0.2", "line 2: cannot read `reach: 0.2`"),
        ("\nformat = 2\nnew = 1", "line 2: this file is in format 2, from a newer Referee"),
        ('format = "one"', "Write format = 1"),
        ('nose.reach = "0.2"', "Leave out the quotes"),
        ("```toml\nformat = 1\n```", "backticks"),
        ("[nose]\nformat = 1", "Move format to the top"),
        ('"a\\u001b[2J" = 1', r"a\x1b[2J"),
        pytest.param("a = " + "[" * 5000, "not a settings file", id="deep"),
        pytest.param("#" * 100_001, "the limit is 100 kB", id="large"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, message, load):
    with pytest.raises(RefereeError, match=r"mine\.toml") as refusal:
        load(text)
    assert message in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_given_file_beats_the_saved_one_which_beats_the_defaults(tmp_path):
    assert settings_in_force(None) == (Settings(), None)
    save_whole(TUNED, saved_settings_path())
    assert settings_in_force(None) == (TUNED, saved_settings_path())
    given = tmp_path / "given.toml"
    with pytest.raises(RefereeError, match="There is no settings file"):
        settings_in_force(given)
    given.touch()
    assert settings_in_force(given) == (Settings(), given)


def test_no_reset_loses_anything():
    assert reset_settings() is None
    save_whole(TUNED, saved_settings_path())
    first = reset_settings()
    saved_settings_path().write_text("broken [")
    second = reset_settings()
    assert (load_settings(first), second.read_text()) == (TUNED, "broken [")
    assert settings_in_force(None) == (Settings(), None)


def test_the_manuals_example_loads(load):
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    settings = load(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert settings.for_player(1, "Katrīna").nose.reach == 0.3


def test_a_players_values_are_found_by_name_and_then_by_seat_for_each_game_apart():
    own = {"Katrīna": {"tongue": {"threshold": 0.3}}, "2": {"nose": {"reach": 0.3}}}
    for name in ("Katrīna", "katrina"):
        theirs = Settings(players=own).for_player(2, name)
        assert (theirs.tongue.threshold, theirs.nose.reach) == (0.3, 0.3)
    assert Settings(players=own).for_player(1, "Katrin").tongue.threshold == 0.5
