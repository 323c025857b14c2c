"""A game's best moments, which are played back when it has ended. They are kept in memory, and stored nowhere."""

from dataclasses import dataclass, field

from kakerlak.audio.sound import Sound, at_level
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.game.game import Reason
from kakerlak.game.players import Player
from kakerlak.hearing.heard import Heard
from kakerlak.referee.messages import Judged, News, Settled, TakenBack

# A call is played back at about the level of the referee's voice. Guessed.
PLAYBACK_DBFS = -20

# A word for a noise, or a noise for a word, is funnier than a fault that costs up to this many cards more. Guessed.
MIX_UP_CARDS = 10


def for_playback(sound: Sound) -> Sound:
    return at_level(sound, PLAYBACK_DBFS).clip(-1, 1)


@dataclass(frozen=True)
class Moment:
    """One call, as it sounded."""

    player: Player
    merit: float
    sound: Sound = field(compare=False, repr=False)


@dataclass(frozen=True)
class Finale:
    """What the referee has to tell of a game, besides who won it."""

    records: tuple[str, ...] = ()  # a sentence for each that was broken
    slurp: Moment | None = None
    fault: Moment | None = None
    quip: str = ""


class Moments:
    """Follows one game. A turn that is overruled or taken back is no moment."""

    def __init__(self) -> None:
        self._slurps: dict[int, Moment] = {}  # by turn
        self._faults: dict[int, Moment] = {}

    @property
    def slurp(self) -> Moment | None:
        """The longest."""
        return max(self._slurps.values(), key=lambda each: each.merit, default=None)

    @property
    def fault(self) -> Moment | None:
        """A grown-up's goes before a young child's. Only a wrong call can be funny, and a stammer never is."""
        return max(self._faults.values(), key=lambda each: (not each.player.young, each.merit), default=None)

    def follow(self, item: News) -> None:
        match item:
            case Settled(judged):
                self._forget_from(judged.turn)
                self._consider(judged)
            case TakenBack(game):
                self._forget_from(game.position.turn)

    def _forget_from(self, turn: int) -> None:
        self._slurps, self._faults = (
            {number: each for number, each in kept.items() if number < turn} for kept in (self._slurps, self._faults)
        )

    def _consider(self, judged: Judged) -> None:
        game, verdict = judged.game, judged.verdict
        heard = next((each for each in judged.sounds if _is_plainly(verdict.heard, each)), None)
        if not heard or heard.sound is None:
            return
        if verdict.right and verdict.heard == Call.SLURP:
            self._slurps[judged.turn] = Moment(game.player, heard.end - heard.start, heard.sound)
        elif verdict.reason == Reason.WRONG:
            is_mix_up = (verdict.heard in VEGETABLES) != (game.expected.calls[0] in VEGETABLES)
            merit = len(game.position.at_stake) + MIX_UP_CARDS * is_mix_up
            self._faults[judged.turn] = Moment(game.player, merit, heard.sound)


def _is_plainly(call: object, heard: Heard) -> bool:
    """So that neither talk nor a false start is played back."""
    return isinstance(call, Call) and heard.heard == call and heard.sure and not heard.finished
