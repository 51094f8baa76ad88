import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import referee
from referee.base.bundled import sample_match

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _home_for_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFEREE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # the desktop is left alone
        yield


@pytest.fixture(autouse=True)
def referee_home(tmp_path_factory, monkeypatch):
    """Each test has its own saved settings and logs, and never touches the user's."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REFEREE_HOME", str(home))
    monkeypatch.setattr("referee.base.catalogue.chosen.language", None)
    return home


@dataclass(frozen=True)
class Sample:
    video: Path
    truth: dict

    @property
    def losers(self):
        return [played.get("loser") for played in self.truth["rounds"]]

    @property
    def first_round_ends(self):
        """A time after the first verdict, and before the second round."""
        first, second = self.truth["rounds"][:2]
        settled = max(signal["at"] for signal in first["signals"])
        return min(settled + 2.5, min(signal["at"] for signal in second["signals"]) - 1)


@pytest.fixture(scope="session")
def pig_match():
    video = sample_match("pig")
    return Sample(video, json.loads(video.with_suffix(".json").read_text(encoding="utf-8")))


@pytest.fixture(scope="session")
def pig_replay(pig_match):
    """One replay of the sample match with the real models, for every test to share."""
    return referee.replay(pig_match.video)
