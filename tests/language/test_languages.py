import ast
import functools
import string
from pathlib import Path

import polib
import pytest

import kakerlak
from kakerlak.game.cards import VEGETABLES, Call, Name
from kakerlak.game.game import Game, Reason, Right
from kakerlak.game.players import Player
from kakerlak.game.rules import Ruling, Variant
from kakerlak.language.languages import FOLDER, codes, language
from kakerlak.language.phones import PHONES
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.judge.judge import Judge, Verdict
from kakerlak.referee.messages import Judged
from tests.support.heard import heard
from tests.support.table import game_of

TAKE_A_TEMPLATE = ("_", "self._phrases", "Message", "KakerlakError", "super().__init__")


@functools.cache
def first_arguments():
    """Babel's extractor will not do: it passes over a sentence that is nested in another's values."""
    trees = (ast.parse(path.read_text("utf-8")) for path in Path(kakerlak.__file__).parent.rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call.args[0] for call in calls if call.args and ast.unparse(call.func) in TAKE_A_TEMPLATE]


def texts_in_the_source():
    return {text.value for text in first_arguments() if isinstance(text, ast.Constant)}


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text)} - {None}


@pytest.mark.parametrize("code", sorted(set(codes()) - {"en"}))
def test_all_text_is_translated(code):
    entries = [entry for path in (FOLDER / code).glob("*.po") for entry in polib.pofile(path)]
    assert {entry.msgid for entry in entries} == texts_in_the_source()
    assert [entry.msgid for entry in entries if not entry.msgstr or fields(entry.msgid) != fields(entry.msgstr)] == []


def test_no_message_is_filled_in_before_it_can_be_translated():
    assert [ast.unparse(text) for text in first_arguments() if isinstance(text, ast.JoinedStr)] == []


def test_the_danish_has_the_rulebooks_word_for_a_slurp():
    entries = [entry for path in (FOLDER / "da").glob("*.po") for entry in polib.pofile(path)]
    assert [entry.msgstr for entry in entries if "slubr" in entry.msgstr.lower()] == []


@pytest.mark.parametrize("code", codes())
def test_every_vegetable_has_both_names_in_the_models_phones(code):
    words = language(code).words
    assert {(call, name) for call in VEGETABLES for name in (Name.PLAIN, Name.SECOND)} <= {
        (w.call, w.name) for w in words
    }
    assert set("".join(each for word in words for each in word.pronunciations)) <= set(PHONES + "[]()")


@pytest.mark.parametrize(
    ("hands", "calls", "wrong", "sentence"),
    [
        (
            ("svamp chili", "svamp"),
            "svamp chili",
            "chili",
            "Chili er lige blevet sagt. Så skulle du lyve.",
        ),
        (("svamp", "svamp"), "", "porre", "Kig igen, det var en svamp!"),
        (
            ("namnam-chili svamp", "chili"),
            "slurp",
            "chili",
            "Jeg spiser chilierne, og der er lige slurpet. Så skulle du sige mmm.",
        ),
        (("namnam-chili svamp", "chili"), "slurp", "slurp", "Sidst blev der slurpet. Så skulle du sige mmm."),
        (
            ("namnam-chili svamp", "svamp"),
            "slurp svamp",
            "chili",
            "Du må ikke sige chili. Den er min!",
        ),
    ],
)
def test_a_fault_is_explained(hands, calls, wrong, sentence):
    game = game_of(*(f"{hand} porre" for hand in hands))
    for call in calls.split():
        game = game.then(Right(Call(call)))
    judged = Judged(game, Verdict(Ruling.FAULT, Call(wrong), Reason.WRONG))
    assert Phrases(Vocabulary.of(language("da"))).verdict(judged) == sentence


@pytest.mark.parametrize("code", codes())
def test_every_verdict_has_words(code):
    phrases = Phrases(Vocabulary.of(language(code), insatiable=True))
    game = Game.deal((Player("{Ida}"), Player("%s")), Variant(strict=True, insatiable=True), 3, 64)
    while not game.position.winners:
        for sound in (*Call, "filler", "stammer", "other"):
            (judge := Judge(game, 0)).hear(heard(sound))
            assert phrases.verdict(Judged(game, judge.verdict(9)))[-1] in ".!"
        game = game.then(Right(game.expected.calls[-1]))
