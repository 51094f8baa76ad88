"""The last check on a verdict: nobody is blamed while it is in doubt who is playing."""

from dataclasses import replace

from referee.base.wording import phrase
from referee.games.protocols import Observation
from referee.match.admission import Admission
from referee.match.roster import Roster
from referee.people.sighting import Claim
from referee.rules.match import Match
from referee.rules.verdict import NosePlace, Outcome, PersonId, Verdict

PROOF_WAIT = 2.0  # seconds for a doubtful loser to signal, and so show that they are playing
IN_VIEW_WITHIN = 0.5  # seconds


def doubt_about_loser(
    verdict: Verdict, roster: Roster, seen: Observation, admission: Admission, is_recording: bool
) -> str | None:
    """Why a loser who has not signalled may not have been playing at all."""
    loser = verdict.loser
    if loser is None or any(signal.person == loser for signal in verdict.signals):
        return None
    if is_recording and _may_be_out(loser, roster.match):
        return phrase(
            "{name} never signalled, and may have gone out in an unsettled round",
            name=roster.name(loser),
        )
    if admission.is_open and _may_be_an_onlooker(loser, roster, seen, admission, is_recording):
        return phrase("the one face that never signalled may be an onlooker's, or only a picture")
    return None


def _may_be_out(person: PersonId, match: Match) -> bool:
    """Whether the family may have given them the rounds that we could not settle."""
    unsettled = 0
    for played in reversed(match.rounds):
        unsettled += played.loser is None
        if played.verdict and any(signal.person == person for signal in played.verdict.signals):
            break
    return not match.rules.rounds and unsettled >= match.standing(person).lives


def _may_be_an_onlooker(
    person: PersonId, roster: Roster, seen: Observation, admission: Admission, is_recording: bool
) -> bool:
    # Live, the host has been told of anyone who was left without a seat.
    spare = (s for s in seen.faces if is_recording and s.track not in roster.tracks)
    return person in admission.doubtful(roster) or any(s.claim is Claim.SEATED for s in spare)


def withheld(verdict: Verdict) -> Verdict:
    """Nobody loses, and no player is named as unseen: it is someone else who is in doubt."""
    return replace(verdict, outcome=Outcome.UNSEEN, loser=None)


def with_places(verdict: Verdict, roster: Roster, seen: Observation) -> Verdict:
    views = {face.track: face.views or [face] for face in seen.faces}
    places = (
        NosePlace(line.id, view.track.camera, *(seen.shrunk * each for each in view.nose))
        for line in roster.standings
        if line.id in roster.track_of
        for view in views.get(roster.track_of[line.id], ())
        if seen.time - view.last_seen < IN_VIEW_WITHIN
    )
    return replace(verdict, places=tuple(places))
