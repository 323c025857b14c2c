"""The rulebook's example and the corner cases that it does not reach, as `kakerlak check` judges them.

A round is a list of turns from an empty table. A turn is the card, the call made, and every call that is right.
"""

import pytest

from tests.support.cli import kakerlak

SVAMP, PORRE, CHILI, GULEROD, SLURP, MMM = "svamp", "porre", "chili", "gulerod", "slurp", "mmm"


def namnam(vegetable):
    return f"namnam-{vegetable}"


def truth(vegetable):
    return vegetable, vegetable, [vegetable]


def noise(card, call):
    return card, call, [call]


ROUNDS = {
    "the rulebook's example": [
        truth(SVAMP),
        (SVAMP, CHILI, [PORRE, CHILI, GULEROD]),
        (CHILI, PORRE, [SVAMP, PORRE, GULEROD]),
        noise(namnam(GULEROD), SLURP),
        noise(GULEROD, MMM),
        noise(namnam(SVAMP), SLURP),
        noise(GULEROD, MMM),
        (GULEROD, PORRE, [PORRE, CHILI]),
        (PORRE, CHILI, [CHILI, GULEROD]),
        (SVAMP, SVAMP, [SLURP]),
    ],
    "a namnam card after a slurp takes a hum": [
        noise(namnam(SVAMP), SLURP),
        (namnam(PORRE), SLURP, [MMM]),
    ],
    "words between two noises do not reset their order": [
        noise(namnam(SVAMP), SLURP),
        truth(PORRE),
        truth(CHILI),
        (SVAMP, SLURP, [MMM]),
    ],
    "two namnam cards both count until one is covered": [
        noise(namnam(SVAMP), SLURP),
        noise(namnam(PORRE), MMM),
        noise(SVAMP, SLURP),
        truth(CHILI),
        truth(SVAMP),
        (PORRE, PORRE, [MMM]),
    ],
    "a taboo vegetable is no lie": [
        noise(namnam(SVAMP), SLURP),
        truth(PORRE),
        (PORRE, SVAMP, [CHILI, GULEROD]),
    ],
    "a noise is no lie": [
        truth(CHILI),
        (CHILI, SLURP, [SVAMP, PORRE, GULEROD]),
    ],
    "a covered card and a word before a noise force no lie": [
        truth(PORRE),
        noise(namnam(SVAMP), SLURP),
        truth(PORRE),
        noise(SVAMP, MMM),
        (PORRE, CHILI, [PORRE]),
    ],
    "a lie that the last word forces may name the top card": [
        truth(SVAMP),
        (SVAMP, CHILI, [PORRE, CHILI, GULEROD]),
        (CHILI, SVAMP, [SVAMP, PORRE, GULEROD]),
        (SVAMP, SVAMP, [PORRE, CHILI, GULEROD]),
    ],
    "a fault clears the taboos and the order of the noises": [
        truth(SVAMP),
        noise(namnam(CHILI), SLURP),
        (CHILI, SLURP, [MMM]),
        truth(CHILI),
        (namnam(PORRE), MMM, [SLURP]),
    ],
}


def assert_judged_as_worked(turns, folder):
    (folder / "game.txt").write_text("".join(f"{card} {call}\n" for card, call, _ in turns))
    judged = kakerlak("check", folder / "game.txt", "--json").lines
    assert [(turn["right"], turn["expected"]) for turn in judged] == [(call in due, due) for _, call, due in turns]


@pytest.mark.parametrize("name", ROUNDS)
def test_a_worked_round(name, tmp_path):
    assert_judged_as_worked(ROUNDS[name], tmp_path)


def test_each_round_ends_in_a_fault_that_leaves_an_empty_table_for_the_next(tmp_path):
    assert_judged_as_worked([turn for turns in ROUNDS.values() for turn in turns], tmp_path)
