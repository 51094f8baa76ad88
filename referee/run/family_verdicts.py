"""`--losers`: the family's own word on the rounds of a recording."""

import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral

from referee.base.errors import RefereeError
from referee.base.names import split_list, tidy_name, unaccented
from referee.base.wording import counted, listed, phrase
from referee.match.commands import Void
from referee.match.events import Event, Notice, Topic
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.output.results import round_in
from referee.rules.verdict import PersonId, Verdict

NOBODY = ("-", "void", "nobody")
Word = int | str | None


def losers_from(given: str | Iterable[Word]) -> tuple[Word, ...]:
    def word(each: Word) -> Word:
        if not isinstance(each, str):
            return int(each) if isinstance(each, Integral) else each
        return int(each) if re.fullmatch(r"\s*-?\d{1,9}\s*", each) else tidy_name(each) or None

    return tuple(map(word, split_list(given) if isinstance(given, str) and given else given))


def check_losers(words: Iterable[Word], names: Sequence[str]) -> None:
    for word in (each for each in words if isinstance(each, str)):
        if not (_meant(word, names) or word.casefold() in NOBODY):
            advice = f"The players are {listed(names)}." if names else "Name them with --players."
            raise RefereeError(
                f"--losers takes seats, players' names, or - for a void round, and {word!r} is"
                f" not one. {advice}"
            )


def _meant(word: str, names: Sequence[str]) -> str | None:
    """Its capitals and accents may be left off, if that leaves no doubt."""
    for plain in (str.casefold, unaccented):
        if len(found := [name for name in names if plain(name) == plain(word)]) == 1:
            return found[0]
    return None


class FamilyVerdicts:
    """Rounds are numbered through the whole recording, from one match to the next."""

    def __init__(self, plan: Plan, is_strict: bool = True) -> None:
        """If not strict, a word that blames someone who is out is passed over."""
        self._words, self._plan, self._is_strict = plan.losers, plan, is_strict
        self._rounds = 0  # judged so far

    def loser(self, roster: Roster, _: Verdict) -> PersonId | Void | None:
        self._rounds += 1
        if (word := self._word) is None:
            return None
        name = _meant(word, self._plan.names) if isinstance(word, str) else None
        if isinstance(word, str) and not name:
            return Void()
        loser = next(
            (line.id for line in roster.playing if word == line.seat or name == line.name), None
        )
        if loser is None and self._is_strict:
            playing = (line.name if name else str(line.seat) for line in roster.playing)
            who = f"{name}, but only" if name else f"seat {word}, but only seats"
            raise RefereeError(
                f"--losers gives round {self._rounds} of {self._plan.source} to"
                f" {who} {', '.join(playing)} were playing."
            )
        return loser

    @property
    def _word(self) -> Word:
        return self._words[self._rounds - 1] if 0 < self._rounds <= len(self._words) else None

    def with_doubts(self, events: Iterable[Event]) -> Iterator[Event]:
        """The events, with a warning after each round that nobody has settled."""
        for event in events:
            yield event
            if (played := round_in(event)) and played.loser is None and self._word is None:
                yield Notice(
                    event.time,
                    Topic.RECORDING,
                    phrase(
                        "I could not settle round {number}. If the players did, later rounds"
                        " may be off: give their verdicts with --losers.",
                        number=self._rounds,
                    ),
                )

    def left_over(self) -> str | None:
        """At the end, a warning if they gave more verdicts than there were rounds."""
        given = counted(len(self._words), "round")
        message = f"--losers covers {given}, but I found only {self._rounds}."
        return message if any(self._words[self._rounds :]) else None
