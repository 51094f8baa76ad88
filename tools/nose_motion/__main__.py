"""Make the clips, train and export: python -m tools.nose_motion PHOTOS"""

from referee.signals.nose_motion import CROP_MODEL, MOTION_MODEL
from referee.signals.trail import FEATURES
from tools.nose_motion.data import takes_of
from tools.nose_motion.training import train
from tools.training.motion_command import Course, run

if __name__ == "__main__":
    files, inputs = (CROP_MODEL, MOTION_MODEL), FEATURES + 1
    run(Course("nose", files, (16, 32, 48), inputs, 2, takes_of, train, clips=6000, steps=9000))
