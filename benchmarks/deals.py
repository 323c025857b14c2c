"""How long the usual deal lasts, and how often a child wins with and without help. Simulated; no sound."""

import argparse
import random
import statistics

from kakerlak.game.game import Fault, Game, Reason, Right
from kakerlak.game.players import USUAL_CARDS, Help, Player
from kakerlak.game.rules import Variant

TURN_SECONDS, FAULT_SECONDS = 3, 8


def played(players: tuple[Player, ...], faults: list[float], seed: int, cards: int | None = None) -> Game:
    rng = random.Random(seed)
    game = Game.deal(players, Variant(), seed, cards)
    while not game.position.winners:
        slips = rng.random() < faults[game.position.seat]
        game = game.then(game.fault(Reason.WRONG) if slips else Right(rng.choice(game.expected.calls)))
    return game


def median_minutes(count: int, games: int, cards: int | None = None) -> float:
    players = tuple(Player(str(seat)) for seat in range(count))
    logs = (played(players, [0.1] * count, seed, cards).log for seed in range(games))
    return (
        statistics.median(sum(FAULT_SECONDS if isinstance(e, Fault) else TURN_SECONDS for e in log) for log in logs)
        / 60
    )


def child_wins(count: int, help: Help, faults: float, games: int) -> float:
    """Against players who make 5 to 10% faults."""
    players = (Player("child", 6, help), *(Player(str(seat)) for seat in range(1, count)))
    rng = random.Random(0)
    rates = ([faults, *(rng.uniform(0.05, 0.1) for _ in players[1:])] for _ in range(games))
    return statistics.mean(played(players, each, seed).position.winners == (0,) for seed, each in enumerate(rates))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    games = parser.parse_args().games
    print("players  cards  minutes  even share  no help, 20%  age 6, 20%  age 8, 15%  age 10, 10%")
    for count, cards in USUAL_CARDS.items():
        cases = ((None, 0.2), (6, 0.2), (8, 0.15), (10, 0.1))
        wins = "".join(f"{child_wins(count, Help.for_age(age), faults, games):12.0%}" for age, faults in cases)
        print(f"{count:7}{cards:7}{median_minutes(count, games):9.1f}{1 / count:12.0%}  {wins}")


if __name__ == "__main__":
    main()
