"""Which of the faces at the table are players, and what they are called.

It is decided again at every look until the match begins, as people come, go and sit down.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from referee.base.wording import counted, phrase
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.people.sighting import Claim, Place, Sighting, TrackId
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS
from referee.rules.match import Person
from referee.rules.verdict import PersonId

SITTING_DOWN = 1.3  # face widths by which a head comes down
AT_THE_CAMERA = 1.5  # times the width that a face has at the table


class Admission:
    def __init__(self, plan: Plan) -> None:
        self.is_open = plan.resume is None or plan.is_seating  # after that, newcomers only watch
        self.wanted = len(plan.names) or plan.count  # how many play, if that has been said
        self._plan = plan
        self._names = plan.names
        self._are_names_given = False
        self._ignore = set(plan.ignore)
        self._have_sat = set(plan.resume.tracks if plan.resume else ())
        self._numbered_at: dict[TrackId, Place] = {}
        self._unused_ids = count(1)

    def admit(self, roster: Roster, faces: Sequence[Sighting]) -> Roster | None:
        """The roster to start again from, if these faces change who plays or settle the names."""
        if not self.is_open or not faces:
            return None
        row = self._row(roster, faces)
        sitting = [seen for seen in faces if seen.claim is Claim.SEATED and seen.track in row]
        self._have_sat.update(seen.track for seen in sitting)
        has_changed = set(row) != set(roster.tracks)
        # Seats go by where people first sat, and not by where they stood before that.
        if has_changed or any(map(self._has_only_now_sat, sitting)):
            self._numbered_at = {seen.track: seen.place for seen in faces}
            has_changed |= row != roster.tracks
        if not has_changed:
            return None if self._are_names_given else self._named(roster)
        roster = self._seated(roster, row)
        return self._named(roster) or roster

    def _has_only_now_sat(self, seen: Sighting) -> bool:
        before = self._numbered_at.get(seen.track, seen.place)
        has_come_down = seen.place.y - before.y > SITTING_DOWN * seen.width
        return has_come_down or before.width > AT_THE_CAMERA * seen.width

    def _has_sat(self, track: TrackId) -> bool:
        return track in self._have_sat

    def doubtful(self, roster: Roster) -> list[PersonId]:
        """Players who stand out from the rest, and whom no count vouches for."""
        odd = [who for who, track in roster.track_of.items() if not self._has_sat(track)]
        return odd if self.wanted is None and 2 * len(odd) < len(roster.track_of) else []

    def stop_ignoring(self, seat: int) -> None:
        self._ignore.discard(seat)

    def leave_names_alone(self) -> None:
        """The host has said who someone is, so names now stay with their people."""
        if self._are_names_given:
            self._names = ()

    def settle_for(self, roster: Roster) -> None:
        """The host is content with these people, so what the plan still asks for is dropped."""
        self._names, self.wanted = (), None
        self._ignore = {seat for seat in self._ignore if seat <= len(roster.seating)}

    def handed_on(self, plan: Plan) -> Plan:
        """With whatever is still to be settled, for another camera to go on with."""
        names = self._names if self.is_open and not self._are_names_given else ()
        return replace(plan, names=names, count=plan.count, is_seating=self.is_open)

    def is_short(self, roster: Roster) -> bool:
        return self.is_open and len(roster.standings) < (self.wanted or MIN_PLAYERS)

    def problem(self, roster: Roster) -> str | None:
        """What keeps these people from being the planned players, and what to do about it."""
        plan, seats, players = self._plan, len(roster.tracks), len(roster.standings)
        if not seats:
            return phrase(
                "I found nobody in {source}. Faces must be lit and turned to the camera.",
                source=plan.source,
            )
        if not self.is_open:
            return None
        count, see = counted(players, "player"), plan.picture_advice
        found = phrase("I found {players} in {source}", players=count, source=plan.source)
        if missing := [seat for seat in self._ignore if seat > seats]:
            return (
                phrase(
                    "There is no seat {seat} to ignore: {source} has {seats}.",
                    seat=max(missing),
                    source=plan.source,
                    seats=seats,
                )
                + see
            )
        if players < MIN_PLAYERS:
            return (
                phrase(
                    "{found}, and the game needs {fewest}. Get every face in view and lit.",
                    found=found,
                    fewest=MIN_PLAYERS,
                )
                + see
            )
        if players > MAX_PLAYERS:
            return (
                phrase(
                    "{found}, and the most is {most}: {onlooker_advice}.",
                    found=found,
                    most=MAX_PLAYERS,
                    onlooker_advice=plan.onlooker_advice,
                )
                + see
            )
        if self.wanted in (None, players) or (self._are_names_given and not plan.recording):
            return None
        remedy = (
            plan.onlooker_advice
            if players > (self.wanted or 0)
            else phrase("get every face in view")
        )
        if plan.names:
            names = counted(len(plan.names), "name")
            return (
                phrase(
                    "{found} but have {names}. Name each from left to right, or {remedy}.",
                    found=found,
                    names=names,
                    remedy=remedy,
                )
                + see
            )
        return (
            phrase(
                "{found} but was told {wanted}. Give the right number, or {remedy}.",
                found=found,
                wanted=self.wanted,
                remedy=remedy,
            )
            + see
        )

    def _row(self, roster: Roster, faces: Sequence[Sighting]) -> tuple[TrackId, ...]:
        """Who should have a seat, from left to right."""
        known = [seen for seen in faces if seen.track in roster.tracks]
        fresh = [seen for seen in faces if seen.track not in roster.tracks]
        found = {view.track for seen in faces for view in (seen, *seen.views)}
        if not found.issuperset(roster.tracks) and self._has_names(roster):
            return roster.tracks  # a new camera has yet to find them
        lapsed = [seen for seen in known if seen.claim is Claim.GONE]
        is_missed = any(self._has_sat(seen.track) or not self._plan.recording for seen in lapsed)
        if is_missed and self._has_names(roster):
            # Nobody can be asked in a recording, but there a stranger may plainly take their place.
            strangers = [s for s in fresh if s.is_stranger and s.claim is Claim.SEATED]
            if not (self._plan.recording and strangers):
                return roster.tracks
        staying = [seen for seen in known if seen not in lapsed]
        tracks = {seen.track for seen in staying}
        fresh = [seen for seen in fresh if not seen.may_be & tracks]
        chosen = self._choose(roster, staying, fresh)
        return tuple(seen.track for seen in faces if seen in chosen)

    def _choose(
        self, roster: Roster, staying: list[Sighting], fresh: list[Sighting]
    ) -> list[Sighting]:
        def is_plain(seen: Sighting) -> bool:
            return seen.claim is Claim.SEATED or self._has_sat(seen.track)

        if self.wanted is None:
            is_first = len(staying) < MIN_PLAYERS
            return [*staying, *(seen for seen in fresh if is_first or is_plain(seen))]
        watching = max(len(roster.seating) - len(roster.standings), len(self._ignore))
        room = self.wanted + watching
        if len(staying) == room and all(self._has_sat(seen.track) for seen in staying):
            return staying
        everyone = [*staying, *fresh]
        plain = list(filter(is_plain, everyone))
        return plain if len(everyone) > room <= len(plain) else everyone

    def _has_names(self, roster: Roster) -> bool:
        return any(roster.match.person(line.id).name for line in roster.standings)

    def _seated(self, roster: Roster, row: Sequence[TrackId]) -> Roster:
        """Ignored seats go by the new numbers, which are the ones that the user will be shown."""
        match = roster.match
        # Never one that was dropped, or the judge would take their signals for the new player's.
        self._unused_ids = count(max(next(self._unused_ids), match.next_id))
        known = {roster.track_of.get(line.id): match.person(line.id) for line in roster.standings}
        if self._names and self._are_names_given:  # they were for another row
            known = {track: replace(who, name="") for track, who in known.items()}
            self._are_names_given = False
        watching = {
            track for seat, track in enumerate(roster.tracks, 1) if seat not in self._ignore
        }
        people = {
            track: known.get(track) or Person(PersonId(next(self._unused_ids)))
            for seat, track in enumerate(row, 1)
            if seat not in self._ignore and (track in known or track not in watching)
        }
        seating = tuple(people[track].id if track in people else None for track in row)
        return Roster(replace(match, people=tuple(people.values())), seating, tuple(row))

    def _named(self, roster: Roster) -> Roster | None:
        """With the plan's names, once there is just one player for each."""
        if not self._names or len(self._names) != len(roster.standings):
            return None
        self._are_names_given = True
        named = {line.id: name for line, name in zip(roster.standings, self._names, strict=True)}
        people = tuple(replace(who, name=named.get(who.id, "")) for who in roster.match.people)
        return replace(roster, match=replace(roster.match, people=people), history=())
