"""One game, turn by turn. The referee does what the tables in `states.py` say, at the times in `tempo.py`."""

from collections.abc import Sequence

from kakerlak.audio.sound import BLOCK, RATE, Sound, is_dead
from kakerlak.game import names
from kakerlak.game.cards import Answer, Call, NoCall
from kakerlak.game.game import Game, Reason
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.referee import messages, tempo
from kakerlak.referee.judge import Verdict
from kakerlak.referee.messages import Command, Leave, News, Order, Pause, Phase, Scene, SetHelp
from kakerlak.referee.scoresheet import MOST_SILENT, Scoresheet
from kakerlak.referee.showing import CockroachShowing, Showing
from kakerlak.referee.states import ANSWERS, COMMANDS, TRANSITIONS, Action, Trigger
from kakerlak.referee.tempo import Wait

# After so many unsures on one card, the table decides.
MOST_UNSURE = 2

# A microphone that gave only zeros for this many seconds of a turn may have missed the call.
DEAD_SECONDS = 0.3

# After this many seconds of zeros it is muted. A noise gate lets a call through well before.
MUTED_SECONDS = 6.0

# A lost microphone that comes back with this many seconds of zeros is muted.
BACK_BUT_MUTED_SECONDS = 2.0

# A call that began up to this many seconds before a re-ask counts as its answer, since the card was up all along.
EARLY_ANSWER_SECONDS = 0.6


