import collections
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakerlak import Call, Card, Table, Why
from kakerlak.game.cards import DECK, VEGETABLES
from kakerlak.game.causes import cause
from kakerlak.game.game import Finished, Game, Left, Reason, Right
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Variant
from kakerlak.game.scores import score
from tests.support.table import game_of


def reachable(strict):
    tables, waiting = {Table()}, [Table()]
    while waiting:
        table = waiting.pop()
        new = {table.after(card, call) for card in Card for call in table.expects(card, strict=strict).calls} - tables
        tables |= new
        waiting += new
    return tables


def test_play_reaches_157_tables():
    assert len(reachable(strict=False)) == 157


@pytest.mark.parametrize("strict", [False, True])
def test_every_card_has_a_right_call_on_every_table(strict):
    for table in reachable(strict):
        for card in Card:
            expected = table.expects(card, strict=strict)
            assert expected.calls
            assert not table.taboos & set(expected.calls)
            assert not (strict and table.just_said in expected.calls)
            assert (expected.why in (Why.NAMNAM, Why.TABOO)) == (expected.calls == (table.next_noise,))
            assert (expected.why == Why.TRUTH) == (card.vegetable in expected.calls)


def test_a_strict_lie_may_not_name_the_pile():
    table = Table(Card.SVAMP, just_said=Call.CHILI)
    assert table.expects(Card.CHILI).calls == (Call.SVAMP, Call.PORRE, Call.GULEROD)
    assert table.expects(Card.CHILI, strict=True).calls == (Call.PORRE, Call.GULEROD)


def test_the_deck():
    assert collections.Counter(DECK) == {card: 4 if card.namnam else 28 for card in Card}
    assert len(DECK) == 128


def seated(count):
    return tuple(Player(str(seat)) for seat in range(count))


@given(st.integers(2, 6), st.integers(), st.booleans(), st.sampled_from([None, 2, 5]))
def test_no_card_is_ever_lost(count, seed, strict, most_taken):
    players = (Player("child", 6, Help(0.8, most_taken)), *seated(count - 1))
    game, rng = Game.deal(players, Variant(strict), seed, 8), random.Random(seed)
    while not game.position.winners:
        draw, fault = rng.random(), game.fault(Reason.WRONG)
        leaving = Left(rng.choice(game.position.seats))
        game = game.then(leaving if draw < 0.01 else fault if draw < 0.1 else Right(rng.choice(game.expected.calls)))
        now = game.position
        in_play = collections.Counter(card for cards in (*now.hands, *now.piles) for card in cards)
        assert in_play.total() + now.aside == 128
        assert in_play <= collections.Counter(DECK)
        tops = [pile[-1] if pile else None for pile in now.piles]
        assert (now.table.open_top, now.table.closed_top) == (tops[now.open_pile], tops[1 - now.open_pile])
    assert game.undone(0).position == game.position


def test_a_seed_gives_the_same_deal():
    one, again, other = (Game.deal(seated(3), Variant(), seed, 42) for seed in (1, 1, 2))
    assert one == again != other
    assert one.position.aside == 2


def test_the_youngest_starts():
    assert Game.deal((Player("Far"), Player("Bo", 9), Player("Ida", 6)), Variant(), 0).player.name == "Ida"


def test_a_fault_takes_both_piles_under_the_hand_and_starts_a_round():
    game = game_of("namnam-svamp chili porre", "porre svamp").then(Right(Call.SLURP)).then(Right(Call.PORRE))
    now = game.then(game.fault(Reason.WRONG)).position
    assert (now.seat, now.table, now.piles, now.card) == (0, Table(), ((), ()), Card.PORRE)
    assert sorted(now.hands[0][1:]) == ["chili", "namnam-svamp", "porre"]


def test_the_last_card_wins_only_with_the_right_call():
    game = game_of("svamp", "porre")
    assert game.then(game.fault(Reason.FILLER)).position.winners == ()
    assert game.then(Right(Call.SVAMP)).position.winners == (0,)


def test_finishing_early_shares_a_tie():
    assert game_of("svamp", "porre porre", "chili").then(Finished()).position.winners == (0, 2)


def test_scores():
    game = game_of("svamp svamp svamp svamp svamp", "porre porre porre porre porre")
    for seconds in (1.0, 0.5, 2.0):
        game = game.then(Right(VEGETABLES[0], seconds=seconds)).then(Right(Call.PORRE, seconds=3))
    game = game.then(game.fault(Reason.WRONG)).then(Right(Call.SVAMP))
    assert tuple(vars(score(game, 0)).values()) == (0.5, 1.0, 3, 1)


@pytest.mark.parametrize("lie", [Call.PORRE, Call.CHILI, Call.GULEROD])
def test_a_faint_but_right_lie_is_logged_as_it_was_heard(lie):
    game = game_of("svamp chili", "svamp chili").then(Right(Call.SVAMP))
    assert game.then(game.benefit_of_doubt(lie)).position.table.just_said == lie


@pytest.mark.parametrize(("entries", "first"), [((("Ida", None), ("Far", 40)), 0), ((("Far", 40), ("Ida", None)), 1)])
def test_a_grown_up_who_tells_his_age_is_not_the_youngest(entries, first):
    assert Game.deal(tuple(Player(*entry) for entry in entries), Variant(), 0).first_seat == first


def test_a_shrinking_clock_shortens_with_the_piles_down_to_half_and_a_fault_restores_it():
    game, clocks = Game.deal(seated(2), Variant(shrinking=True), 1), []
    for _ in range(20):
        clocks.append(game.seconds)
        game = game.then(Right(game.expected.calls[0]))
    assert clocks == sorted(clocks, reverse=True)
    assert (clocks[0], clocks[5], clocks[-1]) == pytest.approx((3, 2.4, 1.5))
    assert game.then(game.fault(Reason.WRONG)).seconds == 3


@given(st.integers(), st.booleans())
def test_the_cause_of_a_wrong_lie_is_on_the_table(seed, strict):
    game, rng = Game.deal(seated(2), Variant(strict), seed, 20), random.Random(seed)
    while not game.position.winners:
        for said in set(VEGETABLES) - game.accepted:
            found = cause(game, said)
            assert {game.position.piles[pile][-1].vegetable for pile in found.piles} <= {found.vegetable}
            assert bool(found.piles) == (found.why in (Why.TABOO, Why.SAME_AS_PILE))
            assert not found.last_player or game.position.table.just_said == found.vegetable
        game = game.then(Right(rng.choice(game.expected.calls)))
