"""How long a match lasts: lives, the word that they spell, or a fixed number of rounds."""

import unicodedata
from dataclasses import dataclass

from referee.base.wording import phrase
from referee.rules.games import RuleError

CLASSIC_WORD = "PIG"
MAX_LIVES = 20  # longer than any word that fits a scoreboard
MAX_ROUNDS = 500  # far more than an evening holds
_JOINER = "\u200d"
_SKIN_TONES = range(0x1F3FB, 0x1F400)


def letters_of(word: str) -> tuple[str, ...]:
    """The letters as a reader counts them: marks stay on theirs, and P-I-G has three."""
    letters: list[str] = []
    for char in unicodedata.normalize("NFC", word):
        category = unicodedata.category(char)
        if category in ("Cc", "Cs"):
            raise RuleError(phrase("The word has a character that cannot be shown. Type it again."))
        attaches = category.startswith("M") or char == _JOINER or ord(char) in _SKIN_TONES
        if letters and (attaches or letters[-1].endswith(_JOINER)):
            letters[-1] += char
        elif not (char.isspace() or category in ("Pd", "Cf")):
            letters.append(char)
    return tuple(letters)


@dataclass(frozen=True)
class HouseRules:
    """With `rounds` set nobody is ever out, and the fewest losses win."""

    lives: int = 1
    word: str = ""
    rounds: int | None = None

    def __post_init__(self) -> None:
        if len(letters_of(self.word)) > MAX_LIVES:
            raise RuleError(phrase("The word can have at most {most} letters.", most=MAX_LIVES))
        if not 1 <= self.lives <= MAX_LIVES:
            raise RuleError(
                phrase(
                    "Lives must be from 1 to {most}, not {lives}.", most=MAX_LIVES, lives=self.lives
                )
            )
        if self.rounds is None:
            return
        if not 1 <= self.rounds <= MAX_ROUNDS:
            raise RuleError(
                phrase(
                    "Rounds must be from 1 to {most}, not {rounds}.",
                    most=MAX_ROUNDS,
                    rounds=self.rounds,
                )
            )
        if self.lives != 1 or self.word:
            raise RuleError(
                phrase("With a fixed number of rounds nobody is out: drop the lives and word.")
            )

    @classmethod
    def choose(
        cls, lives: int | None = None, word: str | None = None, rounds: int | None = None
    ) -> "HouseRules":
        """Fill in what was left out: a word gives a life a letter, and three lives spell PIG."""
        if word is None:
            word = CLASSIC_WORD if lives == len(CLASSIC_WORD) else ""
        elif not letters_of(word):
            raise RuleError(phrase("The word needs at least one letter, as in PIG or DONKEY."))
        letters = letters_of(word)
        return cls(max(len(letters), 1) if lives is None else lives, "".join(letters), rounds)

    def spelled(self, losses: int) -> tuple[str, ...]:
        """The letters earned so far. The word is complete just when the lives are gone."""
        letters = letters_of(self.word)
        return letters[: len(letters) * losses // self.lives]
