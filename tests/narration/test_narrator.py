"""What the referee says and when, with a voice that takes as long as a real one."""

from types import SimpleNamespace

import pytest

from kakerlak.app.live_guide import LiveGuide
from kakerlak.audio import chimes
from kakerlak.audio.sound import RATE, dbfs, trimmed
from kakerlak.audio.voices import espeak_voice
from kakerlak.game.cards import Answer, Call
from kakerlak.game.game import Right
from kakerlak.game.ladder import Rule
from kakerlak.game.players import Help, Player
from kakerlak.game.recipes import RECIPES
from kakerlak.game.rules import Pace, Variant
from kakerlak.language.languages import codes, language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.narrator import Narrator
from kakerlak.narration.phrases import Phrases
from kakerlak.narration.spoken import spoken_parts
from kakerlak.referee.lessons.school import Practice, School
from kakerlak.referee.messages import CardTurned, Command, Interrupted, Interruption, Judged, Pause, Phase
from kakerlak.referee.together import Together
from simulation import sounds
from tests.support.heard import heard
from tests.support.table import ScriptedGame, game_of

HANDS = ("svamp chili svamp chili", "porre gulerod porre gulerod")
PHRASES = Phrases(Vocabulary.of(language("da")))
LETTER_SECONDS = 0.07
ECHO_SECONDS = 0.27


class Voice:
    """Stands in for `Speech`. The table's referee is deaf for as long as it speaks."""

    def __init__(self, table):
        self._table, self._prepared = table, set()
        self.said, self.effects, self.phases = [], [], set()

    @property
    def texts(self):
        return [what for what in self.said if isinstance(what, str)]

    def prepare(self, texts, _language):
        self._prepared.update(texts)

    def knows(self, text, _language):
        return text in self._prepared

    def effect(self, sound):
        self.effects.append(sound)

    def say(self, what, _language):
        table = self._table
        self.said.append(what)
        self.phases.add(table.phase)
        echo = 0 if table.speaks_until > table.pipeline.now else ECHO_SECONDS
        table.referee_speaks(echo + (len(what) * LETTER_SECONDS if isinstance(what, str) else len(what) / RATE))

    def hush(self):
        self._table.speaks_until = 0


def narrated(game, delay=0.15, **options):
    table = ScriptedGame(game, **options)
    voice = Voice(table)
    table.followers.append(Narrator(voice, SimpleNamespace(delay=delay), PHRASES, table.game))
    return table, voice


def test_at_the_quick_pace_right_calls_and_re_asks_never_make_it_deaf():
    table, voice = narrated(game_of(*HANDS))
    table.show_card()
    voice.said.clear()
    table.turn()
    table.turn("svamp", sure=False)
    table.turn()
    table.show_card()
    assert (voice.said, len(voice.effects)) == ([], 4)


def test_at_the_quick_pace_a_fault_is_counted_aloud_within_three_seconds_and_explained_on_request():
    table, voice = narrated(game_of(*HANDS))
    for call in (None, None, "porre"):
        table.turn(call)
    table.show_card()
    assert (voice.texts, table.time_of(CardTurned) - table.time_of(Judged) <= 3) == (["3 kort!"], True)
    table.press(Command.REPEAT)
    assert voice.texts[-1] == "Hov, det var jo en chili!"


def test_at_the_calm_pace_it_says_names_and_explains_what_the_screen_shows_but_never_during_a_turn():
    table, voice = narrated(game_of(*HANDS, variant=Variant(pace=Pace.CALM)))
    table.turn()
    table.turn("svamp")
    line = PHRASES.line(table.scene)
    table.turn("mmm", sure=False)
    table.turn()
    assert voice.texts[:4] == ["Ida", "Bo", line, "2 kort!"]
    assert not voice.phases & {Phase.TURNING, Phase.LISTENING, Phase.OPEN}


def test_a_late_speaker_plays_nothing_that_would_come_back_during_a_turn():
    table, voice = narrated(game_of(*HANDS), delay=0.6)
    table.turn()
    table.turn()
    assert (voice.effects, table.left) == ([], [3, 3])


def test_it_announces_a_last_card_asks_its_questions_and_names_the_winner():
    table, voice = narrated(game_of("svamp", "porre"))
    table.show_card()
    table.press(Pause.LOST)
    table.turn()
    table.wait(0.5)
    table.say(Answer.NO)
    table.press(Command.WAS_RIGHT)
    last_card = "Kun ét kort tilbage, Ida!"
    dispute = ["Jeg hørte ingenting.", "Sagde Ida det rigtige?", "Så var det rigtigt!"]
    won = [PHRASES.won(table.game), PHRASES.rematch(table.game)]
    assert voice.texts == [last_card, PHRASES.pause(Pause.LOST), last_card, *dispute, *won]


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize("call", ["porre", None])
@pytest.mark.parametrize("delay", [0.2, 0.6, 1.0, 1.5])
def test_after_a_fault_it_leaves_room_for_a_stop(pace, call, delay):
    table, _voice = narrated(game_of(*HANDS, variant=Variant(pace=pace)))
    table.call(call) if call else table.silent_turn()
    table.say(Answer.STOP, after=table.time_of(Judged) + delay - table.pipeline.now)
    table.wait(1)
    assert table.phase == Phase.DISPUTED


