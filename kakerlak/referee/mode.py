"""What is played: all that a lesson or another kind of game may do otherwise than the rulebook's."""

from kakerlak.game.cards import Answer
from kakerlak.game.game import Game
from kakerlak.referee.messages import Command, Cued, News, Phase, Scene, Won
from kakerlak.referee.turn.scoresheet import Scoresheet
from kakerlak.referee.turn.showing import CockroachShowing, Showing
from kakerlak.referee.turn.states import Action

# After so many unsures on one card, the table decides. Guessed.
MOST_UNSURE = 2


class Mode:
    """A mode is given to a referee, and this one is the rulebook's game. It holds no phase, and hears no sound.

    It changes the game only through the scoresheet that it is handed, so the news alone still gives the whole game.
    """

    counts_down = True  # before the first card
    players_may_change = True  # whether help can be set, and a player can leave
    faults_count = True  # or else the card stays up after one, and is tried again
    last_page_waits = False  # for the table, once the mode has finished the game

    def meaning(self, key: Command | Answer, phase: Phase, usual: Action | None) -> Action | None:
        """What a key or an answer does now."""
        return usual

    def cue(self, sheet: Scoresheet, brisk: bool) -> News:
        """The news that comes before the next card. It may first deal anew, or finish the game."""
        return Cued(sheet.game, brisk)

    def showing(self, game: Game, shown_at: float, number: int, used: float | None) -> Showing:
        """What judges the card that is up. `number` counts the showings, and `used` is as `Showing` takes it."""
        return CockroachShowing(game, shown_at, number) if game.player.computer else Showing(game, shown_at, used)

    def settle(self, sheet: Scoresheet, showing: Showing, auto: bool) -> bool:
        """Lets the last verdict stand, or another in its place. It tells whether the table has to decide."""
        undecided = sheet.in_doubt and sheet.unsures + 1 >= MOST_UNSURE
        if undecided and auto:
            sheet.rule(right=True, by_default=True)
        assert sheet.last
        sheet.settle(sheet.last.sounds if sheet.last.by_table else showing.sounds, undecided and not auto)
        return undecided and not auto

    def ending(self, game: Game, auto: bool) -> News:
        """The last news of a game that is over."""
        return Won(game, asks_for_rematch=not auto)

    def scene(self, usual: Scene) -> Scene:
        """With whatever more a display needs to know."""
        return usual


class OwnDeal(Mode):
    """A mode that deals its own game. That game is short, so it is neither saved nor recorded."""

    players_may_change = False
    first_game: Game

    def following(self, game: Game) -> "OwnDeal":
        """What the table plays if it wants more, once this one has ended as `game`."""
        raise NotImplementedError
