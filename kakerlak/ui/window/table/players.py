"""The players on the table: each one's tile, the one whose turn it is, and who is next."""

import math

from pygame import FRect, Vector2
from pygame.typing import Point

from kakerlak.game.cards import Call, Name, NoCall
from kakerlak.game.game import Game, Reason, Right
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Judged, Scene
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, RED, SHADOW, WHITE, YELLOW
from kakerlak.ui.window.table import layout
from kakerlak.ui.window.table.cards import draw_card
from kakerlak.ui.window.table.faces import Figure, Figures, Mood, draw_figure


def draw_glow(canvas: Canvas, rect: FRect) -> None:
    """Lights up what is drawn there next."""
    spread = 24 + 2 * round(2 * math.sin(canvas.now * 6))
    canvas.box(rect.inflate(spread, spread), YELLOW, 32)


def draw_tile(canvas: Canvas, game: Game, seat: int, figure: Figure, mood: Mood, cards: int, hop: float) -> None:
    tile = layout.seat_tile(game, seat)
    colour = figure.colour if seat == game.position.seat else None
    canvas.still(_tile_without_face, tuple(tile), game.players[seat].name, colour, cards)
    canvas.still(draw_figure, figure, (tile.centerx - 66, round(tile.y + 60 - hop)), 54, mood)


def draw_tally(canvas: Canvas, at: Point, cleared: int) -> None:
    """A cross that has become a tick, and how often that has happened."""
    place = Vector2(at)
    canvas.picture("fault", place + Vector2(-8, -13), 22)
    canvas.picture("right", place + Vector2(6, -11), 26)
    canvas.text(f"×{cleared}", place + Vector2(0, 15), 22, INK, 44)


def draw_sum(canvas: Canvas, judged: Judged) -> None:
    """Under her tile: the cards that she had left after turning one, those that she takes, and what that makes."""
    game = judged.game
    left = len(game.position.hands[game.position.seat]) - 1
    area = around((layout.seat_tile(game, game.position.seat).centerx, 124), 176, 38)
    canvas.box(area, RED, 19, WHITE, 2)
    canvas.text(f"{left} + {judged.taken} = {left + judged.taken}", area.center, 24, WHITE, area.w - 16)


def _tile_without_face(canvas: Canvas, area: tuple[float, ...], name: str, colour: str | None, cards: int) -> None:
    tile = FRect(area)
    if colour:
        canvas.panel(tile, colour, 22, WHITE, 4)
    else:
        canvas.panel(tile)
    canvas.text(name, (tile.centerx, tile.y + 19), 22, INK, tile.w - 20)
    draw_card(canvas, None, (tile.centerx - 20, tile.y + 60), 28)
    canvas.text(str(cards), (tile.centerx + 21, tile.y + 60), 42, RED if cards == 1 else INK, 48)


def draw_last_word(canvas: Canvas, _: Phrases, scene: Scene, lit: bool) -> None:
    """A bubble under the last player's tile. It stays through the next turn, which may have to lie because of it."""
    game = scene.on_table
    seat = game.position.last_seat
    last = next((event for event in reversed(game.log) if isinstance(event, Right)), None)
    if seat is None or seat not in game.position.seats or last is None:
        return
    has_tiles = not (scene.school or scene.pot)
    bubble = around((layout.seat_tile(game, seat).centerx if has_tiles else layout.PILES[0].x, 126), 160, 46)
    if lit:
        draw_glow(canvas, bubble)
    canvas.box(bubble, WHITE, 23, INK, 2)
    said = NoCall.OTHER if last.unheard else last.call
    canvas.picture(_picture_of(said, None), (bubble.x + 28, bubble.centery), 40)
    name: Name | None = scene.last.name if scene.last and scene.last.verdict.right == last else last.name
    canvas.text(_.word(said, name), (bubble.x + 94, bubble.centery), 20, INK, 86)
    canvas.picture("right", (bubble.right - 4, bubble.centery), 32)


def draw_next_player(canvas: Canvas, _: Phrases, game: Game, figures: Figures) -> None:
    player = game.players[game.position.next_seat]
    canvas.still(_next_player, _("Next"), player.name, figures[player.id])


def _next_player(canvas: Canvas, heading: str, name: str, figure: Figure) -> None:
    area = around(layout.UNDER_PLAYER, 310, 88)
    canvas.box(area, SHADOW, 44)
    draw_figure(canvas, figure, (area.x + 46, area.centery), 72)
    canvas.text(heading, (area.x + 98, area.y + 24), 20, YELLOW, 190, anchor="midleft")
    canvas.text(name, (area.x + 98, area.y + 56), 32, CREAM, 190, anchor="midleft")


def draw_what_was_heard(canvas: Canvas, _: Phrases, judged: Judged) -> None:
    verdict, bubble = judged.verdict, around(layout.UNDER_PLAYER - Vector2(12, 0), 326, 100)
    canvas.panel(bubble, WHITE, 34)
    canvas.picture(_picture_of(judged.said, verdict.reason), (bubble.x + 60, bubble.centery), 86)
    canvas.text(_.word(judged.said, judged.name), (bubble.x + 200, bubble.centery), 40, INK, 180)
    canvas.picture(verdict.ruling, (bubble.right + 10, bubble.centery), 72)


def _picture_of(heard: Call | NoCall | None, reason: Reason | None) -> str:
    if isinstance(heard, Call):
        return heard
    return "clock" if reason == Reason.HESITATION else "talk"
