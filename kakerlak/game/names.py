"""The names of players and rooms. They are only ever text: never a path, markup or a command."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence

from kakerlak.errors import KakerlakError
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS, Help, Level, Player, name_key

# A name has at most this many characters, so that it fits the screen and is soon said.
LONGEST_NAME = 60

# An age outside these years is a slip of the finger.
AGES = range(1, 121)

# These two invisible characters shape emoji and some scripts. All others are dropped from a name.
JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"

# An age as people write it: 6, 6½, 6.5, 6 1/2, 6 år, 6 years old.
_UNIT = r"(?:år|aar|years?|yrs?|y|jahre?|j)\b\.?(?:\s+(?:gammel|old|alt))?"
_AGE = rf"(?P<years>\d{{1,8}})(?:\s*½|\s+1/2|\.\d)?(?:\s*{_UNIT})?"
_AGE_ALONE = re.compile(rf"\(?{_AGE}\)?", re.IGNORECASE)
_NAME_AND_AGE = re.compile(rf"(?P<name>.+?)(?:\s*[:=(]\s*|\s+-\s+|\s+){_AGE}\s*\)?", re.IGNORECASE)
_STRAY_AGE = re.compile(r":|[=(]\s*\d|(?:^|\s)\d+\s")
_NUMBERED = re.compile(r"(?P<stem>.+) (?P<number>[0-9]{1,8})")


def checked(name: str) -> str:
    """The name as it is shown and stored, without stray spaces or invisible characters."""
    kept = (sign for sign in name if unicodedata.category(sign) != "Cf" or sign in JOINERS)
    name = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in name):
        raise KakerlakError("The name {name!a} has a character that cannot be shown: leave it out.", name=name)
    if all(unicodedata.category(sign)[0] in "CMZ" for sign in name):
        raise KakerlakError("A name is empty: write at least one letter.")
    if len(name) > LONGEST_NAME:
        raise KakerlakError(
            "A name has {count} letters: shorten it to at most {most}.", count=len(name), most=LONGEST_NAME
        )
    return name


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else with the lowest number that sets it apart from those that are taken."""
    looks = {_look(other) for other in taken}
    numbered = (f"{name[: LONGEST_NAME - 2]} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if _look(each) not in looks)


def with_cockroach(people: Sequence[Player], name: str, level: Level = Level.MEDIUM) -> tuple[Player, ...]:
    """Seats the computer's player last, under a name that nobody else has."""
    return (*people, Player(free_name(name, (each.name for each in people)), computer=True, level=level))


def typed_players(
    text: str, cockroach: str | None = None, level: Level = Level.MEDIUM, may_be_alone: bool = False
) -> tuple[Player, ...]:
    """Reads a list such as "Ida:6,Bo", and seats the computer's player too if it is given a name."""
    entries = [" ".join(entry.split()) for entry in re.split("[,;]", text)]
    stems = _numbered_stems(entries)
    only_numbers = all(entry.isdecimal() for entry in entries)
    people: list[Player] = []
    for entry in entries:
        numbered = _NUMBERED.fullmatch(entry)
        age = _AGE_ALONE.fullmatch(entry)
        if only_numbers or (numbered and (name_key(numbered["stem"]) in stems or _is_code(numbered))):
            people.append(Player(checked(entry)))
        elif age and people and people[-1].age is None:
            people[-1] = _aged(people[-1].name, int(age["years"]))
        elif age:
            raise _unreadable(entry)
        else:
            people.append(_player(entry))
    seats = with_cockroach(people, cockroach, level) if cockroach else tuple(people)
    if not (may_be_alone and len(seats) == 1):
        check_seats(seats)
    return seats


def _numbered_stems(entries: Sequence[str]) -> set[str]:
    """The words whose numbers belong to the names.

    Nobody of one or two years plays, so "Spiller 1" is a name. So are "Hold 4" and "Hold 5", which count upward.
    """
    matches = [match for match in map(_NUMBERED.fullmatch, entries) if match and match["stem"][-1].isalpha()]
    numbered = {(name_key(match["stem"]), int(match["number"])) for match in matches}
    return {stem for stem, number in numbered if number <= 2 or (stem, number + 1) in numbered}


def _is_code(numbered: re.Match[str]) -> bool:
    """Nobody writes an age as in "Agent 007"."""
    return numbered["stem"][-1].isalpha() and numbered["number"].startswith("0")


def _player(entry: str) -> Player:
    match = _NAME_AND_AGE.fullmatch(checked(entry))
    name = checked(match["name"] if match else entry)
    if _STRAY_AGE.search(name):
        raise _unreadable(entry)
    return _aged(name, int(match["years"])) if match else Player(name)


def _aged(name: str, years: int) -> Player:
    if years not in AGES:
        raise KakerlakError("{name} cannot be {years} years old: write the age like Ida:6.", name=name, years=years)
    return Player(name, years, Help.for_age(years))


def _unreadable(entry: str) -> KakerlakError:
    return KakerlakError("{entry!r} is not one name and its age: write the players like Ida:6,Bo:8,Mor.", entry=entry)


def check_seats(seats: Sequence[Player]) -> None:
    """Refuses too few players or too many, and two of one name."""
    if not FEWEST_PLAYERS <= len(seats) <= MOST_PLAYERS:
        raise KakerlakError(
            "The game is for {fewest} to {most} players, not {count}: "
            "name them like --players Ida,Bo, or add --computer to practise alone.",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
            count=len(seats),
        )
    for one, other in itertools.combinations(seats, 2):
        if _look(one.name) == _look(other.name):
            raise KakerlakError("Two players are called {name!r}: give each a name of their own.", name=one.name)


def _look(name: str) -> str:
    """The same for two names that a reader cannot tell apart."""
    return "".join(sign for sign in name_key(unicodedata.normalize("NFKC", name)) if sign not in JOINERS)
