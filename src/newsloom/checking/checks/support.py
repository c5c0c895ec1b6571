"""How a term of the sources bears out a term of the claim."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Support:
    strength: float = 1.0
    """1 for the same thing; less for a match that something else could also meet."""
    steps: tuple[str, ...] = ()
    """How the claim's term follows, if the source does not simply state it."""
    outside_knowledge: bool = False
