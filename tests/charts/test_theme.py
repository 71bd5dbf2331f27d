"""Charts neither change the user's matplotlib nor are changed by it."""

import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from PIL import Image

import rootmean
from rootmean.analysis import Analysis
from rootmean.charts.bars import bar_figure
from rootmean.charts.images import pixels
from rootmean.charts.scatter import scatter_figure
from rootmean.charts.style import Style
from rootmean.charts.theme import FONTS
from rootmean.metrics import METRICS

ROOT = Path(__file__).parents[2]
DRAW = """
import rootmean
from rootmean.charts.bars import bar_figure
from rootmean.charts.scatter import scatter_figure
from rootmean.charts.style import Style
analysis = rootmean.compare("sample_data/diabetes_progression.csv")
bars = lambda: bar_figure(analysis, Style(), analysis.comparison.metric)
scatter = lambda: scatter_figure(analysis, Style())
"""
LOUD = {
    "font.family": "serif",
    "font.size": 20,
    "axes.grid": True,
    "lines.linewidth": 6,
    "path.sketch": (2, 50, 2),
    "text.usetex": True,
    "figure.constrained_layout.use": True,
    "figure.dpi": 50,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "xtick.minor.visible": True,
}


def charts(*names, seed=0):
    random = np.random.default_rng(seed)
    actual = random.uniform(10, 20, 50)
    models = {name: random.normal(actual, size) for size, name in enumerate(names, 1)}
    analysis = rootmean.compare(pd.DataFrame({"actual": actual, **models}), model=list(names))
    return bar_figure(analysis, Style(), METRICS["rmse"]), scatter_figure(analysis, Style())


def saved(figure, **options):
    file = io.BytesIO()
    figure.savefig(file, **options)
    return file.getvalue()


def test_drawing_leaves_the_process_as_it_was():
    script = f"""
import io, logging, warnings
import matplotlib as mpl, matplotlib.pyplot as plt, pandas, scipy.stats
from matplotlib.font_manager import fontManager

def state():
    settings = dict(dict.items(mpl.rcParams))
    log = logging.getLogger("matplotlib.font_manager")
    filters = [*warnings.filters, *log.filters]
    return settings, filters, plt.get_fignums(), len(fontManager.ttflist)

mpl.rcParams["font.size"] = 14
before = state()
{DRAW}
for chart in (bars, scatter):
    chart().savefig(io.BytesIO())
assert state() == before

import seaborn as sns
sns.reset_orig()
assert mpl.rcParams["font.size"] == 14
mpl.use("agg")
own = sns.clustermap([[1, 2], [3, 5], [8, 1]]).figure
scatter()
assert plt.get_fignums() == [own.number] and plt.gcf() is own
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_charts_look_the_same_under_any_settings_even_when_saved_later():
    names = ("$x_1$", r"$\nonsense{$")
    plain = [saved(figure) for figure in charts(*names)]
    with mpl.rc_context():
        sns.set_theme("talk", "darkgrid", color_codes=False, rc=LOUD)
        figures = charts(*names)
        assert [saved(figure) for figure in figures] == plain
        assert [saved(pickle.loads(pickle.dumps(figure))) for figure in figures] == plain


@pytest.mark.parametrize("method", [name for name in dir(Analysis) if name.startswith("plot_")])
def test_every_chart_of_an_analysis_ignores_the_settings_and_survives_odd_data(method):
    table = pd.read_csv(ROOT / "sample_data" / "home_sales.csv").head(400)
    models = list(rootmean.compare(table).comparison.predictions.models)
    table[models[-1]] = np.append(1.7e308, table[models[-1]][1:])
    analysis = rootmean.compare(table.rename(columns={models[0]: "$\u202e\\x{$"}))
    draw = getattr(analysis, method)
    column = ["city"] if method == "plot_segments" else []
    plain = saved(draw(*column), dpi=40)
    with mpl.rc_context(LOUD):
        assert saved(draw(*column), dpi=40) == plain


def test_threads_that_draw_at_once_each_get_their_own_chart():
    def drawn(seed):
        return pixels(charts("m", seed=seed)[1], 40).tobytes()

    alone, settings, usual = (
        list(map(drawn, range(8))),
        mpl.rcParams.copy(),
        sys.getswitchinterval(),
    )
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(drawn, range(8))) == alone
    finally:
        sys.setswitchinterval(usual)
    assert mpl.rcParams.copy() == settings


def test_the_scatterplots_are_an_lmplot(monkeypatch):
    grids, lmplot = [], sns.lmplot
    monkeypatch.setattr(sns, "lmplot", lambda *args, **kw: grids.append(lmplot(*args, **kw)))
    figure = charts("a", "b")[1]
    assert [grid.figure for grid in grids] == [figure]


@pytest.mark.skipif(len(FONTS) == 1, reason="no font for Chinese and Japanese is installed")
@pytest.mark.parametrize(
    "names", [("随机森林", "线性回归"), ("ひらがな", "カタカナ"), ("予測", "実績")]
)
def test_chinese_and_japanese_names_are_drawn_with_their_own_letters(names, caplog, recwarn):
    # Missing letters of one script all get the same box, so these would be equal pictures.
    for one, other in zip(charts(names[0]), charts(names[0][::-1]), strict=True):
        images = [Image.open(io.BytesIO(saved(figure, dpi=60))) for figure in (one, other)]
        assert images[0].tobytes() != images[1].tobytes()
    for figure in charts(*names):
        assert saved(figure, format="svg").count(b"LastResort") == 0
        assert saved(figure, format="pdf").startswith(b"%PDF")
    assert (caplog.messages, list(recwarn)) == ([], [])


def test_a_figure_shows_once_in_jupyter_with_or_without_the_inline_backend(monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)  # Importing Streamlit sets it.
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    own = "import matplotlib.pyplot as plt; plt.plot([1, 2]);"
    cells = [DRAW, "bars()", "scatter()", "_ = scatter()", own, "bars()", "scatter()", own]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook, cwd=ROOT)
    shown = [
        ["image/png" in out.get("data", {}) for out in cell.outputs] for cell in notebook.cells
    ]
    assert shown == [[], [True], [True], [], [True], [True], [True], [True]]
