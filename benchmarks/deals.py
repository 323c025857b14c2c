"""Simulates how long the usual deal lasts, and how often a child wins with and without help, or a table a recipe."""

import argparse
import math
import random
import statistics

from kakerlak.game.game import Fault, Game, Reason, Right
from kakerlak.game.players import USUAL_CARDS, Help, Player
from kakerlak.game.recipes import RECIPES, Pot, Recipe, dealt_for
from kakerlak.game.rules import Pace, Variant

# At a table, a right call and a fault take about so long, and a usual player makes a fault in this share of her turns.
TURN_SECONDS, FAULT_SECONDS, USUAL_FAULT_RATE = 3, 8, 0.1
# A child's opponents each make faults at a rate in this range.
OPPONENT_FAULT_RATES = (0.05, 0.1)
# Each column's child has the help for this age, or none, and makes faults at this rate.
CHILDREN = ((None, 0.2), (6, 0.2), (8, 0.15), (10, 0.1))
# Each variant makes everyone's faults so many times as frequent. Guessed.
HARDER = {"strict": 1.1, "shrinking": 1.15, "names_alternate": 1.2}


def played(players: tuple[Player, ...], fault_rates: list[float], seed: int) -> Game:
    rng, game = random.Random(seed), Game.deal(players, Variant(), seed)
    while not game.position.winners:
        is_fault = rng.random() < fault_rates[game.position.seat]
        game = game.then(game.fault(Reason.WRONG) if is_fault else Right(rng.choice(game.expected.calls)))
    return game


def median_minutes(count: int, games: int) -> float:
    players = tuple(Player(str(seat)) for seat in range(count))
    logs = (played(players, [USUAL_FAULT_RATE] * count, seed).log for seed in range(games))
    seconds = (sum(FAULT_SECONDS if isinstance(event, Fault) else TURN_SECONDS for event in log) for log in logs)
    return statistics.median(seconds) / 60


def child_wins(count: int, help: Help, fault_rate: float, games: int) -> float:
    """Give the share of the games that the child wins alone, at a table of `count` players."""
    players, rng = (Player("child", 6, help), *(Player(str(seat)) for seat in range(1, count))), random.Random(0)
    rates = ([fault_rate, *(rng.uniform(*OPPONENT_FAULT_RATES) for _ in players[1:])] for _ in range(games))
    return statistics.mean(played(players, each, seed).position.winners == (0,) for seed, each in enumerate(rates))


def table_wins(count: int, recipe: Recipe, games: int) -> float:
    """Give the share of the times that a six-year-old and her `count - 1` elders fill the pot."""
    players = (Player("child", 6), *(Player(str(seat)) for seat in range(1, count)))
    rng, wins = random.Random(0), 0
    harder = math.prod(factor for name, factor in HARDER.items() if getattr(recipe.variant, name))
    for seed in range(games):
        rates = [dict(CHILDREN)[6], *(rng.uniform(*OPPONENT_FAULT_RATES) for _ in players[1:])]
        game = dealt_for(recipe, players, Pace.QUICK, seed)
        while not ((pot := Pot.of(recipe, game)).full or pot.eaten):
            is_fault = rng.random() < harder * rates[game.position.seat]
            game = game.then(game.fault(Reason.WRONG) if is_fault else Right(game.expected.calls[0]))
        wins += pot.full
    return wins / games


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    games = parser.parse_args().games
    print("players  cards  minutes  even share  no help, 20%  age 6, 20%  age 8, 15%  age 10, 10%")
    for count, cards in USUAL_CARDS.items():
        wins = "".join(f"{child_wins(count, Help.for_age(age), rate, games):12.0%}" for age, rate in CHILDREN)
        print(f"{count:7}{cards:7}{median_minutes(count, games):9.1f}{1 / count:12.0%}  {wins}")
    print("players  won together, by recipe")
    for count in USUAL_CARDS:
        print(f"{count:7}", *(f"{table_wins(count, recipe, games):6.0%}" for recipe in RECIPES))
