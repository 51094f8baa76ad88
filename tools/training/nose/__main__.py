"""Make the data, train and save: python -m tools.training.nose PHOTOS"""

from pathlib import Path

from referee.games.pig.gesture import Nose
from tools.training.gesture.course import Course
from tools.training.nose.network import look_network
from tools.training.nose.painted import painted_clip
from tools.training.nose.rendered import rendered_clip
from tools.training.nose.stills import stills

COURSE = Course(
    Nose(),
    Path(__file__).with_name("corrections.toml"),
    look_network,
    (16, 32, 48),
    stills,
    rendered_clip,
    painted_clip,
    paintings=60_000,
    rendered_clips=1800,
    painted_clips=800,
    look_steps=3000,
    sequence_steps=3000,
)

if __name__ == "__main__":
    COURSE.run()