def test_it_is_silent_after_the_winning_call():
    table, voice = narrated(game_of("svamp", "porre"))
    table.show_card()
    voice.said.clear()
    table.turn()
    assert (table.phase, voice.said) == (Phase.WINNING, [])


def test_a_dispute_plays_the_call_back_and_asks_by_name_and_the_repeat_key_does_so_again():
    call = sounds.said("porre") / 10
    table, voice = narrated(game_of(*HANDS))
    table.turn("porre", sound=call)
    for key in (Command.DISPUTE, Command.REPEAT):
        voice.said.clear()
        table.press(key)
        listen, played, question = voice.said
        assert (listen, question) == ("Hør lige her!", "Sagde Ida det rigtige?")
        assert (len(played), dbfs(played)) == (len(call), pytest.approx(-20, abs=0.5))


def test_a_child_gets_the_whole_reason_and_a_short_one_the_next_time():
    players = (Player("Ida", 6, Help.for_age(6)), Player("Bo"))
    table, voice = narrated(game_of("svamp svamp svamp", "porre", players=players))
    table.turn("porre")
    table.turn("chili")
    short = PHRASES.line(table.scene)
    table.show_card()
    assert ("en svamp" in voice.texts[1], short in voice.texts, len(short) < len(voice.texts[1])) == (True, True, True)


def test_at_the_quick_pace_a_referee_that_can_be_interrupted_counts_at_once_and_goes_on_in_two_seconds():
    table, voice = narrated(game_of(*HANDS))
    table.referee.can_be_interrupted = True
    table.turn("porre")
    assert voice.texts == ["Ét kort!"]
    table.show_card()
    assert table.time_of(CardTurned) - table.time_of(Judged) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("delay", [1.4, 1.8, 2.2, 2.8])
def test_a_stop_that_comes_after_that_count_still_disputes_the_fault(delay):
    table, _voice = narrated(game_of(*HANDS))
    table.referee.can_be_interrupted = True
    table.turn("porre")
    table.say(Answer.STOP, after=table.time_of(Judged) + delay - table.pipeline.now)
    table.wait(1)
    assert table.phase == Phase.DISPUTED


@pytest.mark.parametrize("pace", Pace)
def test_a_no_to_a_fault_that_is_still_open_disputes_it_though_the_referee_would_speak_at_once(pace):
    table, _voice = narrated(game_of(*HANDS, variant=Variant(pace=pace)))
    table.referee.can_be_interrupted = True
    table.call("porre")
    table.report(heard("other", table.pipeline.now - 0.05, seconds=0.05, answer=Answer.NO))
    table.wait(1)
    assert table.phase == Phase.DISPUTED


@pytest.mark.parametrize("pace", Pace)
@pytest.mark.parametrize(
    ("answer", "phase"), [(Answer.STOP, Phase.DISPUTED), (Answer.PAUSE, Phase.PAUSED), (Answer.GO_ON, Phase.CUE)]
)
def test_a_referee_that_can_be_interrupted_explains_at_once_and_is_cut_short(answer, phase, pace):
    table, voice = narrated(game_of(*HANDS, variant=Variant(pace=pace)))
    table.referee.can_be_interrupted = True
    table.turn("porre")
    assert table.phase == Phase.EXPLAINING
    table.wait(0.6)
    voice.say = lambda *_: None
    for _report in range(2):
        table.press(Interruption(answer, 0.5, 0.1))
    assert (table.phase, table.speaks_until, len(table.of(Interrupted))) == (phase, 0, 1)


def test_the_cockroach_slurps_and_hums_its_calls():
    players = tuple(Player(name, computer=True) for name in "AB")
    table, voice = narrated(game_of("namnam-svamp chili", "svamp chili", players=players))
    table.silent_turn()
    table.silent_turn()
    noises = [what for what in voice.said if what is chimes.SLURP or what is chimes.HUM]
    assert list(map(id, noises)) == [id(chimes.SLURP), id(chimes.HUM)]


def test_mmm_is_hummed_and_never_spelt():
    first, hum, last = spoken_parts("Sidst blev der sagt mmm, så du skulle slurpe.")
    assert (first, hum is chimes.HUM, last) == ("Sidst blev der sagt", True, "så du skulle slurpe.")


