import copy
import pickle

import numpy as np
import pytest

from rootmean.metrics import METRICS, Comparison, compare


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
@pytest.mark.parametrize("key", METRICS)
def test_a_copied_comparison_gives_the_same_results_on_any_metric(clone, key):
    actual, one, other = np.random.default_rng(0).lognormal(size=(3, 60))
    result = compare(actual, {"a": one, "b": other}, metric=key, groups=np.arange(60) % 6)
    copied = clone(result)
    assert copied.metric is METRICS[key]
    assert clone(copied.metric.constant) is METRICS[key].constant
    assert copied.to_dict() == result.to_dict()
    again = [Comparison.of(each.board, METRICS["mae"]).to_dict() for each in (copied, result)]
    assert again[0] == again[1]
