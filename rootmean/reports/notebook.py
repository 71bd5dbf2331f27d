"""An analysis as HTML for a notebook: the verdict, the bars and the scores, with no script."""

from rootmean.charts.bars import bar_metrics
from rootmean.charts.selection import best_few
from rootmean.charts.style import Style
from rootmean.findings import as_keyword
from rootmean.results import Results

from . import sentences, tables
from .brief import look
from .brief.drawings import bar_pictures
from .overview import overview_omissions, overview_table, overview_title
from .scope import scope_notes
from .templates import TEMPLATES


def notebook_html(results: Results) -> str:
    dataset, comparison = results.dataset, results.comparison
    metrics, verdict = tables.usual_metrics(comparison), comparison.verdict
    return TEMPLATES.get_template("notebook.html.jinja").render(
        overview=overview_table(results) if len(results.covered) > 1 else None,
        overview_title=overview_title(results),
        overview_omissions=overview_omissions(results),
        target=results.target,
        verdict=verdict,
        bars=bar_pictures(
            comparison, bar_metrics(comparison, Style()), Style(), best_few(comparison)
        ),
        table=tables.score_table(comparison, metrics),
        small_print=[
            sentences.rows_line(dataset),
            *(note.worded(as_keyword) for note in scope_notes(results)),
            *sentences.undefined_lines(comparison, metrics),
        ],
        look=look,
    )
