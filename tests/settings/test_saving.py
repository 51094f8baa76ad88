import pytest

from referee.base.errors import RefereeError
from referee.rules.games import Game
from referee.settings.file import load_settings, saved_settings_path
from referee.settings.thresholds import Settings
from referee.tuning.saving import SettingsFiles

FAMILY = """\
# Tuned at Christmas
nose.reach = 0.3  # for Grandpa's glasses

[tongue]
threshold = 0.4

[players."Katrīna".nose]
reach = 0.25

[players."Katrīna".tongue]  # she is shy
threshold = 0.2
"""


@pytest.fixture
def family(tmp_path):
    (tmp_path / "family.toml").write_text(FAMILY, encoding="utf-8")
    return tmp_path / "family.toml"


def changed(settings, **sections):
    return Settings.model_validate(settings.model_dump() | sections)


@pytest.mark.parametrize("option", ["loaded", "save"])
def test_only_the_changed_value_is_saved_to_the_file_that_was_named(family, option):
    files = SettingsFiles(**{option: family})
    before = load_settings(files.source)
    files.keep(Game.PIG, before, changed(before, nose={"reach": 0.35}))
    assert family.read_text(encoding="utf-8") == FAMILY.replace("0.3 ", "0.35 ")
    assert not saved_settings_path().exists()


def test_back_to_defaults_leaves_the_other_game_be(family):
    SettingsFiles(family).keep(Game.PIG, load_settings(family), Settings())
    shy = {"Katrīna": {"tongue": {"threshold": 0.2}}}
    assert load_settings(family) == Settings(tongue={"threshold": 0.4}, players=shy)
    assert "she is shy" in family.read_text(encoding="utf-8")


def test_two_tabs_keep_each_others_changes(family):
    before = load_settings(family)
    players = before.model_dump()["players"] | {"Bo": {"nose": {"reach": 0.1}}}
    for after in (changed(before, timing={"hold": 0.5}), changed(before, players=players)):
        SettingsFiles(family).keep(Game.PIG, before, after)
    assert load_settings(family) == changed(before, timing={"hold": 0.5}, players=players)


def test_another_file_gets_all_of_this_game_and_keeps_the_rest(family, tmp_path):
    tuned = Settings(tongue={"threshold": 0.7})
    SettingsFiles(tmp_path / "other.toml", family).keep(Game.TONGUE, tuned, tuned)
    saved = load_settings(family)
    assert (saved.tongue.threshold, saved.nose.reach, len(saved.players)) == (0.7, 0.3, 1)


def test_a_file_that_is_not_settings_is_never_saved_over(family):
    family.write_bytes(b"\0\0\0 ftyp")
    with pytest.raises(RefereeError, match="not plain text"):
        SettingsFiles(save=family).keep(Game.PIG, Settings(), Settings())
    assert family.read_bytes() == b"\0\0\0 ftyp"
