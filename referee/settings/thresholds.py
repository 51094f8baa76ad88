"""Every threshold that a user can tune, with its unit, range and reason."""

from pydantic import BaseModel, ConfigDict, Field

from referee.base.names import unaccented


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class NoseSettings(Section):
    reach: float = Field(
        default=0.2,
        ge=0.01,
        le=0.5,
        description="How near the nose a fingertip must come, in face widths. Raising it finds"
        " sloppier touches, but a finger on the lip or cheek may count.",
    )


class TongueSettings(Section):
    threshold: float = Field(
        default=0.5,
        ge=0.0,
        le=1.0,
        description="How sure the tongue detector must be, from 0 to 1. Raising it ignores more"
        " laughs and lipstick, but a small tongue may be missed.",
    )


class TimingSettings(Section):
    hold: float = Field(
        default=0.3,
        ge=0.1,
        le=2.0,
        description="Seconds that a signal must be held; three players hold 0.4 s longer. Raising"
        " it ignores more scratches, but verdicts come later and a quick signal may be missed.",
    )
    margin: float = Field(
        default=0.0,
        ge=0.0,
        le=1.0,
        description="Seconds by which the loser must be last, on top of the timing error. Raising"
        " it is kinder to small children, but more rounds are too close to call.",
    )
    pause: float = Field(
        default=2.0,
        ge=0.0,
        le=60.0,
        description="Seconds after a verdict in which signals are ignored. Raising it leaves more"
        " time to deal, but a round that starts sooner is missed.",
    )


class PlayerSettings(Section):
    """One player's own thresholds. A section that is left out follows the table's."""

    nose: NoseSettings | None = None
    tongue: TongueSettings | None = None


class Settings(Section):
    """The thresholds for a game. `players` is keyed by name, or by seat number as text."""

    nose: NoseSettings = NoseSettings()
    tongue: TongueSettings = TongueSettings()
    timing: TimingSettings = TimingSettings()
    players: dict[str, PlayerSettings] = Field(default_factory=dict)

    def for_player(self, seat: int, name: str | None = None) -> "Settings":
        """These settings with that player's own values in place."""
        own = self
        for key in (str(seat), self.key_for(name or "")):
            own = own.overridden_by(self.players[key]) if key in self.players else own
        return own

    def key_for(self, name: str) -> str:
        """How `players` spells this name, which may be typed without its accents or capitals."""
        alike = (key for key in self.players if unaccented(key) == unaccented(name))
        return name if name in self.players else next(alike, name)

    def overridden_by(self, own: PlayerSettings) -> "Settings":
        sections = {"nose": own.nose or self.nose, "tongue": own.tongue or self.tongue}
        return self.model_copy(update=sections)


# Every single setting, by its section and name.
FIELDS = {
    (title, name): field
    for title, section in Settings()
    if isinstance(section, Section)
    for name, field in type(section).model_fields.items()
}


def limits(section: str, name: str) -> tuple[float, float]:
    at_least, at_most = FIELDS[section, name].metadata
    return at_least.ge, at_most.le
