"""Caches that live and die with what they were worked out from."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Recalling:
    def recall(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(self, *arguments)`, remembered while it is among the last few asked for."""
        return cast(T, self._recall(work, *arguments))

    @cached_property
    def _recall(self) -> Callable[..., Any]:
        return lru_cache(maxsize=32)(lambda work, *arguments: work(self, *arguments))
