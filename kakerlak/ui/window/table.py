"""The table as a picture. It draws a scene and animates its changes; no animation holds the game up."""

import math
from dataclasses import dataclass

from pygame import FRect, Vector2

from kakerlak.game.cards import VEGETABLES, Call, Card
from kakerlak.game.game import Fault, Game, Reason, Right
from kakerlak.game.rules import Ruling, Why
from kakerlak.referee.messages import Judged, Phase, Scene
from kakerlak.referee.phrases import Phrases
from kakerlak.ui.window import pieces
from kakerlak.ui.window.canvas import CREAM, DEEP, GREEN, INK, RED, WHITE, YELLOW, Canvas, around
from kakerlak.ui.window.pieces import CARD_SHAPE, COLOURS, eased

CARD, CARD_WIDTH = Vector2(585, 338), 246
PILES, PILE_WIDTH = (Vector2(880, 352), Vector2(1110, 352)), 186
FLIP_SECONDS, SLIDE_SECONDS = 0.12, 0.4
LEGIBLE = 0.7  # a flipping card can be seen once this much of it shows


@dataclass(frozen=True)
class _Flight:
    card: Card | None
    start: tuple[Vector2, float]  # a place and a width
    end: tuple[Vector2, float]
    leaves_at: float


@dataclass(frozen=True)
class Causes:
    """What made the right call right."""

    card: bool = False
    piles: tuple[int, ...] = ()
    last_player: bool = False


def causes(game: Game, said: object = None) -> Causes:
    now, why = game.position, game.expected.why
    named = {now.card.vegetable, said} if why in (Why.SAME_AS_PILE, Why.JUST_SAID) else {now.card.vegetable}
    tops = {number: pile[-1] for number, pile in enumerate(now.piles) if pile and why not in (Why.TRUTH, Why.NAMNAM)}
    piles = tuple(
        n
        for n, top in tops.items()
        if top.vegetable in named and (top.namnam or (n == now.open_pile and why != Why.TABOO))
    )
    return Causes(True, piles, why == Why.JUST_SAID or (why == Why.SAME_AS_PILE and said == now.table.just_said))


def _seat_place(game: Game, seat: int) -> FRect:
    count = len(game.players)
    width = min(240, 1256 / count)
    return FRect(640 + (seat - count / 2) * width + 5, 8, width - 10, 94)


