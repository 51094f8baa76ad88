"""Make the data, train and save: python -m tools.training.tongue PHOTOS"""

from pathlib import Path

from referee.games.tongue.gesture import Tongue
from tools.training.gesture.course import Course
from tools.training.tongue.network import look_network
from tools.training.tongue.painted import painted_clip
from tools.training.tongue.rendered import rendered_clip
from tools.training.tongue.stills import stills

COURSE = Course(
    Tongue(),
    Path(__file__).with_name("corrections.toml"),
    look_network,
    (32, 48, 64),
    stills,
    rendered_clip,
    painted_clip,
    paintings=60_000,
    rendered_clips=2500,
    painted_clips=1500,
    look_steps=2200,
    sequence_steps=2600,
    unseen_under=-2.0,
)

if __name__ == "__main__":
    COURSE.run()
