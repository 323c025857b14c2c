"""The cooking school. Each pupil plays six cards that teach her the rules, and teach hearing her six calls."""

from collections.abc import Sequence
from dataclasses import replace

from kakerlak.game.cards import VEGETABLES, Answer, Call, Card, Name, NoCall
from kakerlak.game.game import Game, Right
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Pace, Ruling, Variant
from kakerlak.hearing.heard import Heard, Other
from kakerlak.referee.judge.judge import Doubt, Verdict
from kakerlak.referee.messages import Command, Exercise, News, Phase, Practised, Progress, Scene, Taught
from kakerlak.referee.mode import Mode
from kakerlak.referee.turn.scoresheet import Scoresheet
from kakerlak.referee.turn.showing import Showing
from kakerlak.referee.turn.states import Action

# Each exercise's card, and the call that is asked for. A lie is named, so that each pupil makes all six calls.
COURSE = {
    Exercise.TRUTH: (Card.SVAMP, Call.SVAMP),
    Exercise.SAME_AS_PILE: (Card.SVAMP, Call.CHILI),
    Exercise.JUST_SAID: (Card.CHILI, Call.PORRE),
    Exercise.SLURP: (Card.NAMNAM_CHILI, Call.SLURP),
    Exercise.TABOO: (Card.CHILI, Call.MMM),
    Exercise.OTHER_PILE: (Card.GULEROD, Call.GULEROD),
    Exercise.TABOO_LIE: (Card.GULEROD, Call.SVAMP),
    Exercise.TWO_NAMNAMS: (Card.NAMNAM_PORRE, Call.SLURP),
}

# These lie at the bottom of the hand, so that nobody plays her last card.
SPARE_CARDS = (Card.SVAMP, Card.GULEROD)

# An unclear sound is taken for the call at this try, and after the second number of tries the card is left. Guessed.
TRIES_TO_TRUST = 2
MOST_TRIES = 3

# A try ends after this many seconds without a call. Guessed.
TRY_SECONDS = 7.0

# What is longer than this and is not heard as the call is talk. Guessed.
LONGEST_CALL_SECONDS = 1.5

# No verdict of the school costs anything, so none can be changed.
ALLOWED = (Action.START_CLOCK, Action.GO_ON, Action.REPEAT, Action.PAUSE, Action.PAUSE_OR_GO_ON, Action.DEFER)


def _game_of(pupil: Player) -> Game:
    hand = (*(card for card, _call in COURSE.values()), *SPARE_CARDS)
    return Game((replace(pupil, help=Help(seconds=None)),), (hand,), Variant(pace=Pace.CALM))


class Try(Showing):
    """One try at a call that the referee has asked for. It is right only if it was heard to be that call."""

    def __init__(self, game: Game, shown_at: float, call: Call) -> None:
        super().__init__(game, shown_at)
        self._call = call
        self._sound: Heard | None = None

    @property
    def example(self) -> Heard | None:
        """The sound, unless it was plainly something other than the call."""
        sound, call = self._sound, self._call
        if sound is None or (sound.heard in VEGETABLES and sound.name != Name.PLAIN):
            return None
        if sound.heard == call:
            return sound
        if isinstance(sound.heard, Call):
            return sound if not sound.sure and {sound.heard, call} <= set(VEGETABLES) else None
        if sound.end - sound.start > LONGEST_CALL_SECONDS or sound.heard == NoCall.STAMMER:
            return None
        if sound.heard == NoCall.FILLER:
            return sound if call == Call.MMM and not sound.sure else None
        is_voice = sound.probabilities[Other.NOISE] + sound.probabilities[Call.SLURP] < 1 / 2
        return sound if is_voice != (call == Call.SLURP) else None

    def hear(self, heard: Heard) -> None:
        is_a_try = heard.start >= self.shown_at and heard.prominent
        if heard.final and is_a_try and not (self._sound and self._sound.heard == self._call):
            self._sound = heard

    def verdict(self, heard_until: float, referee_spoke_at: float | None) -> Verdict | None:
        sound = self._sound
        if sound is None:
            return Verdict(Ruling.UNSURE, doubt=Doubt.UNCLEAR) if self.settled(heard_until) else None
        if sound.heard == self._call and self.example:
            return Verdict(Ruling.RIGHT, self._call, right=Right(self._call))
        return Verdict(Ruling.UNSURE, sound.heard, doubt=Doubt.UNCLEAR)

    def settled(self, heard_until: float) -> bool:
        return self._sound is not None or heard_until > self.shown_at + TRY_SECONDS


class School(Mode):
    """The school deals each pupil her own cards. The last pupil also gets the two cards that are met seldom."""

    counts_down = False
    players_may_change = False

    def __init__(self, players: Sequence[Player]) -> None:
        pupils = tuple(player for player in players if not player.computer)
        self.first_game = _game_of(pupils[0])
        self._progress = Progress(pupils, pupils[0], Exercise.TRUTH, Call.SVAMP)

    def meaning(self, key: Command | Answer, phase: Phase, usual: Action | None) -> Action | None:
        if phase == Phase.WINNING and key == Answer.YES:
            return Action.GO_ON
        if usual == Action.ASK_TO_FINISH:
            return Action.FINISH
        if usual == Action.DISPUTE_OR_PAUSE:
            return Action.PAUSE
        return usual if usual in ALLOWED else None

    def cue(self, sheet: Scoresheet, brisk: bool) -> News:
        progress, exercise = self._progress, list(Exercise)[len(sheet.game.log)]
        later = progress.pupils[progress.pupils.index(progress.pupil) + 1 :]
        if exercise == Exercise.TABOO_LIE and later:
            sheet.begin(_game_of(later[0]))
            progress, exercise = replace(progress, pupil=later[0], heard=frozenset()), Exercise.TRUTH
        if exercise == Exercise.ENDING:
            self._progress = replace(progress, exercise=exercise)
            sheet.finish()
        else:
            self._progress = replace(progress, exercise=exercise, call=COURSE[exercise][1])
        return Taught(self._progress)

    def showing(self, game: Game, shown_at: float, number: int, used: float | None) -> Showing:
        return Try(game, shown_at, self._progress.call)

    def settle(self, sheet: Scoresheet, showing: Showing, auto: bool) -> bool:
        assert isinstance(showing, Try)
        progress = self._progress
        if not sheet.in_doubt:
            self._progress = replace(progress, heard=progress.heard | {progress.call})
        elif sheet.unsures + 1 >= (TRIES_TO_TRUST if showing.example else MOST_TRIES):
            sheet.let_pass(progress.call)
        if showing.example and not sheet.in_doubt:
            sheet.tell(Practised(progress.pupil.id, progress.call, showing.example))
        sheet.settle((), table_decides=False)
        return False

    def scene(self, usual: Scene) -> Scene:
        return replace(usual, school=self._progress, hint_due=usual.phase in (Phase.LISTENING, Phase.ASKING))
