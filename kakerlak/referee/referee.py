"""The referee's state machine. It takes the transitions in `states.py`, at the times in `tempo.py`."""

import math
from dataclasses import replace

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Answer, NoCall
from kakerlak.game.game import Game, Reason
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee import messages
from kakerlak.referee.judge.judge import Verdict
from kakerlak.referee.messages import Command, Interruption, Leave, News, Order, Pause, Phase, Scene, SetHelp
from kakerlak.referee.mode import Mode
from kakerlak.referee.turn import tempo
from kakerlak.referee.turn.listening import Listening, answer_may_begin
from kakerlak.referee.turn.scoresheet import MOST_SILENT, Scoresheet
from kakerlak.referee.turn.showing import CockroachShowing, Showing
from kakerlak.referee.turn.states import COMMANDS, TRANSITIONS, Action, Trigger, meaning
from kakerlak.referee.turn.tempo import Wait


class Referee:
    """A referee takes blocks of sound and orders, and gives news. Under `auto` it never waits for a key.

    It alone holds the phase. Its parts, which listen, judge a showing and keep the log, know nothing of that.
    Its `mode` says what is played, and is by default the rulebook's game.
    """

    def __init__(self, game: Game, pipeline: Pipeline, auto: bool = False, mode: Mode | None = None) -> None:
        self.pipeline, self._auto, self._mode = pipeline, auto, mode or Mode()
        self.can_be_interrupted = False  # whether a "stop" would come as an order, if it spoke now
        self.holds_the_card = False  # While this is set, a new card stays face down. All else goes on.
        self._news: list[News] = []
        self._tell = self._news.append
        self._listening = Listening(pipeline, self._tell)
        self._sheet = Scoresheet(game, self._tell)
        self._phase = Phase.COUNTDOWN
        self._wait: Wait | None = tempo.countdown(self._now)
        self._countdown: int | None = None
        self._pause: Pause | None = None  # only in PAUSED
        self._showing = Showing(game, self._now)
        self._showings = 0
        self._asked_again = False
        self._seen: Game | None = None  # the game as it was when a clock last started
        self._used = 0.0  # of that clock, where the table has stopped it
        self._judged_at = 0.0
        self._objections_until = -math.inf  # a "stop" that begins before this is about the last verdict
        self._deferred: Command | Answer | None = None
        self._answers: tuple[Answer, ...] = ()
        if not self._mode.counts_down:
            self._go_on()

    @property
    def game(self) -> Game:
        return self._sheet.game

    @property
    def scene(self) -> Scene:
        phase, now, last = self._phase, self._now, self._sheet.last
        clock_runs = phase == Phase.LISTENING
        no_verdict_up = phase in (Phase.TURNING, Phase.LISTENING, Phase.PAUSED, Phase.CONFIRMING)
        time_to_object = self._wait if phase in (Phase.WAITING, Phase.EXPLAINING, Phase.WINNING) else None
        scene = Scene(
            game=self.game,
            phase=phase,
            judged=None if no_verdict_up else last,
            seconds_left=self._showing.seconds_left(now) if clock_runs else None,
            pause=self._pause,
            showings=self._showings,
            last=last,
            countdown=self._countdown if phase == Phase.COUNTDOWN else None,
            hint_due=clock_runs and self._showing.hint_due(now),
            wait_left=time_to_object.share_left(now) if time_to_object else None,
            asked_again=self._asked_again,
            commands=frozenset(key for key in COMMANDS[phase] if self._meaning(key)),
            answers=self._answers,
        )
        return self._mode.scene(scene)

    def feed(self, block: Sound, referee_speaks: bool = False) -> list[News]:
        """`referee_speaks` is set while the referee has something to say, and until its echo is gone."""
        sounds, answer = self._listening.feed(block, referee_speaks)
        if self._phase in (Phase.LISTENING, Phase.OPEN):
            for sound in sounds:
                self._showing.hear(sound)
        if answer:
            self._hear_answer(answer)
        elif self._phase in (Phase.LISTENING, Phase.OPEN):
            self._judge()
        elif self._pause and not referee_speaks:
            reason = self._listening.still_paused_for(self._pause, sounds, self._auto)
            if reason and not (self._wait and self._wait.is_over(self._now, referee_speaks, self.pipeline.busy)):
                self._pause_for(reason)
            else:
                self._go_on()
        elif self._wait and not self._pause:
            self._keep_time(self._wait, referee_speaks)
        return self._collect()

    def obey(self, order: Order) -> list[News]:
        match order:
            case Command.END_OF_SOUND:
                self._settle_if_right()
                if self._phase != Phase.OVER and self.game.position.winners:
                    self._go_on()
            case Command():
                self._act(order)
            case Pause.KEY:
                if not (self._pause and self._pause.asked_for) and self._phase != Phase.CONFIRMING:
                    self._act(Command.PAUSE)
            case Pause():
                self._microphone_failed(order)
            case Interruption(answer, began_ago) if self._listening.is_interrupted_by(order):
                self._tell(messages.Interrupted())
                self._act(answer, self._now - began_ago)
            case SetHelp(seat, help) if self._may_change(seat):
                self._sheet.game = self.game.with_help(seat, help)
            case Leave(seat) if self._may_change(seat):
                self._sheet.leave(seat)
        return self._collect()

    @property
    def _now(self) -> float:
        return self.pipeline.now

    def _fire(self, trigger: Trigger, wait: Wait | None = None) -> None:
        """This is the only way to change phase. With a `wait`, the new phase ends by itself."""
        self._phase, self._wait, self._pause = TRANSITIONS[self._phase][trigger], wait, None

    def _collect(self) -> list[News]:
        if self._deferred and self._phase != Phase.OPEN:
            key, self._deferred = self._deferred, None
            last = self._sheet.last
            fault_stands = self._phase in (Phase.WAITING, Phase.EXPLAINING) and last and not last.by_table
            if key != Answer.NO or fault_stands:  # A "no" was said to that fault, and answers nothing else.
                self._act(key)
        self._listening.expect(frozenset(answer for answer in Answer if self._meaning(answer)))
        news = self._news.copy()
        self._news.clear()
        return news

    # Keys and answers

    def _meaning(self, key: Command | Answer) -> Action | None:
        return self._mode.meaning(key, self._phase, meaning(key, self._phase, self._pause, self._sheet, self._auto))

    def _may_change(self, seat: int) -> bool:
        position = self.game.position
        is_time = self._phase == Phase.PAUSED and self._mode.players_may_change
        return is_time and seat in position.seats and not position.winners

    def _hear_answer(self, sound: Heard) -> None:
        assert sound.answer
        if self._phase == Phase.OPEN:
            if sound.answer == Answer.NO and self._showing.has_call_in(sound):
                return  # A call does not object to its own verdict.
            self._showing.forget(sound)
            if sound.answer != Answer.NO and not self._showing.verdict(sound.start, None):
                self._sheet.void()  # The verdict rested on the first half of this very word.
                self._sheet.last = None
                self._fire(Trigger.WITHDRAWN)
        self._act(sound.answer, sound.start)

    def _act(self, key: Command | Answer, began: float | None = None) -> None:
        """`began` is when a spoken answer began."""
        sheet, pause = self._sheet, Pause.VOICE if isinstance(key, Answer) else Pause.KEY
        objects = (self._now if began is None else began) < self._objections_until and sheet.can_dispute
        match self._meaning(key):
            case Action.START_CLOCK:
                self._fire(Trigger.SHOWN)
                self.pipeline.new_turn(self.game.player.id)
                self._start_clock(self._now)
            case Action.GO_ON:
                if self._pause == Pause.BACKGROUND:
                    self._listening.noise_accepted = True
                self._go_on()
            case Action.OVERRULE if sheet.last:
                if not sheet.in_doubt and self._phase != Phase.DISPUTED:
                    self._tell(messages.Overruled(sheet.last.turn))
                self._rule(right=sheet.last.verdict.ruling != Ruling.RIGHT)
            case Action.OVERRULE_EARLIER if sheet.last:
                self._tell(messages.Overruled(sheet.last.turn - 1))
                self._open_verdict()
                sheet.overrule_earlier()
                self._settle()
            case Action.RULE_RIGHT:
                self._rule(right=True)
            case Action.RULE_FAULT:
                self._rule(right=False)
            case Action.PLAY_AGAIN:
                sheet.play_again()
                self._cue(Trigger.TAKEN_BACK)
            case Action.BE_GENTLE:
                sheet.play_again()
                sheet.game = sheet.game.with_gentle_referee()
                self._cue(Trigger.TAKEN_BACK)
            case Action.UNDO if self._phase == Phase.PAUSED and sheet.someone_just_left:
                sheet.undo()
            case Action.UNDO:
                sheet.undo()
                self._cue(Trigger.TAKEN_BACK)
            case Action.DISPUTE:
                self._dispute(pause, lapses=self._auto or key == Answer.NO)
            case Action.DISPUTE_OR_PAUSE if objects:
                self._dispute(pause, lapses=self._auto)
            case Action.REPEAT:
                self._tell(messages.Repeated())
                if self._phase == Phase.LISTENING:
                    self._used = self._showing.used(self._now)
                    self._ask_again(Trigger.REPEAT)
            case Action.PAUSE_OR_GO_ON if self._pause and self._pause.asked_for:
                self._go_on()
            case Action.PAUSE | Action.PAUSE_OR_GO_ON | Action.DISPUTE_OR_PAUSE:
                self._pause_for(pause)
            case Action.ASK_TO_FINISH:
                self._pause_for(Pause.KEY)
                self._fire(Trigger.FINISH_ASKED, tempo.question(self._now) if self._auto else None)
                self._tell(messages.FinishAsked())
            case Action.FINISH:
                sheet.void()
                if not self.game.position.winners:
                    sheet.finish()
                self._go_on()
            case Action.DEFER:
                self._deferred = key
            case Action.PASS_ON:
                self._answers += (Answer(key),)

    def _dispute(self, pause: Pause, lapses: bool) -> None:
        """A card that has been turned since the verdict is paused first, and so comes again."""
        assert self._sheet.last
        if self._phase in (Phase.TURNING, Phase.LISTENING, Phase.ASKING):
            self._pause_for(pause)
        self._objections_until = -math.inf
        self._fire(Trigger.OBJECTION, tempo.question(self._now) if lapses else None)
        self._tell(messages.Disputed(self._sheet.last))

    # From one card to the next

    def _keep_time(self, wait: Wait, referee_speaks: bool) -> None:
        if self._phase == Phase.COUNTDOWN:
            self._count_down(wait)
        elif self._phase == Phase.CUE and self._listening.too_noisy and not referee_speaks:
            self._pause_for(Pause.BACKGROUND)
        elif not wait.is_over(self._now, referee_speaks, self.pipeline.busy):
            return
        elif self._phase in (Phase.CUE, Phase.ASKING):
            if self._phase == Phase.ASKING or not self.holds_the_card:
                self._announce_card()
        elif self._phase == Phase.WAITING:
            self._explain()
        else:
            self._go_on(brisk=self._phase == Phase.EXPLAINING)

    def _count_down(self, wait: Wait) -> None:
        number = tempo.COUNTDOWN_FROM - int((self._now - wait.began) / tempo.COUNT_SECONDS)
        if number <= 0:
            self._go_on()
        elif number != self._countdown:
            self._countdown = number
            self._tell(messages.Counted(number))

    def _go_on(self, brisk: bool = False) -> None:
        """To the next card, or to the end of a game that is won."""
        if self.game.position.winners:
            self._fire(Trigger.END)
            self._tell(self._mode.ending(self.game, self._auto))
        else:
            self._cue(Trigger.GO_ON, brisk)

    def _cue(self, trigger: Trigger, brisk: bool = False) -> None:
        cue = self._mode.cue(self._sheet, brisk)
        if self.game.position.winners and not self._mode.last_page_waits:  # The mode has finished the game.
            self._go_on()
            return
        if self.game.position.winners:
            self._fire(Trigger.WON, tempo.winning(self._now) if self._auto else None)
        else:
            brisk = isinstance(cue, messages.Cued) and cue.brisk
            has_been_patient = brisk and self._phase == Phase.EXPLAINING
            self._fire(trigger, tempo.cue(self._now, brisk, patient=not has_been_patient))
        self._tell(cue)

    def _ask_again(self, trigger: Trigger) -> None:
        """The card stays up, so the new clock starts as soon as the referee is silent."""
        self._listening.referee_spoke_at = None
        self._sheet.void()
        self._fire(trigger, Wait(self._now, self._now))

    def _announce_card(self) -> None:
        self._asked_again = self._phase == Phase.ASKING
        self._showings += 1
        self._objections_until = min(self._objections_until, self._now + tempo.LATE_OBJECTION_SECONDS)
        self._fire(Trigger.CARD)
        self._sheet.announce_card(self._asked_again)
        if self._asked_again:
            self._start_clock(answer_may_begin(self.pipeline))
        else:
            self._listening.referee_spoke_at = None

    def _start_clock(self, at: float) -> None:
        self._listening.begin_turn()
        game, seen = self.game, self._seen
        used = self._used if seen and (seen.hands, seen.log) == (game.hands, game.log) else None
        self._showing = self._mode.showing(game, at, self._showings, used)
        self._seen, self._used = game, 0

    # The verdict

    def _judge(self) -> None:
        showing, heard_until = self._showing, self.pipeline.heard_until
        if isinstance(showing, CockroachShowing):
            if verdict := showing.verdict_at(self._now):
                self._tell(messages.ComputerCalled(showing.call))
                self._announce(verdict)
                self._settle()
            return
        verdict = showing.verdict(heard_until, self._listening.referee_spoke_at)
        if verdict and not self._listening.may_have_missed_the_call:
            verdict = self._listening.excusing(verdict, self.game)
        if reason := self._reason_to_pause(verdict):
            if reason == Pause.SILENCE:
                self._sheet.take_back(self._sheet.silent_turns)
            self._pause_for(reason)
        elif verdict:
            self._announce(verdict)
            if showing.settled(heard_until):
                self._settle()
        elif self._phase == Phase.OPEN:
            self._sheet.last = None
            self._fire(Trigger.WITHDRAWN)

    def _announce(self, verdict: Verdict) -> None:
        last = self._sheet.last
        if self._phase == Phase.OPEN and last and replace(last.verdict, right=verdict.right) == verdict:
            self._sheet.last = replace(last, verdict=verdict)  # Only what goes into the log can have changed.
        else:
            self._open_verdict()
            self._sheet.announce(verdict, self._showing.sounds)

    def _open_verdict(self) -> None:
        self._fire(Trigger.VERDICT)
        self._judged_at, self._objections_until = self._now, math.inf

    def _rule(self, right: bool) -> None:
        """The table's ruling. A win that it has upheld cannot be disputed again."""
        upholds_a_win = right and bool(self.game.position.winners)
        self._open_verdict()
        self._sheet.rule(right)
        self._settle()
        if upholds_a_win:
            self._go_on()

    def _settle(self) -> None:
        sheet = self._sheet
        undecided = self._mode.settle(sheet, self._showing, self._auto)
        assert sheet.last
        judged, ruling = sheet.last, sheet.last.verdict.ruling
        if undecided:
            self._fire(Trigger.UNSURE_TWICE)
        elif ruling == Ruling.UNSURE or (ruling == Ruling.FAULT and not self._mode.faults_count):
            self._ask_again(Trigger.UNSURE)
        elif ruling == Ruling.FAULT:
            self._fire(Trigger.FAULT, tempo.room_to_object(self._now, self._judged_at))
            if judged.by_table or not sheet.can_dispute or self.can_be_interrupted:
                self._explain()
        elif self.game.position.winners:
            self._fire(Trigger.WON, tempo.winning(self._now))
        else:
            self._cue(Trigger.RIGHT, judged.brisk)

    def _settle_if_right(self) -> None:
        """No more of this turn will be heard. Only a right call can be settled without the rest."""
        last = self._sheet.last
        if self._phase == Phase.OPEN and last and last.verdict.ruling == Ruling.RIGHT:
            self._settle()

    def _explain(self) -> None:
        assert self._sheet.last
        brisk = self.can_be_interrupted and not self._sheet.last.game.calm
        self._fire(Trigger.EXPLAIN, tempo.explanation(self._now, self._judged_at, self.game.calm, brisk))
        self._tell(messages.Explained(self._sheet.last))

    # Pauses

    def _reason_to_pause(self, verdict: Verdict | None) -> Pause | None:
        """Where no call has been heard, it may be for a reason that is not the player's fault."""
        if verdict and (verdict.ruling == Ruling.RIGHT or verdict.heard not in (None, NoCall.OTHER)):
            return None
        hesitation = verdict is not None and verdict.reason == Reason.HESITATION
        if self._listening.muted or (hesitation and self._listening.may_have_missed_the_call):
            return Pause.MUTED
        if self._listening.too_noisy and (verdict or not self.pipeline.busy):
            return Pause.BACKGROUND
        if hesitation and self._sheet.silent_turns + 1 >= MOST_SILENT:
            return Pause.SILENCE
        return None

    def _pause_for(self, reason: Pause) -> None:
        if reason != self._pause:
            if reason.asked_for and self._phase == Phase.LISTENING:
                self._used = self._showing.used(self._now)
            self._sheet.void()
            self._fire(
                Trigger.PAUSE, tempo.unattended_pause(self._now) if self._auto and reason == Pause.VOICE else None
            )
            self._pause, self._objections_until = reason, -math.inf
            self._tell(messages.Paused(reason))

    def _microphone_failed(self, reason: Pause) -> None:
        """The turn is void, unless it was already right. A phase that waits for a key has no turn to void."""
        self.pipeline.close()
        self._settle_if_right()
        if self._phase == Phase.WINNING:
            self._go_on()
        elif self._phase not in (Phase.DECIDING, Phase.DISPUTED, Phase.PAUSED, Phase.CONFIRMING, Phase.OVER):
            self._pause_for(reason)
