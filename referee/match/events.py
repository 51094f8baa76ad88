"""What the engine reports. Nothing here depends on a signal until its round is settled."""

from dataclasses import dataclass
from enum import StrEnum

from referee.match.commands import Action
from referee.match.notes import Notes
from referee.match.roster import Roster, ScoreLine


class Phase(StrEnum):
    SEATING = "seating"  # finding out who sits where
    SET_UP = "set_up"  # names and practice, until the host starts
    WAITING = "waiting"  # too few players, too many, or a doubt about who is who
    DEALING = "dealing"
    PLAYING = "playing"
    PAUSED = "paused"
    CONFERRING = "conferring"  # a dispute or a ruling is open
    NO_PICTURE = "no_picture"
    OVER = "over"


class Topic(StrEnum):
    """What a notice is about."""

    WAITING = "waiting"  # why there is no deal yet
    ONLOOKER = "onlooker"
    WHO = "who"  # a face that may be a missing player's
    FACELESS = "faceless"  # someone may be playing whose face has not been found
    PLAYS_ON = "plays_on"  # someone who is out has signalled in a round
    OUT_OF_SIGHT = "out_of_sight"
    BACK_IN_SIGHT = "back_in_sight"
    STUCK = "stuck"  # a signal that was never put down
    SPOONS = "spoons"  # too few or too many in the middle, or none in view
    CAMERA = "camera"
    CAMERA_BACK = "camera_back"
    EARLY_RACE = "early_race"  # one during the deal, which counts only if the host says so
    ROUND_VOID = "round_void"
    RECORDING = "recording"  # a reason to doubt the result of a replay
    STALL = "stall"  # why a race was not settled, such as a stall in the pictures
    LOG = "log"
    LOG_BACK = "log_back"


@dataclass(frozen=True)
class Seated:
    """The players have been found, or more of them have. The match starts from here."""

    time: float
    roster: Roster


@dataclass(frozen=True)
class MatchChanged:
    """A round was judged or the host has acted."""

    time: float
    action: Action
    before: Roster
    roster: Roster


@dataclass(frozen=True)
class DealCalled:
    time: float
    number: int  # of the round, from 1
    ranks: tuple[str, ...]
    spoons: int  # 0 in Pig and Tongue
    held: tuple[str, ...]  # the ranks that are in the deck until this is done


@dataclass(frozen=True)
class Noted:
    time: float
    notes: Notes


@dataclass(frozen=True)
class PhaseChanged:
    time: float
    phase: Phase


@dataclass(frozen=True)
class MatchWon:
    time: float
    roster: Roster


@dataclass(frozen=True)
class Notice:
    """Something to tell the host, in plain text."""

    time: float
    topic: Topic
    message: str
    about: ScoreLine | None = None


Event = Seated | MatchChanged | DealCalled | Noted | PhaseChanged | MatchWon | Notice
