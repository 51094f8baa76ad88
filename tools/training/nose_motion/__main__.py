"""Make the clips, train and export: python -m tools.training.nose_motion PHOTOS"""

from referee.games.gesture.steady_crops import FEATURES
from referee.games.pig.nose_motion import CROP_MODEL, MOTION_MODEL
from tools.training.motion_command import Course, run
from tools.training.nose_motion.data import takes_of
from tools.training.nose_motion.training import train

if __name__ == "__main__":
    files, inputs = (CROP_MODEL, MOTION_MODEL), FEATURES + 1
    run(Course("nose", files, (16, 32, 48), inputs, 2, takes_of, train, clips=6000, steps=9000))
