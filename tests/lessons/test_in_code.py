import math
import subprocess
import sys
from importlib.util import find_spec

import pytest
from sklearn.metrics import root_mean_squared_log_error

from rootmean.ui.lessons.in_code import norm_and_rmse

WITHOUT_TORCH = pytest.mark.skipif(not find_spec("torch"), reason="PyTorch is not installed")
LIBRARIES = [
    "Plain Python",
    "NumPy",
    "scikit-learn",
    pytest.param("PyTorch", marks=WITHOUT_TORCH),
    "Rootmean",
]


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_code_on_screen_prints_the_scores_of_the_worked_example(library, learn, pytestconfig):
    page = learn(lesson="in-code")
    shown = page.button_group(key="snippet library").set_value(library).run().code[0].value
    # In a process of its own, as `metrics` and `rootmean.metrics` must not meet in one.
    command = [sys.executable, "-c", shown]
    printed = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
    rmsle = root_mean_squared_log_error([3.5, 4.5, 2, 5], [3, 5, 2.5, 6])
    assert list(map(float, printed.split())) == pytest.approx([0.6614378277661477, rmsle], 1e-12)


def test_rmse_is_the_l2_norm_over_the_root_of_the_row_count():
    assert norm_and_rmse([4, 3]) == pytest.approx((5, 5 / math.sqrt(2)))
