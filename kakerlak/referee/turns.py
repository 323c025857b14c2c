"""The course of play. It takes the transitions in `states.py`, at the times in `tempo.py`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kakerlak.game.cards import NoCall
from kakerlak.game.game import Game, Reason
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee import messages, tempo
from kakerlak.referee.judge import Verdict
from kakerlak.referee.listening import Listening
from kakerlak.referee.messages import News, Pause, Phase
from kakerlak.referee.scoresheet import MOST_SILENT, Scoresheet
from kakerlak.referee.showing import CockroachShowing, Showing
from kakerlak.referee.states import TRANSITIONS, Trigger
from kakerlak.referee.tempo import Wait

# After so many unsures on one card, the table decides.
MOST_UNSURE = 2

# A call that began up to this many seconds before a re-ask counts as its answer, since the card was up all along.
EARLY_ANSWER_SECONDS = 0.6


def answer_may_begin(pipeline: Pipeline) -> float:
    """When the clock starts for a card that is asked for again now."""
    return max(pipeline.heard_until, pipeline.now - EARLY_ANSWER_SECONDS) if pipeline.busy else pipeline.now


class Turns:
    """This is the state machine. It moves on with time and sound, and `Referee` moves it for keys and answers."""

    def __init__(self, sheet: Scoresheet, listening: Listening, auto: bool, tell: Callable[[News], None]) -> None:
        self.sheet, self.listening, self.auto, self.tell = sheet, listening, auto, tell
        self.phase = Phase.COUNTDOWN
        self.wait: Wait | None = Wait(self.now, self.now + tempo.COUNTDOWN_FROM * tempo.COUNT_SECONDS)
        self.countdown: int | None = None
        self.pause: Pause | None = None  # only in PAUSED
        self.showing = Showing(sheet.game, self.now)
        self.showings = 0
        self.asked_again = False
        self._judged_at = 0.0

    @property
    def game(self) -> Game:
        return self.sheet.game

    @property
    def now(self) -> float:
        return self.listening.pipeline.now

    def fire(self, trigger: Trigger, wait: Wait | None = None) -> None:
        """This is the only way to change phase. With a `wait`, the new phase ends by itself."""
        self.phase, self.wait, self.pause = TRANSITIONS[self.phase][trigger], wait, None

    def waiting(self, seconds: float, after_voice: float = 0) -> Wait:
        return Wait(self.now, self.now + seconds, after_voice, tempo.PATIENCE_SECONDS)

    def advance(self, sounds: Sequence[Heard], own_voice: bool) -> None:
        """Another block has gone by, and brought these reports."""
        if self.phase in (Phase.LISTENING, Phase.OPEN):
            self._listen(sounds)
        elif self.pause and not own_voice:
            reason = self.listening.still_paused_for(self.pause, sounds)
            if reason:
                self.pause_for(reason)
            else:
                self.go_on()
        elif self.wait:
            self._keep_time(self.wait, own_voice)

    # From one card to the next

    def _keep_time(self, wait: Wait, own_voice: bool) -> None:
        if self.phase == Phase.COUNTDOWN:
            self._count_down(wait)
        elif own_voice:
            wait.note_own_voice(self.now)
        elif self.phase == Phase.CUE and self.listening.too_noisy:
            self.pause_for(Pause.BACKGROUND)
        elif not wait.is_over(self.now, self.listening.pipeline.busy):
            return
        elif self.phase in (Phase.CUE, Phase.ASKING):
            self.announce_card()
        else:
            self.go_on(brisk=self.phase == Phase.WAITING and not self.game.calm)

    def _count_down(self, wait: Wait) -> None:
        number = tempo.COUNTDOWN_FROM - int((self.now - wait.began) / tempo.COUNT_SECONDS)
        if number <= 0:
            self.go_on()
        elif number != self.countdown:
            self.countdown = number
            self.tell(messages.Counted(number))

    def go_on(self, brisk: bool = False) -> None:
        """To the next card, or to the end of a game that is won."""
        if self.game.position.winners:
            self.fire(Trigger.END)
            self.tell(messages.Won(self.game, asks_for_rematch=not self.auto))
        else:
            self.cue(Trigger.GO_ON, brisk)

    def cue(self, trigger: Trigger, brisk: bool = False) -> None:
        wait = self.waiting(tempo.BRISK_CUE_SECONDS if brisk else tempo.CUE_SECONDS)
        if brisk and self.phase == Phase.WAITING:  # which has been patient already
            wait.patience = 0
        self.fire(trigger, wait)
        self.tell(messages.Cued(self.game, brisk))

    def ask_again(self, trigger: Trigger) -> None:
        """The card stays up, so the new clock starts as soon as the referee is silent."""
        self.listening.own_voice_at = None
        self.sheet.void()
        self.fire(trigger, Wait(self.now, self.now))

    def announce_card(self) -> None:
        self.asked_again = self.phase == Phase.ASKING
        self.showings += 1
        self.fire(Trigger.CARD)
        self.sheet.announce_card(self.asked_again)
        if not self.asked_again:
            self.listening.own_voice_at = None
        else:
            self._start_clock(answer_may_begin(self.listening.pipeline))

    def card_shown(self) -> None:
        self.fire(Trigger.SHOWN)
        self.listening.pipeline.new_turn(self.game.player.id)
        self._start_clock(self.now)

    def _start_clock(self, at: float) -> None:
        game = self.game
        self.listening.was_dead = False
        self.showing = CockroachShowing(game, at, self.showings) if game.player.computer else Showing(game, at)

    def finish(self) -> None:
        self.sheet.void()
        if not self.game.position.winners:
            self.sheet.finish()
        self.go_on()

    # The verdict

    def _listen(self, sounds: Sequence[Heard]) -> None:
        showing, heard_until = self.showing, self.listening.pipeline.heard_until
        if isinstance(showing, CockroachShowing):
            if verdict := showing.verdict_at(self.now):
                self.tell(messages.ComputerCalled(showing.call))
                self._announce(verdict)
                self.settle()
            return
        for sound in sounds:
            showing.hear(sound)
        verdict = showing.verdict(heard_until, self.listening.own_voice_at)
        if reason := self._reason_to_pause(verdict):
            if reason == Pause.SILENCE:
                self.sheet.take_back(self.sheet.silent_turns)
            self.pause_for(reason)
        elif verdict:
            self._announce(verdict)
            if showing.settled(heard_until):
                self.settle()
        elif self.phase == Phase.OPEN:
            self.sheet.last = None
            self.fire(Trigger.WITHDRAWN)

    def _announce(self, verdict: Verdict) -> None:
        last = self.sheet.last
        if self.phase == Phase.OPEN and last and replace(last.verdict, right=verdict.right) == verdict:
            self.sheet.last = replace(last, verdict=verdict)  # Only what goes into the log can have changed.
        else:
            self.open_verdict()
            self.sheet.announce(verdict, self.showing.sounds)

    def open_verdict(self) -> None:
        self.fire(Trigger.VERDICT)
        self._judged_at = self.now

    def rule(self, right: bool, by_default: bool = False) -> None:
        """The table's ruling. One that agrees with a disputed verdict only lets play go on."""
        last = self.sheet.last
        if last and last.verdict.ruling == (Ruling.RIGHT if right else Ruling.FAULT):
            self.go_on()
        else:
            self.open_verdict()
            self.sheet.rule(right, by_default)
            self.settle()

    def settle(self) -> None:
        sheet = self.sheet
        assert sheet.last
        judged, ruling = sheet.last, sheet.last.verdict.ruling
        undecided = ruling == Ruling.UNSURE and sheet.unsures + 1 >= MOST_UNSURE
        if undecided and self.auto:
            self.rule(right=True, by_default=True)
            return
        sheet.settle(judged.sounds if judged.by_table else self.showing.sounds, table_decides=undecided)
        if undecided:
            self.fire(Trigger.UNSURE_TWICE)
        elif ruling == Ruling.UNSURE:
            self.ask_again(Trigger.UNSURE)
        elif ruling == Ruling.FAULT:
            silence = tempo.CALM_OBJECTION_SECONDS if self.game.calm else tempo.QUICK_OBJECTION_SECONDS
            seconds = max(silence, self._judged_at + tempo.FAULT_SECONDS - self.now)
            self.fire(Trigger.FAULT, self.waiting(seconds, after_voice=silence))
        elif self.game.position.winners:
            self.fire(Trigger.WON, self.waiting(tempo.WINNING_SECONDS))
        else:
            self.cue(Trigger.RIGHT, judged.brisk)

    def settle_if_right(self) -> None:
        """No more of this turn will be heard. Only a right call can be settled without the rest."""
        last = self.sheet.last
        if self.phase == Phase.OPEN and last and last.verdict.ruling == Ruling.RIGHT:
            self.settle()

    # Pauses

    def _reason_to_pause(self, verdict: Verdict | None) -> Pause | None:
        """Where no call has been heard, it may be for a reason that is not the player's fault."""
        if verdict and (verdict.ruling == Ruling.RIGHT or verdict.heard not in (None, NoCall.OTHER)):
            return None
        listening = self.listening
        hesitation = verdict is not None and verdict.reason == Reason.HESITATION
        if listening.muted or (hesitation and listening.was_dead):
            return Pause.MUTED
        if listening.too_noisy and (verdict or not listening.pipeline.busy):
            return Pause.BACKGROUND
        if hesitation and self.sheet.silent_turns + 1 >= MOST_SILENT:
            return Pause.SILENCE
        return None

    def pause_for(self, reason: Pause) -> None:
        if reason != self.pause:
            self.sheet.void()
            self.fire(Trigger.PAUSE)
            self.pause = reason
            self.tell(messages.Paused(reason))

    def microphone_failed(self, reason: Pause) -> None:
        """The turn is void, unless it was already right. A phase that waits for a key has no turn to void."""
        self.listening.pipeline.close()
        self.settle_if_right()
        if self.phase == Phase.WINNING:
            self.go_on()
        elif self.phase not in (Phase.DECIDING, Phase.DISPUTED, Phase.PAUSED, Phase.CONFIRMING, Phase.OVER):
            self.pause_for(reason)
