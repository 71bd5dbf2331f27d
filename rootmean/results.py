"""Results: all that follows from some data and its options, each part worked out at most once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rootmean.cache import Cache
from rootmean.dataset import Dataset
from rootmean.diagnosis import Diagnosis, with_derived
from rootmean.findings import InputError, WayOut
from rootmean.forecast import Forecast
from rootmean.metrics import METRICS, Comparison, Metric, Scoreboard, Verdict
from rootmean.metrics.checks import Check
from rootmean.metrics.checks.find import find_checks
from rootmean.options import DEFAULTS, Options
from rootmean.readers.lookup import named
from rootmean.readers.progress import Progress, silent
from rootmean.readers.reading import Files, Reading
from rootmean.renaming import new_names, renamed

type Source = Files | Dataset
"""Files to read, or data that needs no reading, such as a simulation's."""


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """The engine behind every output. Nothing is computed until it is asked for."""

    source: Source
    options: Options = DEFAULTS
    cache: Cache = field(default_factory=Cache)

    def changed(self, **changes: Any) -> Self:
        """The same data under some other options, without parsing it again."""
        return self.under(self.options.changed(**changes))

    def under(self, options: Options) -> Self:
        """The same data under these options. What was worked out is kept while the rows stay."""
        old, new = (replace(each.for_reading(), target=None) for each in (self.options, options))
        return replace(self, options=options, cache=self.cache if old == new else Cache())

    def remember[Result](self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Cache a result of the scored rows. The key must name all else that it depends on."""
        return self._kept.remember((self.dataset, key), make)

    def read(self, progress: Progress = silent) -> Reading:
        """How the source was read, with the problem if that failed."""
        source, options = self.source, self.options.for_reading()
        if isinstance(source, Dataset):
            return Reading(options, dataset=source)
        return self._kept.remember(("reading", options), lambda: source.read(options, progress))

    @property
    def problem(self) -> InputError | None:
        """Whatever stands in the way of a comparison. Asking for one would raise it."""
        try:
            _ = self.comparison
        except InputError as problem:
            return problem
        return None

    @property
    def dataset(self) -> Dataset:
        """The rows and the models as they are scored, with the user's names for them."""
        read, options = self.read().result(), self.options

        def prepare() -> Dataset:
            clipped = replace(read.predictions, clip_negative=options.clip_negative)
            dataset = renamed(replace(read, predictions=clipped), self.renames)
            return with_derived(dataset, options)

        derived = options.derive and (options.derive, options.rank_by, options.series_choice)
        return self._kept.remember((read, options.clip_negative, options.rename, derived), prepare)

    @property
    def renames(self) -> dict[str, str]:
        """The new name of each model that was given one, by its name in the data."""
        return new_names(self.read().result(), self.options.rename)

    @property
    def comparison(self) -> Comparison:
        """The models in order, with the tests between them and the verdict."""
        options = self.options
        board = self.remember("board", lambda: Scoreboard(self.dataset.predictions))
        metric = METRICS[options.rank_by]
        rules: dict[str, Any] = {
            "champion": self._champion(),
            "margin": options.margin / 100,
            "by_series": options.series_choice,
        }
        key = ("comparison", board, metric, *rules.values())

        def judge() -> Comparison:
            checks = self._checks(board, metric, rules["champion"])
            return Comparison.of(board, metric, checks=checks, **rules)

        return self.remember(key, judge)

    @property
    def verdict(self) -> Verdict:
        """Which model is best and whether its lead is clear, with a headline and a text."""
        return self.comparison.verdict

    @property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.dataset, self.comparison, self._kept, self.options)

    @property
    def forecast(self) -> Forecast:
        return Forecast(self.dataset, self.comparison, self._kept)

    @property
    def target(self) -> str:
        """The name of what is predicted."""
        return self.read().proposal.target or self.dataset.predictions.names.actual

    @property
    def targets(self) -> dict[str, Self]:
        """The results for each target, where there are several. Otherwise empty."""
        names = self.read().targets
        first = not self.options.target
        return {
            name: self if first and not place else self.changed(target=name)
            for place, name in enumerate(names)
        }

    @property
    def covered(self) -> list[Self]:
        """What a report covers: every target, unless one was chosen."""
        return [self] if self.options.target else list(self.targets.values()) or [self]

    def model_named(self, wanted: str, option: str = "model") -> str:
        """The model that the user means, in any letter case and by its old name or its new."""
        names, renames = tuple(self.dataset.predictions.models), self.renames
        found = named(wanted, names) or renames.get(named(wanted, list(renames)) or "")
        if found is None:
            raise InputError(
                f"There is no model {wanted}.", WayOut("choose one", option, among=names)
            )
        return found

    def way_out_of(self, check: Check) -> WayOut | None:
        """The one click that acts on a check: set its model aside, or add its column."""
        models = tuple(self.read().result().predictions.models)
        if check.kind == "unused":
            return WayOut(f"add {check.model} as a model", "model", (*models, check.model))
        in_data = {new: old for old, new in self.renames.items()}.get(check.model, check.model)
        others = len(models) > 1 and check.model != self._champion()
        return WayOut(f"set {check.model} aside", "drop", in_data) if others else None

    @property
    def _kept(self) -> Cache:
        """This target's own cache, so that many targets do not push each other's results out."""
        return self.cache.remember(("target", self.options.target), Cache)

    def _checks(self, board: Scoreboard, metric: Metric, champion: str | None) -> tuple[Check, ...]:
        """The likely slips in the models that were read. A simulated flaw is there on purpose."""
        if isinstance(self.source, Dataset):
            return ()
        dataset = self.dataset
        spares = {name: dataset.table[name].to_numpy() for name in dataset.possible_models}
        derived = list(dataset.predictions.models)[len(self.read().result().predictions.models) :]
        found = find_checks(board, metric, champion, spares)
        return tuple(check for check in found if check.model not in derived)

    def _champion(self) -> str | None:
        wanted = self.options.champion
        return None if wanted is None else self.model_named(wanted, "champion")
