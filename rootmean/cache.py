"""Cache: a bounded store of results, in which each is made once however many threads ask."""

from collections.abc import Callable, Hashable, Iterable
from threading import Condition
from typing import Any

from cachetools import LRUCache, cached

MOST_RESULTS = 128


class Cache:
    def __init__(self, items: Iterable[tuple[Hashable, Any]] = ()) -> None:
        self._items: LRUCache[Hashable, Any] = LRUCache(MOST_RESULTS)
        self._items.update(items)
        remembering = cached(self._items, key=lambda key, _: key, condition=Condition())
        self._remember = remembering(lambda _, make: make())

    def remember[Result](self, key: Hashable, make: Callable[[], Result]) -> Result:
        """The result under this key, which must name all that the result depends on."""
        result: Result = self._remember(key, make)
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        return Cache, (list(self._items.items()),)
