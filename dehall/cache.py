"""The one kind of cache that DeHall uses."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

V = TypeVar("V")


class Cache(Generic[V]):
    """A bounded, thread-safe cache. Threads that miss the same key compute its value once."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, V] = LRUCache(size)
        self._computing: set[Hashable] = set()
        self._changed = threading.Condition()

    def get(self, key: Hashable) -> V | None:
        with self._changed:
            return self._values.get(key)

    def put(self, key: Hashable, value: V) -> None:
        with self._changed:
            self._values[key] = value

    def fetch(self, key: Hashable, compute: Callable[[], V]) -> V:
        """Return the stored value, computing and storing it on a miss."""
        with self._changed:
            self._changed.wait_for(lambda: key not in self._computing)
            if key in self._values:
                return self._values[key]
            self._computing.add(key)
        try:
            value = compute()
            self.put(key, value)
            return value
        finally:
            with self._changed:
                self._computing.discard(key)
                self._changed.notify_all()
