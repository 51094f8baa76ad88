from dataclasses import replace

import pytest
from rich.console import Console

from referee import RefereeError
from referee.cli import terminal
from referee.cli.narrator import Narrator
from referee.cli.progress import ProgressBar
from referee.cli.typed_commands import parse
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Outcome
from tests.builders import NAMES, ScriptedGame, dead_heat, race


def told(*steps, **plan):
    """The commentary on verdicts and typed lines, with somebody watching from the far right."""
    game = ScriptedGame(4, names=NAMES[:4], **plan)
    game.room.sit_down(x=900)
    game.wait(0.1)
    for step in steps:
        if isinstance(step, str):
            game.tell(parse(step, game.engine))
            game.wait(3)
        else:
            game.play(step)
    lines = []
    narrator = Narrator(lambda text, style: lines.append(text))
    for event in game.events:
        narrator(event)
    return "\n".join(lines)


def test_a_whole_match():
    assert (
        told(race(3, 1, 4, 2), race(4, 3, 1, at=9, gap=2), game=Game.SPOONS)
        == """\
Spoons. 1 life each, and the last two win.
From left to right in the picture: 1 Anna, 2 Bo, 3 Cy, 4 Di.

Round 1
  Deal aces to fours, four cards each. Put 3 spoons in the middle.
   1. Cy    at 1.00 s
   2. Anna  +0.30 s
   3. Di    +0.60 s
      Bo    no spoon
  Cy was first, and must show four of a kind.
  Bo loses, and is out.

Round 2
  Take out the fours. Deal aces to threes, four cards each. Put 2 spoons in the middle.
   1. Di    at 9.00 s
   2. Cy    +2.00 s
      Anna  no spoon
  Di was first, and must show four of a kind.
  Anna loses, and is out.

Cy and Di win!
  Fastest reaction: Anna, 0.30 s
  Longest unnoticed signal: Di, 2.00 s"""
    )


BO_LOSES = race(3, 1, 4, 2)
BO_UNSEEN = replace(BO_LOSES, outcome=Outcome.UNSEEN, loser=None, unseen=(2,))


@pytest.mark.parametrize(
    ("rules", "steps", "expected"),
    [
        ({"word": "CŪKA"}, [BO_LOSES] * 2, "Bo loses, and has C-Ū, with 2 lives left."),
        ({"lives": 3}, [BO_LOSES] * 3, "Bo loses, has P-I-G and is out."),
        ({"lives": 2}, [BO_LOSES], "Bo loses, and has 1 life left."),
        ({"rounds": 3}, [BO_LOSES, "lost 1", "lost cy"], "Di wins!"),
        ({}, [dead_heat(1, 2, 3, 4)], "Too close to call between Cy and Di. Nobody loses"),
        ({}, [BO_UNSEEN], "I could not see Bo. Nobody loses"),
        ({}, [race(1, 2, 3, 4, gap=0.01)], "Anna, Bo or Cy was first"),
        ({}, [BO_LOSES, "overrule an"], "Overruled: Anna loses, and is out.\n  Bo is back in"),
        ({}, [BO_LOSES, " False  Start "], "False start! Cy loses"),
        ({}, [BO_LOSES, "false start 4"], "False start! Di loses"),
        ({}, [BO_LOSES, "void"], "Round 1 is void."),
        ({}, [BO_LOSES, "undo"], "Put in the fours."),
        ({}, ["sit out Bo", "back 2"], "Bo is back."),
        ({}, ["leave di"], "Di has left"),
        ({}, ["join Mary Ann"], "Mary Ann joins in seat 5: 1 life."),
        ({}, ["leave 2", "join 2 Ed"], "Ed joins in seat 2"),
        ({}, ["name 2 Bo Peep"], "1 Anna, 2 Bo Peep, 3 Cy"),
        ({}, ["seats 3, Bo, Anna, Di, -"], "1 Cy, 2 Bo, 3 Anna, 4 Di."),
        ({}, [replace(BO_UNSEEN, unseen=())], "I cannot be sure who is playing. Nobody loses"),
        ({}, ["pause", "resume"], "Round 1, again"),
        ({}, ["lost 1", "lost 2", "rematch"], "A rematch!"),
    ],
)
def test_what_the_referee_says(rules, steps, expected):
    assert expected in told(*steps, rules=HouseRules.choose(**rules))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("undone", "Type `help`"),
        ("undo twice", "Type it like this: undo"),
        ("overrule", "overrule WHO"),
        ("overrule Zed", 'who "Zed" is'),
        ("join 9 Flo", "no seat 9"),
        ("seats Anna, Bo", "5 people, not 2"),
        ("seats Anna, Bo, Cy, Di, Bo", "Bo cannot sit in two seats"),
        ("seats Anna,,Bo,Cy", "cannot tell who"),
    ],
)
def test_a_mistyped_line_says_what_to_type(line, message):
    with pytest.raises(RefereeError, match=message):
        told(line)


@pytest.mark.parametrize(
    ("is_terminal", "duration", "is_shown"),
    [(True, 600, True), (True, 10, False), (False, 600, False)],
)
def test_only_a_long_video_on_a_terminal_gets_a_bar(
    monkeypatch, capsys, is_terminal, duration, is_shown
):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "errors", Console(stderr=True, force_terminal=is_terminal))
    with ProgressBar() as progress:
        progress(duration / 2, duration)
    out, err = capsys.readouterr()
    assert (out, "50%" in err) == ("", is_shown)