class Referee:
    """A referee takes blocks of sound and orders, and gives news. Under `auto` it never waits for a key."""

    scoresheet = Scoresheet

    def __init__(self, game: Game, pipeline: Pipeline, auto: bool = False) -> None:
        self.pipeline, self.auto = pipeline, auto
        self._news: list[News] = []
        self._sheet = self.scoresheet(game, self._news.append)
        self._phase = Phase.COUNTDOWN
        self._wait: Wait | None = Wait(self._now, self._now + tempo.COUNTDOWN_FROM * tempo.COUNT_SECONDS)
        self._count: int | None = None
        self._showing = Showing(game, self._now)
        self._showings = 0
        self._asked_again = False
        self._judged_at = 0.0
        self._deferred: Command | None = None
        self._pause: Pause | None = None
        self._rematch: bool | None = None
        self._own_voice_at: float | None = None  # when it last sounded, if that was while this card was up
        self._dead_seconds = 0.0
        self._was_dead = False  # in this showing
        self._noise_accepted = False  # the table has chosen to play on in it
        self._narrow_band_told = False
        self._expects_answers = False
        self._answered_at: float | None = None  # the start of the last sound that was taken as an answer

    @property
    def game(self) -> Game:
        return self._sheet.game

    @property
    def scene(self) -> Scene:
        phase, now, last = self._phase, self._now, self._sheet.last
        listening = phase == Phase.LISTENING
        no_verdict_up = phase in (Phase.TURNING, Phase.LISTENING, Phase.PAUSED, Phase.CONFIRMING)
        time_to_object = self._wait if phase in (Phase.WAITING, Phase.WINNING) else None
        return Scene(
            game=self.game,
            phase=phase,
            judged=None if no_verdict_up else last,
            seconds_left=self._showing.seconds_left(now) if listening else None,
            pause=self._pause if phase == Phase.PAUSED else None,
            showings=self._showings,
            last=last,
            countdown=self._count if phase == Phase.COUNTDOWN else None,
            hint_due=listening and self._showing.hint_due(now),
            wait_left=time_to_object.share_left(now) if time_to_object else None,
            asked_again=self._asked_again,
            commands=frozenset(key for key in COMMANDS[phase] if self._action(key)),
            rematch=self._rematch,
        )

    def feed(self, block: Sound, own_voice: bool = False) -> list[News]:
        """`own_voice` is set while the referee has something to say, and until its echo is gone."""
        sounds = self.pipeline.skip() if own_voice else self.pipeline.feed(block)
        self._watch_microphone(block, own_voice)
        if self._phase in (Phase.LISTENING, Phase.OPEN):
            self._listen(sounds)
        elif answer := self._answer_in(sounds):
            self._act(answer)
        elif self._phase == Phase.PAUSED:
            if not own_voice:
                self._watch_pause(sounds)
        elif self._wait:
            self._keep_time(self._wait, own_voice)
        return self._collect()

    def obey(self, order: Order) -> list[News]:
        match order:
            case Command.END_OF_SOUND:
                self._end_of_sound()
            case Command():
                self._act(order)
            case Pause.KEY:
                if self._phase not in (Phase.OVER, Phase.CONFIRMING) and self.scene.pause != Pause.KEY:
                    self._act(Command.PAUSE)
            case Pause():
                self._microphone_failed(order)
            case SetHelp(seat, help) if self._may_change(seat):
                self._sheet.game = self.game.with_help(seat, help)
            case Leave(seat) if self._may_change(seat):
                self._sheet.leave(seat)
        return self._collect()

    @property
    def _now(self) -> float:
        return self.pipeline.now

    def _collect(self) -> list[News]:
        if self._deferred and self._phase != Phase.OPEN:
            key, self._deferred = self._deferred, None
            self._act(key)
        if self._answers_wanted() != self._expects_answers:
            self._expects_answers = not self._expects_answers
            self.pipeline.expect_answers(self._expects_answers)
        news = self._news.copy()
        self._news.clear()
        return news

    def _fire(self, trigger: Trigger, wait: Wait | None = None) -> None:
        """The only way to change phase. With a `wait`, the new phase ends by itself."""
        self._phase, self._wait = TRANSITIONS[self._phase][trigger], wait

    def _waiting(self, seconds: float, after_voice: float = 0) -> Wait:
        return Wait(self._now, self._now + seconds, after_voice, tempo.PATIENCE_SECONDS)

    # Keys and answers

    def _answers_wanted(self) -> bool:
        if self.auto and (self._phase == Phase.OVER or (self._phase, self._pause) == (Phase.PAUSED, Pause.SILENCE)):
            return False
        return self._phase in ANSWERS

    def _answer_in(self, sounds: Sequence[Heard]) -> Answer | None:
        """One sound is reported several times, and must not answer the question that it has itself led to."""
        for sound in sounds:
            if self._expects_answers and sound.answer and sound.sure and sound.start != self._answered_at:
                self._answered_at = sound.start
                return sound.answer
        return None

    def _action(self, key: Command | Answer) -> Action | None:
        """What the key would do now: nothing, if the screen shows no verdict that it can act on."""
        action = ANSWERS[self._phase].get(key) if isinstance(key, Answer) else COMMANDS[self._phase].get(key)
        sheet, last = self._sheet, self._sheet.last
        asked = sheet.in_doubt or self._phase == Phase.DISPUTED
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
                possible = asked
            case Action.RULE_FAULT:
                possible = asked or (last is not None and last.by_default and sheet.last_card_is_judged)
            case Action.DISPUTE:
                possible = last is not None and not last.game.player.computer
            case _:
                possible = True
        return action if possible else None

    def _act(self, key: Command | Answer) -> None:
        sheet = self._sheet
        match self._action(key):
            case Action.START_CLOCK:
                self._fire(Trigger.SHOWN)
                self.pipeline.new_turn(names.key(self.game.player.name))
                self._start_clock(self._now)
            case Action.GO_ON:
                self._go_on_at_the_tables_wish()
            case Action.OVERRULE if sheet.last:
                self._rule(right=sheet.last.verdict.ruling != Ruling.RIGHT)
            case Action.OVERRULE_EARLIER:
                sheet.overrule_earlier()
                self._settle_ruling()
            case Action.RULE_RIGHT:
                self._rule(right=True)
            case Action.RULE_FAULT:
                self._rule(right=False)
            case Action.PLAY_AGAIN:
                sheet.play_again()
                self._cue(Trigger.TAKEN_BACK)
            case Action.UNDO:
                self._undo()
            case Action.DISPUTE if sheet.last:
                self._fire(Trigger.OBJECTION, self._waiting(tempo.QUESTION_SECONDS))
                self._news.append(messages.Disputed(sheet.last))
            case Action.REPEAT:
                self._news.append(messages.Repeated())
                if self._phase == Phase.LISTENING:
                    sheet.void()
                    self._ask_again(Trigger.REPEAT)
            case Action.PAUSE_OR_GO_ON if self._pause == Pause.KEY:
                self._go_on()
            case Action.PAUSE | Action.PAUSE_OR_GO_ON:
                self._pause_for(Pause.KEY)
            case Action.ASK_TO_FINISH:
                self._pause_for(Pause.KEY)
                self._fire(Trigger.FINISH_ASKED, self._waiting(tempo.QUESTION_SECONDS) if self.auto else None)
                self._news.append(messages.FinishAsked())
            case Action.FINISH:
                self._finish()
            case Action.DEFER:
                self._deferred = Command(key)
            case Action.REMATCH:
                self._rematch = True
            case Action.NO_REMATCH:
                self._rematch = False

    def _may_change(self, seat: int) -> bool:
        position = self.game.position
        return self._phase == Phase.PAUSED and seat in position.seats and not position.winners

    def _rule(self, right: bool, by_default: bool = False) -> None:
        """The table's ruling. One that agrees with a disputed verdict only lets play go on."""
        last = self._sheet.last
        if last and last.verdict.ruling == (Ruling.RIGHT if right else Ruling.FAULT):
            self._go_on()
        else:
            self._sheet.rule(right, by_default)
            self._settle_ruling()

    def _settle_ruling(self) -> None:
        self._fire(Trigger.VERDICT)
        self._judged_at = self._now
        self._settle(None)

    def _undo(self) -> None:
        returns_to_her_seat = self._phase == Phase.PAUSED and self._sheet.someone_just_left
        self._sheet.undo()
        if not returns_to_her_seat:
            self._cue(Trigger.TAKEN_BACK)

    # From one card to the next

    def _keep_time(self, wait: Wait, own_voice: bool) -> None:
        if self._phase == Phase.COUNTDOWN:
            self._count_down(wait)
        elif own_voice:
            wait.note_own_voice(self._now)
        elif self._phase == Phase.CUE and self._too_noisy:
            self._pause_for(Pause.BACKGROUND)
        elif wait.is_over(self._now, self.pipeline.busy):
            self._time_is_up()

    def _count_down(self, wait: Wait) -> None:
        number = tempo.COUNTDOWN_FROM - int((self._now - wait.began) / tempo.COUNT_SECONDS)
        if number <= 0:
            self._go_on()
        elif number != self._count:
            self._count = number
            self._news.append(messages.Counted(number))

    def _time_is_up(self) -> None:
        if self._phase in (Phase.CUE, Phase.ASKING):
            self._announce_card()
        elif self._phase == Phase.WAITING and not self.game.calm:
            self._go_on(brisk=True)
        else:
            self._go_on()

    def _go_on_at_the_tables_wish(self) -> None:
        if (self._phase, self._pause) == (Phase.PAUSED, Pause.BACKGROUND):
            self._noise_accepted = True
        self._go_on()

    def _go_on(self, brisk: bool = False) -> None:
        if self.game.position.winners:
            self._fire(Trigger.END)
            self._news.append(messages.Won(self.game))
        else:
            self._cue(Trigger.GO_ON, brisk)

    def _cue(self, trigger: Trigger, brisk: bool = False) -> None:
        wait = self._waiting(tempo.BRISK_CUE_SECONDS if brisk else tempo.CUE_SECONDS)
        if brisk and self._phase == Phase.WAITING:  # which has been patient already
            wait.patience = 0
        self._fire(trigger, wait)
        self._news.append(messages.Cued(self.game, brisk))

    def _ask_again(self, trigger: Trigger) -> None:
        """The card stays up, so the new clock starts as soon as the referee is silent."""
        self._own_voice_at = None
        self._fire(trigger, Wait(self._now, self._now))

    def _announce_card(self) -> None:
        self._asked_again = self._phase == Phase.ASKING
        self._showings += 1
        self._fire(Trigger.CARD)
        self._sheet.announce_card(self._asked_again)
        if not self._asked_again:
            self._own_voice_at = None
        elif self.pipeline.busy:
            self._start_clock(max(self.pipeline.heard_until, self._now - EARLY_ANSWER_SECONDS))
        else:
            self._start_clock(self._now)

    def _start_clock(self, at: float) -> None:
        game, self._was_dead = self.game, False
        self._showing = CockroachShowing(game, at, self._showings) if game.player.computer else Showing(game, at)

    def _finish(self) -> None:
        self._sheet.void()
        if not self.game.position.winners:
            self._sheet.finish()
        self._go_on()

    def _end_of_sound(self) -> None:
        self._close_open_verdict()
        if self._phase != Phase.OVER and self.game.position.winners:
            self._go_on()

    # The verdict

    def _listen(self, sounds: Sequence[Heard]) -> None:
        showing, heard_until = self._showing, self.pipeline.heard_until
        if isinstance(showing, CockroachShowing):
            if verdict := showing.verdict_at(self._now):
                self._news.append(messages.ComputerCalled(showing.call))
                self._announce(verdict)
                self._settle(())
            return
        for sound in sounds:
            showing.hear(sound)
        verdict = showing.verdict(heard_until, self._own_voice_at)
        if reason := self._reason_to_pause(verdict):
            if reason == Pause.SILENCE:
                self._sheet.take_back(self._sheet.silent_turns)
            self._pause_for(reason)
        elif verdict:
            self._announce(verdict)
            if showing.settled(heard_until):
                self._settle(showing.sounds)
        elif self._phase == Phase.OPEN:
            self._sheet.last = None
            self._fire(Trigger.WITHDRAWN)

    def _announce(self, verdict: Verdict) -> None:
        last = self._sheet.last
        if self._phase == Phase.OPEN and last and last.verdict == verdict:
            return
        self._fire(Trigger.VERDICT)
        self._judged_at = self._now
        self._sheet.announce(verdict, self._showing.sounds)

    def _settle(self, sounds: tuple[Heard, ...] | None) -> None:
        sheet = self._sheet
        assert sheet.last
        judged, ruling = sheet.last, sheet.last.verdict.ruling
        undecided = ruling == Ruling.UNSURE and sheet.unsures + 1 >= MOST_UNSURE
        if undecided and self.auto:
            self._rule(right=True, by_default=True)
            return
        sheet.settle(sounds, table_decides=undecided)
        if undecided:
            self._fire(Trigger.UNSURE_TWICE)
        elif ruling == Ruling.UNSURE:
            self._ask_again(Trigger.UNSURE)
        elif ruling == Ruling.FAULT:
            silence = tempo.CALM_OBJECTION_SECONDS if self.game.calm else tempo.QUICK_OBJECTION_SECONDS
            seconds = max(silence, self._judged_at + tempo.FAULT_SECONDS - self._now)
            self._fire(Trigger.FAULT, self._waiting(seconds, after_voice=silence))
        elif self.game.position.winners:
            self._fire(Trigger.WON, self._waiting(tempo.WINNING_SECONDS))
        else:
            by_key = judged.by_table and not judged.by_default
            self._cue(Trigger.RIGHT, brisk=not (by_key or self.game.calm or self.game.position.on_last_card))

    def _close_open_verdict(self) -> None:
        """No more of this turn will be heard. Only a right call can be settled without the rest."""
        last = self._sheet.last
        if self._phase == Phase.OPEN and last and last.verdict.ruling == Ruling.RIGHT:
            self._settle(self._showing.sounds)

    # Pauses

    @property
    def _too_noisy(self) -> bool:
        return self.pipeline.too_noisy and not self._noise_accepted

    def _watch_microphone(self, block: Sound, own_voice: bool) -> None:
        self._dead_seconds = self._dead_seconds + BLOCK / RATE if is_dead(block) else 0
        if self._dead_seconds >= DEAD_SECONDS:
            self._was_dead = True
        if own_voice:
            self._own_voice_at = self._now
        if not self.pipeline.too_noisy:
            self._noise_accepted = False
        if self.pipeline.narrow_band and not self._narrow_band_told:
            self._narrow_band_told = True
            self._news.append(messages.NarrowBand())

    def _reason_to_pause(self, verdict: Verdict | None) -> Pause | None:
        """Where no call has been heard, it may be for a reason that is not the player's fault."""
        if verdict and (verdict.ruling == Ruling.RIGHT or verdict.heard not in (None, NoCall.OTHER)):
            return None
        hesitation = verdict is not None and verdict.reason == Reason.HESITATION
        if self._dead_seconds >= MUTED_SECONDS or (hesitation and self._was_dead):
            return Pause.MUTED
        if self._too_noisy and (verdict or not self.pipeline.busy):
            return Pause.BACKGROUND
        if hesitation and self._sheet.silent_turns + 1 >= MOST_SILENT:
            return Pause.SILENCE
        return None

    def _pause_for(self, reason: Pause) -> None:
        self._sheet.void()
        if (self._phase, self._pause) not in ((Phase.PAUSED, reason), (Phase.CONFIRMING, reason)):
            self._news.append(messages.Paused(reason))
        self._pause = reason
        self._fire(Trigger.PAUSE)

    def _watch_pause(self, sounds: Sequence[Heard]) -> None:
        """A silent table has to make a call. A microphone is back when it gives anything but zeros."""
        if self._pause == Pause.LOST and self._dead_seconds >= BACK_BUT_MUTED_SECONDS:
            self._pause_for(Pause.MUTED)
        if self._pause == Pause.SILENCE:
            over = any(sound.sure and isinstance(sound.heard, Call) for sound in sounds)
        elif self._pause == Pause.BACKGROUND:
            over = not self.pipeline.too_noisy
        else:
            over = self._pause != Pause.KEY and self._dead_seconds == 0
        if over:
            self._go_on()

    def _microphone_failed(self, reason: Pause) -> None:
        """The turn is void, unless it was already right. A phase that waits for a key has no turn to void."""
        self.pipeline.close()
        self._close_open_verdict()
        if self._phase == Phase.WINNING:
            self._go_on()
        elif self._phase not in (Phase.DECIDING, Phase.DISPUTED, Phase.PAUSED, Phase.CONFIRMING, Phase.OVER):
            self._pause_for(reason)
