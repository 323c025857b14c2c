"""One game, turn by turn."""

import collections
import random
from collections.abc import Iterable

from kakerlak.audio.sound import Sound, is_dead
from kakerlak.game import names
from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.game.game import Event, Fault, Finished, Game, Left, Reason, Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.segmenter import SECONDS
from kakerlak.referee import messages as say
from kakerlak.referee.judge import Judge, Verdict
from kakerlak.referee.messages import Command, Judged, Leave, News, Order, Pause, Phase, Scene, SetHelp

CUE_SECONDS = 0.6  # also lets the click of a key die away
PATIENCE_SECONDS = 1.5  # that the next card waits for the table to be quiet
AUTO_WAIT_SECONDS = 1.2
DEAD_SECONDS, LONG_DEAD_SECONDS = 0.3, 6.0
MOST_UNSURE, MOST_SILENT, MOST_UNDONE = 2, 3, 2
OFTEN_ASKED = 3
COMPUTER_FAULTS, COMPUTER_SECONDS = 0.12, (0.9, 1.9)


class Referee:
    def __init__(self, game: Game, pipeline: Pipeline, auto: bool = False) -> None:
        """Under `auto` it never waits for a key."""
        self.game, self.pipeline, self.auto = game, pipeline, auto
        self._phase, self._since = Phase.CUE, pipeline.now
        self._news: list[News] = [say.Cued(game)]
        self._judge = Judge(game, pipeline.now)
        self._judged: Judged | None = None
        self._pause: Pause | None = None
        self._dead_seconds, self._was_dead = 0.0, False
        self._showings = self._unsure = self._silent = self._undone = 0
        self._asked: collections.Counter[int] = collections.Counter()

    @property
    def scene(self) -> Scene:
        seconds = self.game.player.help.seconds if self._phase == Phase.LISTENING else None
        left = max(0, self._judge.shown_at + seconds - self.pipeline.now) if seconds else None
        return Scene(self.game, self._phase, self._judged, left, self._pause, self._showings)

    def feed(self, block: Sound, own_voice: bool = False) -> list[News]:
        """`own_voice` is set while the referee has something to say, and until its echo is gone."""
        heard = self.pipeline.skip() if own_voice else self.pipeline.feed(block)
        self._dead_seconds = self._dead_seconds + SECONDS if is_dead(block) else 0
        waited = self.pipeline.now - self._since
        match self._phase:
            case Phase.LISTENING if self.game.player.computer:
                self._play_for_the_computer(waited)
            case Phase.LISTENING:
                self._listen(heard, own_voice)
            case _ if own_voice:
                self._since = max(self._since, self.pipeline.now - CUE_SECONDS)
            case Phase.CUE if waited >= CUE_SECONDS + PATIENCE_SECONDS * self.pipeline.busy:
                self._turn_card()
            case Phase.WAITING if self.auto and waited >= AUTO_WAIT_SECONDS:
                self._cue()
            case Phase.PAUSED if self._may_go_on(block):
                self._cue()
        return self._tell()

    def obey(self, order: Order) -> list[News]:
        if order == Command.SHOWN:
            if self._phase == Phase.TURNING:
                self._start_clock()
        elif self._phase != Phase.OVER:
            self._obey(order)
        return self._tell()

    def _tell(self) -> list[News]:
        news, self._news = self._news, []
        return news

    def _enter(self, phase: Phase, *news: News) -> None:
        self._phase, self._since, self._pause = phase, self.pipeline.now, None
        self._news += news

    def _cue(self) -> None:
        if self.game.position.winners:
            self._enter(Phase.OVER, say.Won(self.game))
        else:
            self._enter(Phase.CUE, say.Cued(self.game))

    def _turn_card(self) -> None:
        self._judged = None
        self._showings += 1
        self._enter(Phase.TURNING, say.CardTurned(self.game))

    def _start_clock(self) -> None:
        self.pipeline.new_turn(names.key(self.game.player.name))
        self._judge, self._was_dead = Judge(self.game, self.pipeline.now), False
        self._enter(Phase.LISTENING)

    def _listen(self, sounds: Iterable[Heard], own_voice: bool) -> None:
        timed = self.game.player.help.seconds is not None
        for sound in sounds:
            self._judge.hear(sound)
        self._was_dead |= self._dead_seconds >= DEAD_SECONDS
        verdict = self._judge.verdict(self.pipeline.heard_until)
        uncalled = verdict is None or verdict.heard in (None, NoCall.OTHER)
        if uncalled and (self._dead_seconds >= LONG_DEAD_SECONDS or (verdict and not verdict.heard and self._was_dead)):
            self._stop(Pause.MUTED)
        elif uncalled and own_voice and timed:  # the player could not have been heard
            self._cue()
        elif verdict:
            if not self._judged or self._judged.verdict != verdict:
                self._announce(verdict)
            if self._judge.settled(self.pipeline.heard_until) or own_voice:
                self._settle()

    def _play_for_the_computer(self, waited: float) -> None:
        rng = random.Random(f"{self.game.seed}/{self._showings}")
        if waited >= rng.uniform(*COMPUTER_SECONDS):
            wrong = [call for call in VEGETABLES if call not in self.game.accepted]
            call: Call = rng.choice(wrong if wrong and rng.random() < COMPUTER_FAULTS else self.game.expected.calls)
            self._news.append(say.ComputerCalled(call))
            if call in self.game.accepted:
                self._announce(Verdict(Ruling.RIGHT, call, right=Right(call, name=None, seconds=round(waited, 2))))
            else:
                self._announce(Verdict(Ruling.FAULT, call, Reason.WRONG))
            self._settle()

    def _announce(self, verdict: Verdict, by_table: bool = False) -> None:
        self._judged = Judged(self.game, verdict, by_table, self._judge.sounds)
        self._news.append(self._judged)

    def _settle(self) -> None:
        assert self._judged
        verdict = self._judged.verdict
        if verdict.ruling == Ruling.UNSURE:
            self._ask_again(self._judged)
        elif verdict.reason == Reason.HESITATION and self._silent + 1 >= MOST_SILENT:
            self._take_back(len(self.game.last_turns(self._silent)))
            self._stop(Pause.SILENCE)
        else:
            silent = self._silent + 1 if verdict.reason == Reason.HESITATION else 0
            self._news.append(say.Settled(self._judged))
            self._log(verdict.right or self.game.fault(verdict.reason or Reason.WRONG, verdict.heard))
            self._silent = silent
            self._undone *= self._judged.by_table

    def _log(self, event: Event) -> None:
        self.game, self._unsure, self._silent = self.game.then(event), 0, 0
        if isinstance(event, Fault):
            self._enter(Phase.WAITING)
        else:
            self._cue()

    def _ask_again(self, judged: Judged) -> None:
        self._unsure += 1
        self._silent = 0
        self._asked[self.game.position.seat] += 1
        if self._asked[self.game.position.seat] == OFTEN_ASKED:
            self._news.append(say.OftenAsked(self.game.player.name))
        if self._unsure < MOST_UNSURE:
            self._enter(Phase.CUE, say.Settled(judged))
        elif self.auto:
            self._rule(right=True, heard=judged.verdict.heard)
        else:
            self._enter(Phase.DECIDING, say.Settled(judged, table_decides=True))

    def _rule(self, right: bool, heard: Call | NoCall | None) -> None:
        """The table's own verdict on the card that is up."""
        if right:
            self._announce(Verdict(Ruling.RIGHT, heard, right=self.game.benefit_of_doubt(heard)), by_table=True)
        else:
            self._announce(Verdict(Ruling.FAULT, heard, Reason.WRONG), by_table=True)
        self._settle()

    def _take_back(self, turns: int) -> None:
        self.game, self._judged = self.game.undone(turns), None
        self._unsure = self._silent = 0
        self._news.append(say.TakenBack(self.game, turns))

    def _stop(self, reason: Pause) -> None:
        news = [] if reason == self._pause else [say.Paused(reason)]
        self._judged = None
        self._enter(Phase.PAUSED, *news)
        self._pause = reason

    def _may_go_on(self, block: Sound) -> bool:
        """A microphone is back when it gives anything but zeros. A silent table has to make itself heard."""
        if self._pause == Pause.SILENCE:
            return self.auto and self.pipeline.busy
        if self._pause == Pause.LOST and self._dead_seconds >= LONG_DEAD_SECONDS / 3:
            self._stop(Pause.MUTED)
        return self._pause != Pause.KEY and not self._dead_seconds

    def _obey(self, order: Order) -> None:
        open_verdict = self._judged.verdict if self._judged and self._phase == Phase.LISTENING else None
        if isinstance(order, Pause):
            self._on_microphone_fault(order, open_verdict)
            return
        if open_verdict and order != Command.GO_ON:
            self._settle()
        if self._phase == Phase.OVER:
            return
        in_doubt = self._judged.verdict if self._judged and self._judged.verdict.ruling == Ruling.UNSURE else None
        match order:
            case Command.GO_ON if self._phase in (Phase.WAITING, Phase.PAUSED, Phase.DECIDING):
                self._cue()
            case Command.PAUSE:
                self._cue() if self._pause == Pause.KEY else self._stop(Pause.KEY)
            case Command.WAS_RIGHT | Command.WAS_FAULT | Command.OVERRULE if in_doubt:
                self._rule(order != Command.WAS_FAULT, in_doubt.heard)
            case Command.SOMEONE_ELSE if in_doubt:
                self._take_back(0)
                self._cue()
            case Command.SOMEONE_ELSE | Command.UNDO if self._undone < MOST_UNDONE and self.game.last_turns(1):
                self._undone += 1
                self._take_back(1)
                self._cue()
            case Command.OVERRULE | Command.OVERRULE_EARLIER:
                self._overrule(1 if order == Command.OVERRULE else 2)
            case Command.REPEAT:
                self._news.append(say.Repeated())
            case Command.FINISH:
                self._log(Finished())
            case SetHelp(seat, help) if self._phase == Phase.PAUSED:
                self.game = self.game.with_help(seat, help)
            case Leave(seat) if self._phase == Phase.PAUSED and seat in self.game.position.seats:
                self.game, self._unsure, self._silent = self.game.then(Left(seat)), 0, 0
                if self.game.position.winners:
                    self._cue()

    def _on_microphone_fault(self, reason: Pause, open_verdict: Verdict | None) -> None:
        """The turn is void, unless it was already right. Where the game waits for a key, there is none to void."""
        self.pipeline.close()
        if open_verdict and open_verdict.ruling == Ruling.RIGHT:
            self._settle()
        if self._phase in (Phase.CUE, Phase.TURNING, Phase.LISTENING) or (self._phase == Phase.WAITING and self.auto):
            self._stop(reason)

    def _overrule(self, back: int) -> None:
        """Turn a verdict around. A later turn that built on it is played again."""
        turns = self.game.last_turns(back)
        if len(turns) == back:
            turn = turns[-1]
            self.game = self.game.undone(back)
            self._rule(isinstance(turn, Fault), turn.heard if isinstance(turn, Fault) else turn.call)
