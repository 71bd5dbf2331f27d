import doctest
import inspect

import pytest

from rootmean import metrics


@pytest.mark.parametrize("name", sorted(set(metrics.__all__) - {"METRICS"}))
def test_each_public_name_has_an_example_that_runs(name):
    text = inspect.getdoc(getattr(metrics, name))
    example = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 1) == (0, True)
    assert "Parameters\n" in text or "Attributes\n" in text


@pytest.mark.parametrize("function", [metrics.rmse, metrics.score, metrics.fit_line])
def test_help_opens_with_a_short_signature(function):
    assert len(str(inspect.signature(function))) < 120
