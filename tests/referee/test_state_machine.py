"""Any keys, sounds and device faults, in any order."""

import collections
import copy
import re
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from kakerlak.game.cards import DECK, Answer, Call, NoCall
from kakerlak.game.game import Game
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Variant
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.phrases import Phrases
from kakerlak.recordings.report import as_json
from kakerlak.referee.messages import Command, Leave, Pause, Phase, SetHelp
from kakerlak.referee.turn.states import COMMANDS, TRANSITIONS
from kakerlak.ui import controls
from kakerlak.ui.terminal.view import scene_view
from tests.support.table import ROOM, ZEROS, ScriptedGame

PHRASES = Phrases(Vocabulary.of(language("da")))
PLAYERS = (Player("Ida", 6, Help.for_age(6)), Player("Bo"), Player("Kakerlak", computer=True))
KEYS = sorted(set(controls.KEYS.values()))


class Reader:
    """Rebuilds the table from the JSON events alone, as docs/commands.md says that a program can."""

    def __init__(self):
        self.left, self.piles, self.open_pile = None, [[], []], 0
        self._card, self._before, self._counted = None, {}, []

    def read(self, event):
        if event["event"] in ("card", "left", "won") and self.left:
            gone = event["player"] if event["event"] == "left" else None
            assert event["left"] == {name: count for name, count in self.left.items() if name != gone}
        if event["event"] == "card":
            self._card = event
            self._before[event["turn"]] = copy.deepcopy((self.piles, self.open_pile))
        elif event["event"] == "verdict":
            self._judge(event)
        elif event["event"] == "taken-back":
            withdrawn = [turn for turn in self._counted if turn >= event["turn"]]
            assert len(withdrawn) == event["turns"]
            if withdrawn:
                self._go_back_to(event["turn"])
            self._card = None
        self.left = dict(event.get("left", self.left or {}))

    def _go_back_to(self, turn):
        self.piles, self.open_pile = copy.deepcopy(self._before[turn])
        self._counted = [each for each in self._counted if each < turn]

    def _judge(self, event):
        card, player = self._card["card"], event["player"]
        assert (event["turn"], player) == (self._card["turn"], self._card["player"])
        self._go_back_to(event["turn"])
        self.left = dict(self._card["left"])
        if event["verdict"] == "right":
            self.piles[self.open_pile].append(card)
            self.open_pile ^= card.startswith("namnam")
        elif event["verdict"] == "fault":
            self.piles, self.open_pile = [[], []], 0
        if event["verdict"] != "unsure":
            self.left[player] += event.get("taken", 0) - 1
            self._counted.append(event["turn"])


class AnyEvening(RuleBasedStateMachine):
    table = None

    @initialize(seed=st.integers(0, 99), seats=st.integers(2, 3), cards=st.integers(1, 4), auto=st.booleans())
    def deal(self, seed, seats, cards, auto):
        self.table, self.reader = ScriptedGame(Game.deal(PLAYERS[:seats], Variant(), seed, cards), auto), Reader()
        self.table.followers.append(self._read)
        self.table.show_card()

    def _read(self, item, at):
        if event := as_json(item, at):
            self.reader.read(event)

    @rule(key=st.sampled_from(KEYS))
    def press(self, key):
        before = self.table.scene
        self.table.press(key)
        assert key in before.commands or self.table.scene == before

    @rule(order=st.sampled_from([*Pause.__members__.values(), Leave(0), Leave(2), SetHelp(1, Help(most_taken=2))]))
    def order(self, order):
        if order not in (Pause.SILENCE, Pause.BACKGROUND, Pause.VOICE):
            self.table.press(order)

    @rule(
        what=st.sampled_from([None, None, None, *Call, *NoCall, *Answer, Answer.STOP]),
        sure=st.booleans(),
        after=st.sampled_from([0.2, 0.4, 1.1]),
    )
    def sound(self, what, sure, after):
        table = self.table
        if table.phase in (Phase.CUE, Phase.ASKING) and not table.pipeline.too_noisy:
            table.wait(0.7)
        table.press(Command.SHOWN)
        table.sound(what or ("svamp" if table.game.position.winners else table.game.expected.calls[-1]), sure=sure)
        table.wait(after)

    @rule(seconds=st.sampled_from([0.1, 1, 3.5, 7]), dead=st.booleans())
    def wait(self, seconds, dead):
        self.table.press(Command.SHOWN)
        self.table.wait(seconds, ZEROS if dead else ROOM)

    @rule(speaks=st.booleans(), noisy=st.booleans())
    def disturb(self, speaks, noisy):
        self.table.referee_speaks(0.5 if speaks else 0)
        self.table.pipeline.too_noisy = noisy

    @invariant()
    def no_card_is_lost(self):
        position = self.table.game.position
        in_play = collections.Counter(card for cards in (*position.hands, *position.piles) for card in cards)
        assert in_play.total() + position.aside == len(DECK)
        assert in_play <= collections.Counter(DECK)

    @invariant()
    def the_events_give_the_table(self):
        """While a turn is on, a verdict in the events may yet be replaced."""
        if self.table.phase not in (Phase.LISTENING, Phase.OPEN):
            game, position = self.table.game, self.table.game.position
            assert self.reader.left == {game.players[seat].name: len(position.hands[seat]) for seat in position.seats}
            assert (self.reader.piles, self.reader.open_pile) == (list(map(list, position.piles)), position.open_pile)

    @invariant()
    def the_scene_can_be_shown(self):
        assert scene_view(PHRASES, self.table.scene, 0, "", 0)

    def teardown(self):
        """No state is a dead end: with right calls, and Space where the game waits for a key, it comes to its end."""
        if table := self.table:
            table.pipeline.too_noisy = False
            for _ in range(300):
                asks = table.phase in (Phase.DECIDING, Phase.DISPUTED, Phase.CONFIRMING)
                if asks or table.scene.pause in (Pause.KEY, Pause.VOICE):
                    table.press(Command.GO_ON)
                table.press(Command.SHOWN)
                if table.phase == Phase.OVER:
                    return
                if not table.pipeline.busy and (table.phase == Phase.LISTENING or table.scene.pause == Pause.SILENCE):
                    table.wait(0.3)
                    table.sound("svamp" if table.game.position.winners else table.game.expected.calls[0])
                table.wait(0.5)
            raise AssertionError(f"stuck in {table.phase}")


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(settings.default, stateful_step_count=30)


def test_the_tables_have_a_row_for_every_phase():
    assert set(TRANSITIONS) == set(COMMANDS) == set(Phase)


def test_the_drawing_in_the_manual_has_each_phase_and_only_ways_that_the_table_has():
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
    ways = {(Phase[start], Phase[end]) for start, end in re.findall(r"([A-Z]+) --> ([A-Z]+)", page)}
    assert ways <= {(start, end) for start, row in TRANSITIONS.items() for end in row.values()}
    assert {phase for way in ways for phase in way} == set(Phase)