class TablePicture:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._last: Scene | None = None
        self._flights: list[_Flight] = []
        self._flipped_at = self._cued_at = 0.0

    def card_is_legible(self, now: float) -> bool:
        return now - self._flipped_at >= LEGIBLE * FLIP_SECONDS

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        self._notice(scene, canvas.now)
        game, judged = scene.on_table, scene.judged
        faulted = judged if judged and scene.card_up and judged.verdict.ruling == Ruling.FAULT else None
        hinted = scene.card_up and not judged and game.player.help.hints
        lit = causes(game, faulted and faulted.verdict.heard) if faulted or hinted else Causes()
        self._players(canvas, game, lit)
        self._piles(canvas, game, lit)
        self._speaker(canvas, game, judged if scene.card_up else None)
        self._new_card(canvas, scene, lit)
        for flight in self._flights:
            share = eased((canvas.now - flight.leaves_at) / SLIDE_SECONDS)
            (start, first_width), (end, last_width) = flight.start, flight.end
            pieces.moving_card(
                canvas, flight.card, start.lerp(end, share), first_width + (last_width - first_width) * share
            )

    def _notice(self, scene: Scene, now: float) -> None:
        """Start the animations for what has changed."""
        last, self._last = self._last, scene
        self._flights = [flight for flight in self._flights if now < flight.leaves_at + SLIDE_SECONDS]
        if not last or scene.showings != last.showings:
            self._flipped_at, self._flights = now, []
        if last and last.card_up and not scene.card_up:
            self._cued_at = now
        if not last or len(scene.on_table.log) != len(last.on_table.log) + 1:
            return
        before, event = last.on_table.position, scene.on_table.log[-1]
        if isinstance(event, Right):
            self._flights = [_Flight(before.card, (CARD, CARD_WIDTH), (PILES[before.open_pile], PILE_WIDTH), now)]
        elif isinstance(event, Fault):
            hand = (Vector2(_seat_place(scene.game, before.seat).center), 40)
            swept = [(card, (PILES[n], PILE_WIDTH)) for n, pile in enumerate(before.piles) for card in pile[-3:]]
            swept.append((before.card, (CARD, CARD_WIDTH)))
            self._flights = [
                _Flight(card, start, hand, now + 0.035 * (len(swept) - n)) for n, (card, start) in enumerate(swept)
            ]

    @staticmethod
    def _glow(canvas: Canvas, rect: FRect) -> None:
        spread = 24 + 2 * round(2 * math.sin(canvas.now * 6))
        canvas.box(rect.inflate(spread, spread), YELLOW, 32)

    def _players(self, canvas: Canvas, game: Game, lit: Causes) -> None:
        now = game.position
        for seat in now.seats:
            place, player = _seat_place(game, seat), game.players[seat]
            canvas.panel(place, COLOURS[seat] if seat == now.seat else CREAM, 22, WHITE, 4 * (seat == now.seat))
            canvas.text(player.name, (place.centerx, place.y + 19), 22, INK, place.w - 20)
            pieces.figure(canvas, seat, player, (place.centerx - 52, place.y + 60), 54)
            pieces.card(canvas, None, (place.centerx + 2, place.y + 60), 30)
            canvas.text(str(len(now.hands[seat])), (place.centerx + 26, place.y + 60), 42, INK, 66, anchor="midleft")
        if now.last_seat in now.seats and isinstance(
            last := next((e for e in reversed(game.log) if isinstance(e, Right)), None), Right
        ):
            bubble = around((_seat_place(game, now.last_seat).centerx, 126), 150, 46)
            if lit.last_player:
                self._glow(canvas, bubble)
            canvas.box(bubble, WHITE, 23, INK, 2)
            canvas.picture(last.call, (bubble.x + 28, bubble.centery), 40)
            canvas.text(self._phrases.word(last.call), (bubble.x + 96, bubble.centery), 20, INK, 88)

    def _piles(self, canvas: Canvas, game: Game, lit: Causes) -> None:
        now = game.position
        landing = [flight.end[0] for flight in self._flights]
        for number, (centre, pile) in enumerate(zip(PILES, now.piles, strict=True)):
            place = around(centre, PILE_WIDTH, PILE_WIDTH * CARD_SHAPE)
            if number in lit.piles:
                self._glow(canvas, place)
            else:
                canvas.box(place.inflate(18, 18), DEEP, 26, CREAM, 3 * (number == now.open_pile))
            shown = pile[:-1] if centre in landing else pile
            for depth in range(min(3, len(shown) - 1), 0, -1):
                canvas.box(place.move(0, 3 * depth), WHITE, 18, INK, 2)
            if shown:
                pieces.card(canvas, shown[-1], centre, PILE_WIDTH)
            if number == now.open_pile:
                canvas.text(self._phrases("open pile"), (centre.x, place.bottom + 28), 20, CREAM)

    def _speaker(self, canvas: Canvas, game: Game, judged: Judged | None) -> None:
        """Whose turn it is, and what they were heard to say."""
        hop = 16 * abs(math.sin(min(1, (canvas.now - self._cued_at) / 0.5) * 2 * math.pi))
        pieces.figure(canvas, game.position.seat, game.player, (215, 262 - hop), 190)
        canvas.text(game.player.name, (215, 388), 46, WHITE, 390)
        if not judged:
            return
        verdict, bubble = judged.verdict, around((200, 482), 330, 104)
        canvas.panel(bubble, WHITE, 34)
        name = (
            verdict.heard
            if isinstance(verdict.heard, Call)
            else "clock"
            if verdict.reason == Reason.HESITATION
            else "talk"
        )
        canvas.picture(name, (bubble.x + 60, bubble.centery), 88)
        canvas.text(self._phrases.word(verdict.heard), (bubble.x + 204, bubble.centery), 40, INK, 184)
        canvas.picture(verdict.ruling, (bubble.right + 14, bubble.centery), 72)

    def _new_card(self, canvas: Canvas, scene: Scene, lit: Causes) -> None:
        game, place = scene.on_table, around(CARD, CARD_WIDTH, CARD_WIDTH * CARD_SHAPE)
        flipped = (canvas.now - self._flipped_at) / FLIP_SECONDS
        if not scene.card_up and (share := eased((canvas.now - self._cued_at - 0.1) / SLIDE_SECONDS)) < 1:
            hand = Vector2(_seat_place(game, game.position.seat).center)
            pieces.moving_card(canvas, None, hand.lerp(CARD, share), CARD_WIDTH * share)
        elif scene.card_up and flipped < 1:
            pieces.moving_card(
                canvas, game.position.card if flipped > 0.3 else None, CARD, CARD_WIDTH, abs(flipped - 0.3) / 0.7
            )
        else:
            if lit.card:
                self._glow(canvas, place)
            else:
                canvas.box(place.move(0, 7), DEEP, 26)
            pieces.card(canvas, game.position.card if scene.card_up else None, CARD, CARD_WIDTH)
        seconds = game.player.help.seconds
        if scene.phase == Phase.LISTENING and seconds and scene.seconds_left is not None and not scene.judged:
            track, share = around((CARD.x, place.bottom + 32), CARD_WIDTH, 22), scene.seconds_left / seconds
            canvas.box(track.inflate(8, 8), DEEP, 15)
            canvas.bar(
                FRect(track.topleft, (track.w * share, track.h)),
                GREEN if share > 0.5 else YELLOW if share > 0.25 else RED,
            )
            canvas.picture("clock", (track.x - 28, track.centery), 40)


def right_calls(canvas: Canvas, game: Game, right: float, y: float) -> float:
    """The calls that are right, as pictures that end at `right`. Gives their left edge."""
    calls = [call for call in (*VEGETABLES, Call.SLURP, Call.MMM) if call in game.expected.calls]
    place = FRect(right - 66 * len(calls) - 48, y - 33, 66 * len(calls) + 48, 66)
    canvas.box(place, "#dff3c8", 20)
    canvas.picture("right", (place.x + 26, y), 36)
    for number, call in enumerate(calls):
        canvas.picture(call, (place.x + 76 + 66 * number, y), 60)
    return place.x
