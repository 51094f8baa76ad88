"""Whether it is known who everyone is and that nobody is missing. Blame needs both."""

from collections import defaultdict
from typing import NamedTuple

from referee.base.wording import counted, listed, phrase
from referee.games.protocols import Observation
from referee.match.roster import Roster
from referee.people.sighting import Claim, Faceless, Sighting, TrackId
from referee.rules.verdict import PersonId

MISSED_AFTER = 1.5  # seconds out of sight, before another face may be theirs


class Question(NamedTuple):
    """A face that is not known, and the missing players who it may be."""

    face: Sighting
    candidates: tuple[PersonId, ...]


class Attendance:
    def __init__(self, is_counted: bool) -> None:
        self.is_counted = is_counted  # the number of players is beyond doubt
        self._withheld_for: Faceless | None = None
        self._ruled_out: dict[TrackId, set[PersonId]] = defaultdict(set)

    def rule_out(self, track: TrackId, roster: Roster) -> None:
        """The host says that this face is nobody's who is playing now."""
        self._ruled_out[track] |= roster.match.playing

    def faceless(self, seen: Observation) -> Faceless | None:
        return None if self.is_counted else self._withheld_for or seen.faceless

    def doubt_from_now_on(self, reason: Faceless) -> None:
        """If they turn up later they will pass for an onlooker, so their turning up is no help."""
        self._withheld_for = reason

    def questions(self, roster: Roster, seen: Observation) -> list[Question]:
        faces = {face.track: face for face in seen.faces}
        found = {who: faces[track] for who, track in roster.track_of.items() if track in faces}
        questions = []
        for face in seen.faces:
            if face.track not in roster.tracks and seen.time - face.last_seen < MISSED_AFTER:
                ruled_out = self._ruled_out.get(face.track, ())
                missing = (
                    p.id for p in roster.playing if _may_be(face, found.get(p.id), seen.time)
                )
                if candidates := tuple(who for who in missing if who not in ruled_out):
                    questions.append(Question(face, candidates))
        return questions

    def problem(self, roster: Roster, seen: Observation, advice: str) -> str | None:
        """What the host must settle before a round."""
        if questions := self.questions(roster, seen):
            people = counted(len(seen.present), "person", "people")
            doubt = in_doubt(roster, questions)
            words = phrase(
                "I can see {people}, and cannot tell {doubt}.", people=people, doubt=doubt
            )
            return words + " " + advice
        unfound = [p.name for p in roster.playing if roster.track_of.get(p.id) not in seen.tracks]
        if unfound and seen.faces:
            return phrase(
                "I cannot find {names}. Get them in view, or have them sit out.",
                names=listed(unfound),
            )
        return phrase("I am looking for the players.") if unfound else None


def in_doubt(roster: Roster, questions: list[Question]) -> str:
    people = roster.in_row_order({who for question in questions for who in question.candidates})
    names = listed(map(roster.name, people), "or")
    return (
        phrase("which is {names}", names=names)
        if len(questions) > 1
        else phrase("whether one face is {names}", names=names)
    )


def _may_be(face: Sighting, player: Sighting | None, now: float) -> bool:
    if player is None:
        return True
    # A hand of cards or a passer-by is no reason to doubt someone who is behind a magazine.
    is_likely = face.claim is Claim.SEATED or player.claim <= Claim.ASTRAY
    return is_likely and player.track in face.may_be and now - player.last_seen > MISSED_AFTER
