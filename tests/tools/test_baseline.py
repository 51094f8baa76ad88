import json

import pytest

from tools.bench.baseline import BASELINE, drops, measure

pytestmark = pytest.mark.slow

RECORDED = json.loads(BASELINE.read_text())


@pytest.mark.parametrize("sample", RECORDED)
def test_accuracy_has_not_dropped(sample):
    worse = drops(RECORDED[sample], measure(sample))
    assert not worse, f"{worse}. If that is intended, run `python -m tools.bench.baseline`."
