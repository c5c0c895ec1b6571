"""Tables over all of Unicode, of which each entry is worked out when it is first needed."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

_KNOWN = 1 << 31


class CharacterTable:
    """A function from a character to 31 bits, for whole texts at once."""

    def __init__(self, value: Callable[[str], int]) -> None:
        self._value = value
        self._table = np.zeros(0x110000, np.uint32)

    def look_up(self, codes: Codes) -> Codes:
        """The value of each code point."""
        values = self._table.take(codes)
        if not values.all():
            for code in set(codes[values == 0].tolist()):
                self._table[code] = self._value(chr(code)) | _KNOWN
            values = self._table.take(codes)
        values ^= np.uint32(_KNOWN)
        return values

    def translate(self, text: str) -> str:
        """The text with each character's value as its code point."""
        return self.look_up(code_points(text)).tobytes().decode("utf-32-le", "surrogatepass")


def code_points(text: str) -> Codes:
    """One code for each character, even for half an emoji."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
