"""Make the clips, train and export: python -m tools.training.tongue_motion PHOTOS"""

from referee.games.gesture.steady_crops import FEATURES
from referee.games.tongue.motion import CROP_MODEL, MOTION_MODEL
from tools.training.motion_command import Course, run
from tools.training.tongue_motion.data import takes_of
from tools.training.tongue_motion.training import train

if __name__ == "__main__":
    files, inputs = (CROP_MODEL, MOTION_MODEL), 2 * FEATURES + 2
    run(Course("tongue", files, (32, 48, 64), inputs, 1, takes_of, train, clips=8000, steps=12_000))
