"""The family on the start screen: who is in it, what each is called, and who plays the next game."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from kakerlak.game import names
from kakerlak.game.players import FEWEST_PLAYERS, MOST_PLAYERS, Help, Level, Player, PlayerId
from kakerlak.narration.phrases import Phrases
from kakerlak.storage.members import Animal, Member, named, new_id

# The ages that the plus and minus buttons step through. Above them comes "grown-up".
CHILD_AGES = range(4, 18)
# One step down from "grown-up" goes straight to the age that the game is for.
USUAL_CHILD_AGE = 6


@dataclass(frozen=True)
class Family:
    """The members in the order of their seats. Each change gives a new family."""

    members: tuple[Member, ...]

    @property
    def playing(self) -> int:
        return sum(member.playing for member in self.members)

    @property
    def needs_the_cockroach(self) -> bool:
        return self.playing < FEWEST_PLAYERS

    @property
    def has_a_free_seat(self) -> bool:
        return self.playing < MOST_PLAYERS

    def cockroach_plays(self, wanted: bool) -> bool:
        return self.needs_the_cockroach or (wanted and self.has_a_free_seat)

    def changed(self, index: int, **changes: Any) -> "Family":  # noqa: ANN401
        members = list(self.members)
        members[index] = replace(members[index], **changes)
        return Family(tuple(members))

    def with_one_more(self) -> "Family":
        animal = Animal.first_free([member.animal for member in self.members])
        return Family((*self.members, Member(animal=animal, playing=self.has_a_free_seat, id=new_id())))

    def schooled(self, players: Collection[PlayerId]) -> "Family":
        return Family(tuple(replace(each, new=False) if each.id in players else each for each in self.members))

    def without(self, index: int) -> "Family":
        rest = Family(self.members[:index] + self.members[index + 1 :])
        return rest if rest.playing else rest.changed(0, playing=True)

    def toggled(self, index: int) -> "Family":
        """With a member sitting out or back in. The last player cannot sit out, and a seventh cannot join."""
        playing = self.members[index].playing
        allowed = self.playing > 1 if playing else self.has_a_free_seat
        return self.changed(index, playing=not playing) if allowed else self

    def with_animal(self, index: int, animal: Animal) -> "Family":
        """Whoever had that animal gets hers in return."""
        family = self
        for other, member in enumerate(self.members):
            if member.animal == animal:
                family = family.changed(other, animal=self.members[index].animal)
        return family.changed(index, animal=animal)

    def with_age_stepped(self, index: int, step: int) -> "Family":
        """A new age brings the help that suits it."""
        before = self.members[index].age
        if before is None or before > CHILD_AGES[-1]:
            age = USUAL_CHILD_AGE if step < 0 else before
        else:
            age = max(CHILD_AGES[0], before + step) if before + step <= CHILD_AGES[-1] else None
        return self if age == before else self.changed(index, age=age, help=Help.for_age(age))

    def with_help_of(self, player: Player) -> "Family":
        """With the help that was set for a player during a game, if she is a member."""
        index = self.index_of(player.id)
        return self if index is None else self.changed(index, help=player.help)

    def with_gentle_referee(self, player: PlayerId) -> "Family":
        index = self.index_of(player)
        return self if index is None else self.changed(index, help=replace(self.members[index].help, gentle=True))

    def named(self, _: Phrases) -> list[Member]:
        return named(self.members, _)

    def players(self, _: Phrases, cockroach_wanted: bool, level: Level) -> tuple[Player, ...]:
        people = tuple(member.player for member in self.named(_) if member.playing)[:MOST_PLAYERS]
        return names.with_cockroach(people, _("Cockroach"), level) if self.cockroach_plays(cockroach_wanted) else people

    def index_of(self, player: PlayerId) -> int | None:
        return next((index for index, member in enumerate(self.members) if member.id == player), None)