def test_a_guide_hums_its_request_for_mmm_too(hearing):
    said = []
    speech = SimpleNamespace(audible=True, prepare=lambda *_: None, say=lambda what, _: said.append(what))
    guide = LiveGuide(SimpleNamespace(speech=speech), None, hearing, [Call.MMM], finish=pytest.fail)
    guide.feed(sounds.noise(0.02), referee_speaks=False)
    assert (len(said), said[0], said[1] is chimes.HUM) == (2, "Sig", True)


def test_the_school_demonstrates_both_noises_before_their_cards_turn():
    school = School([Player("Ida")])
    table, voice = narrated(school.first_game, mode=school)
    while not table.scene.school.over:
        table.turn()
    assert {id(chimes.SLURP), id(chimes.HUM)} <= set(map(id, voice.said))
    assert voice.phases == {Phase.CUE, Phase.WINNING}


def test_a_level_names_a_call_only_after_a_miss():
    level = Practice(Player("Ida"), Rule.TRUTH, 0)
    table, voice = narrated(level.first_game, mode=level)
    table.turn()
    assert not any(call in text for text in voice.texts for call in Call)
    table.turn("slurp")
    assert voice.texts[-1].endswith(f"Sig {table.game.position.card}!")


def test_a_recipe_is_introduced_and_each_fault_is_counted_in_the_cockroachs_steps():
    mode = Together([Player("Far")], RECIPES[0], Pace.QUICK, 0)
    table, voice = narrated(mode.first_game, mode=mode)
    for _ in range(4):
        table.turn(next(call for call in Call if call not in table.game.accepted))
    table.wait_for(Phase.OVER)
    assert voice.texts[0].startswith("Gulerodssuppe! Få 20 rigtige")
    assert voice.texts[1:6] == [*["3 skridt frem!"] * 4, "Mums! Jeg spiste hele suppen!"]


def in_the_real_voice(code, game, mode=None):
    phrases, voice = Phrases(Vocabulary.of(language(code))), language(code).voice
    table = ScriptedGame(game, mode=mode)

    def say(what, _language):
        sound = trimmed(espeak_voice(what, voice), 45) if isinstance(what, str) else what
        table.referee_speaks(len(sound) / RATE + (0 if table.speaks_until > table.pipeline.now else ECHO_SECONDS))

    speech = SimpleNamespace(say=say, prepare=lambda *_: None, effect=lambda _: None, knows=lambda *_: True)
    table.followers.append(Narrator(speech, SimpleNamespace(delay=0.15), phrases, table.game))
    return table


@pytest.mark.parametrize("code", codes())
@pytest.mark.parametrize("level", [None, Rule.TWO_PILES])
def test_a_lesson_takes_about_a_minute_in_the_referees_real_voice(code, level):
    """A pupil thinks for a second. The first lesson is timed for six, with its ending."""
    pupils = [Player(f"Frederikke {number}") for number in range(6)]
    lesson = Practice(pupils[0], level, 0) if level else School(pupils)
    table = in_the_real_voice(code, lesson.first_game, lesson)
    while not table.scene.school.over:
        table.show_card()
        table.say(table.scene.school.call, after=1)
    assert 30 < table.speaks_until < 75


@pytest.mark.parametrize("code", codes())
def test_any_fault_of_a_six_year_old_holds_the_table_for_six_seconds_at_most(code):
    """Each wrong call and a silence are tried under each rule, with the vegetable whose name is the longest."""
    players, held = (Player("Ida", 6, Help.for_age(6)), Player("Bo", 6, Help.for_age(6))), []
    for cards, calls in (
        ("gulerod", ""),
        ("gulerod gulerod", "gulerod"),
        ("svamp svamp gulerod", "svamp gulerod"),
        ("namnam-gulerod gulerod", "slurp"),
        ("namnam-gulerod namnam-chili", "slurp"),
        ("namnam-gulerod gulerod gulerod", "slurp mmm"),
        ("namnam-gulerod chili chili", "slurp chili"),
    ):
        game = game_of(*(" ".join(cards.split()[seat::2]) + " porre porre" for seat in (0, 1)), players=players)
        for call in calls.split():
            game = game.then(Right(Call(call)))
        for call in (None, *{Call.GULEROD, Call.SLURP, Call.MMM} - game.accepted):
            table = in_the_real_voice(code, game)
            table.referee.can_be_interrupted = True
            table.turn(call) if call else table.silent_turn()
            table.show_card()
            held.append((round(table.time_of(CardTurned) - table.time_of(Judged), 2), cards, call))
    assert max(seconds for seconds, *_ in held) <= 6


def test_the_same_fault_gets_several_lines():
    table, lines = ScriptedGame(game_of("svamp", "porre")), set()
    for _ in range(3):
        table.turn("porre")
        lines.add(PHRASES.line(table.scene))
    assert len(lines) == 3
