"""The cooking school: a new table's first lesson, and the levels that one player practises.

The card comes first, and the pupil finds the call. Only after a miss is she told it, and makes it.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from kakerlak.game import ladder
from kakerlak.game.cards import Answer, Call, Card
from kakerlak.game.game import Game
from kakerlak.game.ladder import Rule
from kakerlak.game.players import SECONDS, Help, Player, youngest
from kakerlak.game.rules import Pace, Ruling, Variant, Why
from kakerlak.referee.lessons.second_try import SecondTry
from kakerlak.referee.messages import Command, LessonEnded, News, Phase, Practised, Progress, Scene, Taught
from kakerlak.referee.mode import OwnDeal
from kakerlak.referee.turn.scoresheet import Scoresheet
from kakerlak.referee.turn.showing import Showing
from kakerlak.referee.turn.states import Action

# Below the clock's level no clock is shown, and a pupil who has said nothing for this long is told the call. Guessed.
THINKING_SECONDS = 10.0

# A call that she was told is trusted at this try, and after the second number of tries the card is left. Guessed.
TRIES_TO_TRUST = 2
MOST_TRIES = 3

# A lesson ends after this many cards at the latest, however few of them hearing has made out.
MOST_CARDS = 24

# No verdict of the school costs a card, so none can be changed.
ALLOWED = (
    Action.START_CLOCK,
    Action.GO_ON,
    Action.REPEAT,
    Action.PAUSE,
    Action.PAUSE_OR_GO_ON,
    Action.DEFER,
    Action.PASS_ON,
)


class Lesson(OwnDeal):
    """A lesson deals each card only when it is due, since the call that it needs depends on the lies before it."""

    counts_down = False
    faults_count = False

    def __init__(self, pupils: Sequence[Player], level: Rule | None, seed: int) -> None:
        people = tuple(player for player in pupils if not player.computer)
        seated = tuple(replace(each, help=_help_for(each, level)) for each in people)
        hands = ((Card.SVAMP,) * (MOST_CARDS + 1),) * len(people)
        self.first_game = Game(seated, hands, Variant(pace=Pace.CALM), seed, youngest(people))
        self._plan = ladder.LEVELS[level] if level else ladder.FIRST_LESSON
        self._rng = random.Random(seed)
        self._dealt_turn = 0
        self.progress = Progress(people, people[self.first_game.first_seat], level, len(self._plan))

    def meaning(self, key: Command | Answer, phase: Phase, usual: Action | None) -> Action | None:
        if phase == Phase.WINNING and key == Answer.YES:
            return Action.GO_ON
        if usual == Action.ASK_TO_FINISH:
            return Action.FINISH
        if usual == Action.DISPUTE_OR_PAUSE:
            return Action.PAUSE
        return usual if usual in ALLOWED else None

    def cue(self, sheet: Scoresheet, brisk: bool) -> News:
        turn = sheet.game.position.turn
        if self.progress.done == self.progress.cards or self.progress.misses == len(ladder.STARS) or turn > MOST_CARDS:
            self.progress = replace(self.progress, over=True, new_rule=None, told=False)
            sheet.finish()
        elif turn != self._dealt_turn:
            self._dealt_turn = turn
            self._deal(sheet)
        return Taught(self.progress)

    def showing(self, game: Game, shown_at: float, number: int, used: float | None) -> Showing:
        return SecondTry(game, shown_at, self.progress.call) if self.progress.told else Showing(game, shown_at, used)

    def settle(self, sheet: Scoresheet, showing: Showing, auto: bool) -> bool:
        assert sheet.last
        if isinstance(showing, SecondTry):
            self._settle_second_try(sheet, showing)
        elif sheet.last.verdict.ruling == Ruling.FAULT:
            self.progress = replace(self.progress, told=True, misses=self.progress.misses + bool(self.progress.level))
            sheet.forgive()
        else:
            is_found = not sheet.in_doubt and sheet.game.expected.why == self._plan[self.progress.done]
            super().settle(sheet, showing, auto=True)
            self._count(sheet, is_found)
        return False

    def ending(self, game: Game, auto: bool) -> News:
        return LessonEnded(self.progress, asks_for_more=not auto)

    def scene(self, usual: Scene) -> Scene:
        progress = self.progress
        return replace(
            usual,
            school=progress,
            hint_due=progress.told and usual.card_up,
            seconds_left=usual.seconds_left if progress.level == Rule.CLOCK and not progress.told else None,
        )

    def _deal(self, sheet: Scoresheet) -> None:
        progress, wanted, table = self.progress, self._plan[self.progress.done], sheet.game.position.table
        # The slurp's level has no mmm, so each round has one namnam card, which stays for one more turn.
        new_round = progress.level == Rule.SLURP and table.next_noise == Call.MMM
        if new_round := new_round and (wanted != Why.TRUTH or table.open_top is not None):
            sheet.new_round()
        sheet.game = game = sheet.game.with_next_card(ladder.next_card(sheet.game, wanted, self._rng))
        rule = progress.level or ladder.rule_of(game.position)
        self.progress = replace(
            progress,
            pupil=progress.pupils[game.position.seat],
            call=self._rng.choice(game.position.table.expects(game.position.card, strict=True).calls),
            told=False,
            new_round=new_round,
            new_rule=None if rule in progress.rules else rule,
            rules=progress.rules | {rule},
        )

    def _settle_second_try(self, sheet: Scoresheet, showing: SecondTry) -> None:
        if sheet.in_doubt and sheet.unsures + 1 >= (TRIES_TO_TRUST if showing.example else MOST_TRIES):
            sheet.let_pass(showing.call)
        if showing.example and not sheet.in_doubt:
            sheet.tell(Practised(self.progress.pupil.id, showing.call, showing.example))
        sheet.settle((), table_decides=False)
        self._count(sheet, is_found=False)

    def _count(self, sheet: Scoresheet, is_found: bool) -> None:
        """In a level, a card's rule comes again until she has found its call. The first lesson goes on regardless."""
        if is_found or not (self.progress.level or sheet.in_doubt):
            self.progress = replace(self.progress, done=self.progress.done + 1)


class School(Lesson):
    """A new table's first lesson. The pupils take turns, and the last page waits for them to be ready."""

    last_page_waits = True

    def __init__(self, players: Sequence[Player], seed: int = 0) -> None:
        super().__init__(players, None, seed)


class Practice(Lesson):
    """One level of the ladder, for one player."""

    def __init__(self, player: Player, level: Rule, seed: int) -> None:
        super().__init__([player], level, seed)
        self._level = level

    def following(self, game: Game) -> "Practice":
        level = Rule(min(self._level + bool(self.progress.stars), max(Rule)))
        return Practice(self.progress.pupil, level, game.seed + 1)


def _help_for(pupil: Player, level: Rule | None) -> Help:
    """The clock's level has the time that she gets in a game. Only the finished word counts, at every level."""
    seconds = (pupil.help.seconds or 2 * SECONDS) if level == Rule.CLOCK else THINKING_SECONDS
    return Help(most_taken=0, seconds=seconds, gentle=True)
