"""The mode in which the whole table cooks one recipe against the cockroach."""

from collections.abc import Sequence
from dataclasses import replace

from kakerlak.game.game import Game
from kakerlak.game.players import Player
from kakerlak.game.recipes import Pot, Recipe, dealt_for, recipe_after
from kakerlak.game.rules import Pace
from kakerlak.referee.messages import Cooked, Cued, News, RecipeBegun, Scene
from kakerlak.referee.mode import OwnDeal
from kakerlak.referee.turn.scoresheet import Scoresheet


class Together(OwnDeal):
    """The calls are judged and disputed as in any game. Only what they count for is different."""

    counts_down = False

    def __init__(self, players: Sequence[Player], recipe: Recipe, pace: Pace, seed: int) -> None:
        self.first_game = dealt_for(recipe, players, pace, seed)
        self._recipe, self._has_begun = recipe, False
        self._counted = self.first_game, Pot.of(recipe, self.first_game)

    def cue(self, sheet: Scoresheet, brisk: bool) -> News:
        pot = self._pot(sheet.game)
        if pot.full or pot.eaten:
            sheet.finish()
            return Cued(sheet.game, brisk=True)
        if not self._has_begun:
            self._has_begun = True
            return RecipeBegun(sheet.game, self._recipe)
        return Cued(sheet.game, brisk)

    def ending(self, game: Game, auto: bool) -> News:
        return Cooked(game, self._pot(game), asks_for_more=not auto)

    def scene(self, usual: Scene) -> Scene:
        return replace(usual, pot=self._pot(usual.game))

    def following(self, game: Game) -> "Together":
        recipe = recipe_after(self._recipe.number) if self._pot(game).full else self._recipe
        return Together(game.players, recipe, game.variant.pace, game.seed + 1)

    def _pot(self, game: Game) -> Pot:
        """A scene is made for every block of sound, and the game changes far less often."""
        if game is not self._counted[0]:
            self._counted = game, Pot.of(self._recipe, game)
        return self._counted[1]
