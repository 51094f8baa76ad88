from tests.cli.conftest import run  # noqa: F401
from tests.tuning.traces import measurings  # noqa: F401
