"""Frames in, verdicts out: a scout that measures, joined to a judge that decides."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from referee.games.gesture.judge import Judge
from referee.games.gesture.observer import Scout, slowdown
from referee.games.kits import sign_for
from referee.games.pile import Box, Pile
from referee.games.spoons.judge import SpoonsJudge
from referee.people.crowd import Crowd
from referee.people.track import Place
from referee.rules.games import Game
from referee.rules.verdict import Signal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames

KEPT_FOR_SPOONS = 4.0  # seconds of video: a verdict waits for the last spoon to be laid down


@dataclass(frozen=True)
class Seat:
    """Where a player's face was last seen, in pixels, and when."""

    number: int
    x: float
    y: float
    width: float
    last_seen: float
    turn: float  # the sine of the head's turn from the camera


class Lookout:
    def __init__(self, game: Game, settings: Settings) -> None:
        sign = None if game is Game.SPOONS else sign_for(game)
        self._scout = Scout(sign, None if sign else RecentFrames(KEPT_FOR_SPOONS))
        self._judge = Judge(sign, settings) if sign else SpoonsJudge(self._scout.recent)
        self._slowdown = 1
        self._resting: Collection[int] = ()  # seats that are out, and so not measured
        self._now = 0.0
        self._has_news = False
        self._has_ended = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.recent.clear()

    @property
    def recent(self) -> RecentFrames:
        return self._scout.recent

    @property
    def seats(self) -> tuple[Seat, ...]:
        """From 1, left to right. Empty until a second or two after the first faces."""
        return tuple(
            Seat(
                number,
                float(t.face.centre[0]),
                float(t.face.centre[1]),
                t.width,
                t.last_seen,
                t.face.turn,
            )
            for number, t in enumerate(self._scout.crowd.seated, 1)
        )

    @property
    def newcomers(self) -> tuple[Place, ...]:
        """People who have sat down since the seats were found, or who were hidden then."""
        return tuple(track.place for track in self._scout.crowd.newcomers)

    @property
    def pile(self) -> Pile | None:
        """The spoons in the middle. None in the other games."""
        return self._judge.pile if isinstance(self._judge, SpoonsJudge) else None

    def point_out(self, box: Box | None) -> None:
        """Look for the pile in this box only, or anywhere again."""
        if box:
            box.check()
            for frame in self.recent.between(self._now, self._now):
                box.check_within(frame.width, frame.height)
        if isinstance(self._judge, SpoonsJudge):
            self._judge.point_out(box)

    def feed(self, frame: Frame, backlog: float = 0.0) -> None:
        """`backlog` is how many seconds of live video are waiting."""
        self._catch_up()
        self._now, self._slowdown = frame.time, slowdown(backlog)
        at_risk = self._judge.at_risk() if isinstance(self._judge, Judge) else ()
        self._has_news |= self._scout.feed(frame, backlog, self._resting, at_risk)
        if isinstance(self._judge, SpoonsJudge):
            self._judge.keep_seats(self._scout.crowd, frame.time)

    def finish(self) -> None:
        """The video has ended, so there is no more evidence to wait for."""
        self._scout.finish()
        self._has_ended = self._has_news = True

    def admit_newcomers(self) -> dict[int, int]:
        """Seat them, in the round in progress too. Returns each old seat's new number."""
        crowd = self._scout.crowd
        moves = crowd.admit_newcomers()
        self._judge.renumber(moves, set(range(1, len(crowd.seated) + 1)) - set(moves.values()))
        self._resting = {moves[seat] for seat in self._resting}
        return moves

    def find_seats_again(self) -> None:
        self._scout.crowd = Crowd()
        self._judge.disarm()
        self._judge.renumber({}, ())
        self._resting = ()

    def use(self, settings: Settings, names: Mapping[int, str]) -> None:
        """`names` pick out the players who have settings of their own."""
        if isinstance(self._judge, Judge):
            self._judge.use(settings, names)

    def arm(self, seats: Collection[int], at: float) -> None:
        """Start a round among these seats. A signal that began before `at` does not count."""
        self._judge.arm(seats, at)
        self._resting = set(range(1, len(self._scout.crowd.seated) + 1)) - set(seats)
        self._has_news = True

    def disarm(self) -> None:
        self._judge.disarm()
        self._resting = ()

    def verdict(self) -> Verdict | None:
        """The verdict, once: it ends the round."""
        if not self._has_news:
            return None
        self._has_news = False
        self._catch_up()
        return self._judge.verdict(self._now, self._has_ended)

    def stuck(self) -> tuple[int, ...]:
        """Seats whose signal has stayed up since before this round."""
        return self._judge.stuck(self._now) if isinstance(self._judge, Judge) else ()

    def is_signalling(self, seat: int) -> bool:
        """For practice. In a round, this is a secret."""
        return self._judge.is_signalling(seat, self._now)

    def arrival(self, seat: int, not_before: float) -> Signal | None:
        """The signal that this seat is holding, if it began after that time.

        The verdict seldom waits for the loser, whose own moment belongs in the photo finish.
        """
        return self._judge.arrival(seat, not_before) if isinstance(self._judge, Judge) else None

    def fitted_to_practice(self, seat: int) -> PlayerSettings | None:
        """That player's own thresholds, from the signal that they are showing, if they need any."""
        return self._judge.fitted_to_practice(seat) if isinstance(self._judge, Judge) else None

    def _catch_up(self) -> None:
        # Not done in `feed`, so that players can be named before their first readings are judged.
        if isinstance(self._judge, Judge):
            self._judge.see(self._scout.take_readings())
        else:
            self._judge.watch([track.place for track in self._scout.crowd.seated], self._slowdown)
