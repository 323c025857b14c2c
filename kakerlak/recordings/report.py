"""The referee's news as the JSON that docs/commands.md describes."""

import json
from typing import Any

from kakerlak.game.game import Game
from kakerlak.game.rules import Ruling
from kakerlak.referee import messages as news


def print_json(fields: dict[str, Any]) -> None:
    print(json.dumps(fields, ensure_ascii=False), flush=True)


def _left(game: Game) -> dict[str, int]:
    return {game.players[seat].name: len(game.position.hands[seat]) for seat in game.position.seats}


def as_json(item: news.News, at: float) -> dict[str, Any] | None:
    def event(name: str, **fields: object) -> dict[str, Any]:
        return {"event": name, "at": round(at, 2), **fields}

    match item:
        case news.CardTurned(game) | news.Reopened(game):
            return event(
                "card",
                turn=game.position.turn,
                player=game.player.name,
                card=game.position.card,
                expected=game.expected.calls,
                why=game.expected.why,
                left=_left(game),
            )
        case news.Judged(game, verdict, by_table):
            return event(
                "verdict",
                turn=game.position.turn,
                player=game.player.name,
                verdict=verdict.ruling,
                heard=verdict.heard,
                reason=verdict.reason,
                doubt=verdict.doubt,
                by_table=by_table,
                **({"taken": item.taken} if verdict.ruling == Ruling.FAULT else {}),
            )
        case news.Disputed(judged):
            return event("disputed", turn=judged.turn)
        case news.Overruled(turn):
            return event("disputed", turn=turn)
        case news.TakenBack(game, turns):
            return event("taken-back", turn=game.position.turn, turns=turns, left=_left(game))
        case news.PlayerLeft(game, seat):
            return event("left", player=game.players[seat].name, left=_left(game))
        case news.Paused(reason):
            return event("paused", reason="microphone" if reason.microphone else reason, cause=reason)
        case news.Won(game):
            winners = [game.players[seat].name for seat in game.position.winners]
            return event("won", player=winners[0], players=winners, left=_left(game))
        case news.LessonEnded(progress) if progress.level:
            name, stars = progress.pupil.name, progress.stars
            return event("practised", player=name, level=progress.level, passed=stars > 0, stars=stars)
        case news.Cooked(_game, pot):
            return event("cooked", recipe=pot.recipe.number, won=pot.full)
    return None


def report(item: news.News, at: float) -> None:
    if fields := as_json(item, at):
        print_json(fields)


def print_as_text(event: dict[str, Any]) -> None:
    shown = (event.get(name) for name in ("event", "player", "card", "heard", "verdict", "reason"))
    outcome = (f"{name}={event[name]}" for name in ("level", "passed", "recipe", "won") if name in event)
    print(f"{event['at']:7.2f} s ", *filter(None, shown), *outcome, flush=True)


def report_as_text(item: news.News, at: float) -> None:
    if fields := as_json(item, at):
        print_as_text(fields)
