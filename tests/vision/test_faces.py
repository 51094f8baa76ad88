import numpy as np

from referee.video.frame import Frame
from referee.vision.models import models
from tests.footage import at, faces


def test_a_dim_noisy_face_is_fitted_more_closely_on_the_mean_of_three_frames():
    noise, dim = np.random.default_rng(0), 0.12 * at(0).rgb()
    latest, *before = (
        Frame.from_rgb(0, noise.normal(dim, 9).clip(0, 255).astype(np.uint8)) for _ in range(3)
    )

    def pixels_off(before):
        fits = [(models().faces.fit(latest, f.region, -99, before), f) for f in faces().values()]
        return np.mean([np.abs(fit.points - face.points)[:, :2] for fit, face in fits])

    assert pixels_off(before) < 0.9 * pixels_off(())
