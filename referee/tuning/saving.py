"""Where the tuner's settings came from, and where they go."""

from dataclasses import dataclass
from pathlib import Path

from referee.rules.games import Game
from referee.settings.file import saved_settings_path
from referee.settings.saving import changes_to, save_settings
from referee.settings.thresholds import Settings
from referee.tuning.sliders import SCALES


@dataclass(frozen=True)
class SettingsFiles:
    loaded: Path | None = None  # as given with --settings
    save: Path | None = None

    @property
    def source(self) -> Path | None:
        """A file that is to be saved over is also the one to start from."""
        return self.loaded or (self.save if self.save and self.save.is_file() else None)

    @property
    def target(self) -> Path:
        return self.save or self.loaded or saved_settings_path()

    def keep(self, game: Game, before: Settings, after: Settings) -> None:
        """Another file than the one that was loaded gets all of this game's values."""
        is_same = self.target == (self.source or saved_settings_path())
        section = SCALES[game].threshold.section
        save_settings(changes_to(section, before if is_same else None, after), self.target)
