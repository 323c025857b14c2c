"""The referee as the rest of the program sees it, and what it does for each key and answer."""

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Answer
from kakerlak.game.game import Game
from kakerlak.game.rules import Ruling
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee import messages, tempo
from kakerlak.referee.listening import Listening
from kakerlak.referee.messages import Command, Leave, News, Order, Pause, Phase, Scene, SetHelp
from kakerlak.referee.scoresheet import Scoresheet
from kakerlak.referee.states import ANSWERS, COMMANDS, Action, Trigger
from kakerlak.referee.turns import Turns


class Referee:
    """A referee takes blocks of sound and orders, and gives news. Under `auto` it never waits for a key."""

    scoresheet_class = Scoresheet
    turns_class = Turns

    def __init__(self, game: Game, pipeline: Pipeline, auto: bool = False) -> None:
        self.pipeline = pipeline
        self._news: list[News] = []
        self._listening = Listening(pipeline)
        self._sheet = self.scoresheet_class(game, self._news.append)
        self._turns = self.turns_class(self._sheet, self._listening, auto, self._news.append)
        self._deferred: Command | None = None
        self._answers: tuple[Answer, ...] = ()
        self._narrow_band_told = False

    @property
    def game(self) -> Game:
        return self._sheet.game

    @property
    def scene(self) -> Scene:
        turns, last = self._turns, self._sheet.last
        phase, now = turns.phase, turns.now
        clock_runs = phase == Phase.LISTENING
        no_verdict_up = phase in (Phase.TURNING, Phase.LISTENING, Phase.PAUSED, Phase.CONFIRMING)
        time_to_object = turns.wait if phase in (Phase.WAITING, Phase.WINNING) else None
        return Scene(
            game=self.game,
            phase=phase,
            judged=None if no_verdict_up else last,
            seconds_left=turns.showing.seconds_left(now) if clock_runs else None,
            pause=turns.pause,
            showings=turns.showings,
            last=last,
            countdown=turns.countdown if phase == Phase.COUNTDOWN else None,
            hint_due=clock_runs and turns.showing.hint_due(now),
            wait_left=time_to_object.share_left(now) if time_to_object else None,
            asked_again=turns.asked_again,
            commands=frozenset(key for key in COMMANDS[phase] if self._action(key)),
            answers=self._answers,
        )

    def feed(self, block: Sound, own_voice: bool = False) -> list[News]:
        """`own_voice` is set while the referee has something to say, and until its echo is gone."""
        sounds = self._listening.feed(block, own_voice)
        if self.pipeline.narrow_band and not self._narrow_band_told:
            self._narrow_band_told = True
            self._news.append(messages.NarrowBand())
        answer = self._listening.answer_in(sounds)
        if answer and self._action(answer):
            self._act(answer)
        else:
            self._turns.advance(sounds, own_voice)
        return self._collect()

    def obey(self, order: Order) -> list[News]:
        turns = self._turns
        match order:
            case Command.END_OF_SOUND:
                turns.settle_if_right()
                if turns.phase != Phase.OVER and self.game.position.winners:
                    turns.go_on()
            case Command():
                self._act(order)
            case Pause.KEY:
                if turns.pause != Pause.KEY and turns.phase != Phase.CONFIRMING:
                    self._act(Command.PAUSE)
            case Pause():
                turns.microphone_failed(order)
            case SetHelp(seat, help) if self._may_change(seat):
                self._sheet.game = self.game.with_help(seat, help)
            case Leave(seat) if self._may_change(seat):
                self._sheet.leave(seat)
        return self._collect()

    def _collect(self) -> list[News]:
        if self._deferred and self._turns.phase != Phase.OPEN:
            key, self._deferred = self._deferred, None
            self._act(key)
        self._listening.expect_answers(self._answers_wanted())
        news = self._news.copy()
        self._news.clear()
        return news

    def _answers_wanted(self) -> bool:
        turns = self._turns
        if turns.auto and (turns.phase == Phase.OVER or turns.pause == Pause.SILENCE):
            return False
        return turns.phase in ANSWERS

    def _may_change(self, seat: int) -> bool:
        position = self.game.position
        return self._turns.phase == Phase.PAUSED and seat in position.seats and not position.winners

    def _action(self, key: Command | Answer) -> Action | None:
        """What the key would do now: nothing, if the screen shows no verdict that it can act on."""
        phase, sheet, last = self._turns.phase, self._sheet, self._sheet.last
        action = ANSWERS[phase].get(key) if isinstance(key, Answer) else COMMANDS[phase].get(key)
        table_is_asked = sheet.in_doubt or phase == Phase.DISPUTED
        match action:
            case Action.OVERRULE:
                possible = last is not None and not last.by_default
            case Action.OVERRULE_EARLIER:
                possible = sheet.has_earlier
            case Action.PLAY_AGAIN:
                possible = sheet.last_card_is_judged
            case Action.UNDO:
                possible = sheet.can_undo
            case Action.RULE_RIGHT:
                possible = table_is_asked
            case Action.RULE_FAULT:
                possible = table_is_asked or (last is not None and last.by_default and sheet.last_card_is_judged)
            case Action.DISPUTE:
                possible = last is not None and not last.game.player.computer
            case _:
                possible = True
        return action if possible else None

    def _act(self, key: Command | Answer) -> None:
        turns, sheet = self._turns, self._sheet
        match self._action(key):
            case Action.START_CLOCK:
                turns.card_shown()
            case Action.GO_ON:
                if turns.pause == Pause.BACKGROUND:
                    self._listening.noise_accepted = True
                turns.go_on()
            case Action.OVERRULE if sheet.last:
                turns.rule(right=sheet.last.verdict.ruling != Ruling.RIGHT)
            case Action.OVERRULE_EARLIER:
                turns.open_verdict()
                sheet.overrule_earlier()
                turns.settle()
            case Action.RULE_RIGHT:
                turns.rule(right=True)
            case Action.RULE_FAULT:
                turns.rule(right=False)
            case Action.PLAY_AGAIN:
                sheet.play_again()
                turns.cue(Trigger.TAKEN_BACK)
            case Action.UNDO if turns.phase == Phase.PAUSED and sheet.someone_just_left:
                sheet.undo()
            case Action.UNDO:
                sheet.undo()
                turns.cue(Trigger.TAKEN_BACK)
            case Action.DISPUTE if sheet.last:
                turns.fire(Trigger.OBJECTION, turns.waiting(tempo.QUESTION_SECONDS))
                self._news.append(messages.Disputed(sheet.last))
            case Action.REPEAT:
                self._news.append(messages.Repeated())
                if turns.phase == Phase.LISTENING:
                    turns.ask_again(Trigger.REPEAT)
            case Action.PAUSE_OR_GO_ON if turns.pause == Pause.KEY:
                turns.go_on()
            case Action.PAUSE | Action.PAUSE_OR_GO_ON:
                turns.pause_for(Pause.KEY)
            case Action.ASK_TO_FINISH:
                turns.pause_for(Pause.KEY)
                turns.fire(Trigger.FINISH_ASKED, turns.waiting(tempo.QUESTION_SECONDS) if turns.auto else None)
                self._news.append(messages.FinishAsked())
            case Action.FINISH:
                turns.finish()
            case Action.DEFER:
                self._deferred = Command(key)
            case Action.PASS_ON:
                self._answers += (Answer(key),)
