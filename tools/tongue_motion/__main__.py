"""Make the clips, train and export: python -m tools.tongue_motion PHOTOS"""

from referee.signals.tongue.motion import CROP_MODEL, MOTION_MODEL
from referee.signals.trail import FEATURES
from tools.tongue_motion.data import takes_of
from tools.tongue_motion.training import train
from tools.training.motion_command import Course, run

if __name__ == "__main__":
    files, inputs = (CROP_MODEL, MOTION_MODEL), 2 * FEATURES + 2
    run(Course("tongue", files, (32, 48, 64), inputs, 1, takes_of, train, clips=8000, steps=12_000))
