"""The names of players and rooms. They are only ever text: never a path, markup or a command."""

import unicodedata
from collections.abc import Sequence

from kakerlak.errors import KakerlakError
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS, Help, Player

LONGEST_NAME = 60
AGES = range(1, 121)


def checked(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name:
        raise KakerlakError("A name is empty: write at least one letter.")
    if len(name) > LONGEST_NAME:
        raise KakerlakError(f"A name has {len(name)} letters: shorten it to at most {LONGEST_NAME}.")
    if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in name):
        raise KakerlakError(f"The name {name!a} has a character that cannot be shown: leave it out.")
    return name


def key(name: str) -> str:
    """The same for a name however its letters are cased."""
    return unicodedata.normalize("NFC", name).casefold()


def players(entries: Sequence[str]) -> tuple[Player, ...]:
    """From entries such as "Bo", or "Ida:6" with an age."""
    if not FEWEST_PLAYERS <= len(entries) <= MOST_PLAYERS:
        raise KakerlakError(
            f"The game is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(entries)}: "
            "name them like --players Ida,Bo, or add --computer to practise alone."
        )
    found = tuple(player(entry) for entry in entries)
    keys = [key(each.name) for each in found]
    for each in found:
        if keys.count(key(each.name)) > 1:
            raise KakerlakError(f"Two players are called {each.name!r}: give each a name of their own.")
    return found


def player(entry: str) -> Player:
    name, _, years = entry.rpartition(":")
    if not (name and years.strip().isdecimal() and len(years) < 9):
        return Player(checked(entry))
    if int(years) not in AGES:
        raise KakerlakError(f"{checked(name)} cannot be {int(years)} years old: write the age like Ida:6.")
    return Player(checked(name), int(years), Help.for_age(int(years)))
