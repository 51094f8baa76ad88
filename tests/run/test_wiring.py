"""One contract for every game's observer and judge, on its sample with the real models."""

import json
from itertools import takewhile

import pytest

from referee.base.bundled import sample_match
from referee.match import commands
from referee.match.plan import Plan
from referee.rules.games import Game
from referee.run.wiring import Table
from referee.video.file import VideoFile


@pytest.mark.parametrize("game", Game)
def test_each_game_blames_the_person_and_not_the_chair(game):
    video = sample_match(game)
    truth = json.loads(video.with_suffix(".json").read_text())
    first, table = truth["rounds"][0], Table(Plan(game, wait_for_start=True, deal_time=60))
    backwards = tuple(range(truth["players"], 0, -1))
    with VideoFile(video, camera=2) as frames:
        for frame in takewhile(lambda _: not table.engine.match.rounds, frames):
            table.feed(frame)
            if table.engine.phase == "set_up":
                for command in (
                    commands.Identify(table.engine.roster.tracks, backwards),
                    commands.Start(),
                    commands.Dealt(),
                ):
                    table.command(command)
    (played,) = table.engine.match.rounds
    assert played.loser == backwards[first["loser"] - 1]
    assert played.first == (backwards[first["signals"][0]["seat"] - 1],)
    assert {seen.track.camera for seen in table.engine.sightings.values()} == {2}
