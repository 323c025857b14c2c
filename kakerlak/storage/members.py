"""The people of a family. Each has an id that lasts, whatever she is called and whichever animal she is."""

import re
import uuid
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum

from kakerlak.errors import KakerlakError
from kakerlak.game import names
from kakerlak.game.players import Help, Player, PlayerId, name_key

Translate = Callable[[str], str]

# The start screen has room for this many tiles beside the cockroach's.
MOST_MEMBERS = 7


class Animal(StrEnum):
    """What a player can look like on the screen."""

    CAT = "cat"
    BEAR = "bear"
    RABBIT = "rabbit"
    FROG = "frog"
    OWL = "owl"
    PIG = "pig"
    FOX = "fox"
    PANDA = "panda"
    MOUSE = "mouse"
    LION = "lion"

    @classmethod
    def first_free(cls, taken: Collection["Animal"]) -> "Animal":
        return next((animal for animal in cls if animal not in taken), cls.CAT)


def animal_name(_: Translate, animal: Animal) -> str:
    return {
        Animal.CAT: _("Cat"),
        Animal.BEAR: _("Bear"),
        Animal.RABBIT: _("Rabbit"),
        Animal.FROG: _("Frog"),
        Animal.OWL: _("Owl"),
        Animal.PIG: _("Pig"),
        Animal.FOX: _("Fox"),
        Animal.PANDA: _("Panda"),
        Animal.MOUSE: _("Mouse"),
        Animal.LION: _("Lion"),
    }[animal]


@dataclass(frozen=True)
class Member:
    """Someone in the family, who is remembered whether she plays the next game or sits it out."""

    name: str = ""  # without one, she goes by her animal's
    age: int | None = None  # None for a grown-up
    help: Help = field(default_factory=Help)
    animal: Animal = Animal.CAT
    playing: bool = True
    id: PlayerId = ""  # Older settings have none, and `upgraded` gives her one.
    new: bool = False  # She has joined the family, and has yet to go to the cooking school.
    named: bool | None = None  # whether her name is said before her card; by default, at the calm pace

    @property
    def player(self) -> Player:
        return Player(self.name, self.age, self.help, id=self.id, named=self.named)


def new_id() -> PlayerId:
    return uuid.uuid4().hex[:12]


def is_random(player: PlayerId) -> bool:
    """Whether the id is from `new_id`, and not from a name."""
    return re.fullmatch("[0-9a-f]{12}", player) is not None


def named(members: Sequence[Member], _: Translate) -> list[Member]:
    """Each with a name of her own. One who has none goes by her animal's, and a taken name gets a number."""
    typed = {index: name for index, member in enumerate(members) if (name := _usable(member.name))}
    unnamed = {index: animal_name(_, member.animal) for index, member in enumerate(members) if index not in typed}
    given: dict[int, str] = {}
    for index, name in (typed | unnamed).items():
        given[index] = names.free_name(name, given.values())
    return [replace(member, name=given[index]) for index, member in enumerate(members)]


def upgraded(members: Sequence[Member], _: Translate) -> tuple[Member, ...]:
    """Gives each an animal of her own, which version 1 lacks, and an id, which versions 1 and 2 lack.

    Those versions filed her voice and records under the key of her name, so that key is her id from now on.
    """
    family: list[Member] = []
    for member in members:
        taken = [other.animal for other in family]
        family.append(replace(member, animal=Animal.first_free(taken)) if member.animal in taken else member)
    if all(member.id for member in family):
        return tuple(family)
    shown = named(family, _)
    return tuple(replace(each, id=each.id or name_key(shown[index].name)) for index, each in enumerate(family))


def guest_id(name: str, members: Collection[Member]) -> PlayerId:
    """A guest is known by her name alone. A member who once had that name is someone else."""
    key = name_key(name)
    return f"GUEST {key}" if any(member.id == key for member in members) else key


def id_of(name: str, shown: Collection[Member]) -> PlayerId:
    """Whom a typed name means: the member who is `named` so, or else a guest."""
    return next((member.id for member in shown if name_key(member.name) == name_key(name)), guest_id(name, shown))


def seated(players: Sequence[Player], shown: Collection[Member]) -> tuple[Player, ...]:
    """A game's players as they are known today: a member has her present name, and a typed name has its id."""
    by_id = {member.id: member.name for member in shown}
    found = [
        each if each.computer else replace(each, name=by_id[each.id]) if each.id in by_id else identified(each, shown)
        for each in players
    ]
    distinct = len({each.id for each in found}) == len({name_key(each.name) for each in found}) == len(found)
    return tuple(found if distinct else players)


def identified(player: Player, shown: Collection[Member]) -> Player:
    if player.computer:
        return player
    known_as = id_of(player.name, shown)
    return replace(player, id=known_as, named=next((each.named for each in shown if each.id == known_as), player.named))


def without_doubles(mine: Sequence[Member], stand_ins: Collection[Member], stored: Collection[Member]) -> list[Member]:
    """Stand-ins take the place of a family that could not be read, and the family may type its names into them.

    Once it can be read, a stand-in with no name goes, and so does anyone new who has a stored member's name.
    """
    known, called = {each.id for each in stored}, {name_key(each.name) for each in stored}
    unnamed = {each.id for each in stand_ins}

    def is_double(member: Member) -> bool:
        name = _usable(member.name)
        return name_key(name) in called if name else member.id in unnamed

    return [member for member in mine if member.id in known or not (stand_ins and is_double(member))]


def merged(before: Sequence[Member], mine: Sequence[Member], theirs: Sequence[Member]) -> tuple[Member, ...]:
    """Makes the changes from `before` to `mine` in the family as another copy of the program has left it."""
    old, new = ({member.id: member for member in each} for each in (before, mine))
    family = []
    for member in theirs:
        if member.id not in old:
            family.append(member)
        elif member.id in new:
            was, now = vars(old[member.id]), vars(new[member.id])
            family.append(
                replace(member, **{f.name: now[f.name] for f in fields(Member) if now[f.name] != was[f.name]})
            )
    known = {member.id for member in (*before, *theirs)}
    return (*family, *(member for member in mine if member.id not in known))


def _usable(name: str) -> str:
    try:
        return names.checked(name)
    except KakerlakError:
        return ""
