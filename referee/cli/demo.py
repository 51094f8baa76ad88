"""`referee demo`."""

from referee.cli import options, terminal
from referee.cli.replay import referee_recording
from referee.planning import make_plan
from referee.sample_match import sample_match


def demo(
    game: options.GameName = None,
    players: options.Players = None,
    lives: options.Lives = None,
    word: options.Word = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Referee a bundled match. Needs no camera."""
    plan = make_plan(
        game or options.DEFAULT_GAME,
        players=players,
        lives=lives,
        word=word,
        settings=options.load_settings(settings),
    )
    video = sample_match(plan.game)
    if not as_json:
        terminal.say(f"Refereeing {video}, a match between rendered people.", "dim")
        terminal.say()
    referee_recording(video, plan, as_json)
    if not as_json:
        terminal.say()
        terminal.say("Now try your own table: `referee play`, or `referee replay VIDEO`.", "dim")
