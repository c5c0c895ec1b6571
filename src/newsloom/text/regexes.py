"""Patterns that are compiled when first used, since a command uses few of those it imports."""

import re
from typing import cast


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stands in for `re.compile`. Call its methods: `re.sub(lazy, ...)` would not take it."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        # From now on the compiled pattern's own method is found, with no call in between.
        found = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found
