"""`listen --practice` and `listen --together`, whose numbers may be left out."""

from collections.abc import Mapping, Sequence

from kakerlak.cli.options import notify
from kakerlak.errors import KakerlakError, Message
from kakerlak.family.progress import Wanted
from kakerlak.game.ladder import Rule
from kakerlak.game.recipes import RECIPES

PRACTICE, TOGETHER = "--practice", "--together"

# To ignore one of these flags would lose the user something.
REFUSED = ("--resume", "--record")


def with_values(arguments: Sequence[str]) -> list[str]:
    """Typer has no flag whose value is optional, so a bare one gets an empty value."""
    pairs = zip(arguments, [*arguments[1:], "--"], strict=False)
    return [f"{each}=" if each in (PRACTICE, TOGETHER) and after.startswith("--") else each for each, after in pairs]


def wanted(practice: str | None, together: str | None, others: Mapping[str, object]) -> Wanted | None:
    """`others` has the flags that are for an ordinary game alone, each with its value."""
    if practice is not None and together is not None:
        raise KakerlakError("{flag} does not go with {other}: leave one of them out.", flag=PRACTICE, other=TOGETHER)
    flag, typed, last = (TOGETHER, together, len(RECIPES)) if practice is None else (PRACTICE, practice, len(Rule))
    if typed is None:
        return None
    if typed not in ("", *map(str, range(1, last + 1))):
        raise KakerlakError(
            "{flag} has no {typed!r}: choose a number from 1 to {last}.", flag=flag, typed=typed, last=last
        )
    for other in filter(others.get, others):
        if other in REFUSED:
            raise KakerlakError("{flag} does not go with {other}: leave one of them out.", flag=flag, other=other)
        notify(Message("{flag} has its own cards and rules, so {other} is ignored.", flag=flag, other=other))
    return Wanted(flag == PRACTICE, int(typed) if typed else None)
