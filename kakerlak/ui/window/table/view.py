"""The whole table as a picture. It draws a scene, and animates what has changed since the one before."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2
from pygame.math import clamp

from kakerlak.game.cards import Call, Card
from kakerlak.game.causes import Cause, cause
from kakerlak.game.game import Fault, Game, Right
from kakerlak.game.recipes import Pot
from kakerlak.game.rules import Ruling
from kakerlak.narration import cooking, lines
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Phase, Scene
from kakerlak.ui.window.drawing.canvas import Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, PALE_GREEN, RED, SHADOW, WHITE, YELLOW
from kakerlak.ui.window.drawing.motion import eased, hops, shake
from kakerlak.ui.window.table import flights, layout, players, school
from kakerlak.ui.window.table.answers import draw_answers
from kakerlak.ui.window.table.cards import card_area, draw_card, draw_moving_card, draw_pile, pile_top
from kakerlak.ui.window.table.clock import draw_clock
from kakerlak.ui.window.table.faces import COCKROACH, Figures, draw_face, draw_figure
from kakerlak.ui.window.table.moods import cook_mood, in_last_second, player_mood
from kakerlak.ui.window.table.noises import draw_next_noise
from kakerlak.ui.window.table.pot import draw_race
from kakerlak.ui.window.table.soup import BOILS_OVER, draw_soup

# A card turns over in this long.
FLIP_SECONDS = 0.1
# It is seen edge on after this share of the flip.
EDGE_ON = 0.3
# Its face can be read after this share of the flip, and only then does the player's clock start.
LEGIBLE = 0.7
# A face-down card slides in from its player's tile in this long.
DEAL_SECONDS = 0.25
# A hop of a face, or a number's popping up, takes this long.
HOP_SECONDS = 0.4
# The player shakes, and the others laugh, for this long after a fault.
LAUGH_SECONDS = 1.2


class TableView:
    """Keeps the last scene, the cards in the air, and the moments at which the animations began."""

    def __init__(self, phrases: Phrases, figures: Figures, boxed: bool) -> None:
        """A `boxed` game leaves it to the players to remember the last word and the next noise."""
        self._phrases, self._figures, self._boxed = phrases, figures, boxed
        self._cleared: list[int] = []  # by seat, as of the latest scene
        self._scene: Scene | None = None
        self._laughed_at = -math.inf
        self._flights: list[flights.Flight] = []
        self._flipped_at = self._dealt_at = self._fault_at = self._counted_at = self._landed_at = -math.inf

    def card_is_legible(self, now: float) -> bool:
        return now - self._flipped_at >= LEGIBLE * FLIP_SECONDS

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if self._scene is None or scene.game is not self._scene.game:
            self._cleared = [scene.game.times_cleared(seat) for seat in range(len(scene.game.players))]
        self._start_animations(scene, canvas.now)
        lit, piles = _lit(scene), self._piles_shown(scene, canvas.now)
        self._piles(canvas, scene.on_table, piles, lit)
        self._player(canvas, scene)
        if scene.on_table.position.winners:
            self._no_more_cards(canvas, scene)
        else:
            self._new_card(canvas, scene, lit is not None)
        draw_answers(canvas, self._phrases, scene, layout.ANSWERS)
        if scene.school:
            school.draw_progress(canvas, self._phrases, scene.school)
        elif scene.pot and not scene.table_is_asked:
            hop = 10 * hops((canvas.now - self._laughed_at) / LAUGH_SECONDS, 4)
            draw_race(canvas, scene.pot, cooking.soup_name(self._phrases, scene.pot.recipe), hop)
        elif not scene.table_is_asked:
            self._tiles(canvas, scene, lit)
        if scene.fault_up or not self._boxed:
            players.draw_last_word(canvas, self._phrases, scene, lit is not None and lit.last_player)
        if not scene.table_is_asked:
            self._speech_bubble(canvas, scene, with_calls=lit is not None and not scene.school)
        if not _cockroach_plays(scene):
            self._cook(canvas, scene)
        position = scene.on_table.position
        if scene.pot:
            draw_soup(canvas, layout.POT, _cooked(scene.game, scene.pot), scene.pot.calls)
        else:
            soup = piles[1 - position.open_pile] + piles[position.open_pile]
            draw_soup(canvas, layout.POT, soup, self._in_the_pot(scene, len(soup), canvas.now))
        if not (self._boxed or scene.school or scene.fault_up or scene.table_is_asked or position.winners):
            canvas.still(draw_next_noise, self._phrases("Next noise"), position.table.next_noise)
        for flight in self._flights:
            flight.draw(canvas)
        if scene.fault_up and scene.judged and not scene.pot:
            self._cards_taken(canvas, scene.judged.taken)
            players.draw_sum(canvas, scene.judged)

    def _arrived(self, now: float) -> float:
        """The share of the cards of a fault that have reached the player."""
        return clamp((now - self._fault_at - flights.TAKING_SECONDS) / flights.EMPTYING_SECONDS, 0, 1)

    def _in_the_pot(self, scene: Scene, on_the_piles: int, now: float) -> int:
        """After a fault it counts the turned card too, and falls as the cards reach the player."""
        if not (scene.fault_up and scene.judged):
            return on_the_piles
        return len(scene.on_table.position.at_stake) - round(scene.judged.taken * self._arrived(now))

    def _start_animations(self, scene: Scene, now: float) -> None:
        last, self._scene = self._scene, scene
        self._flights = [flight for flight in self._flights if not flight.over(now)]
        if last is None:
            return
        if scene.showings != last.showings and not scene.asked_again:
            self._flipped_at = now
        if scene.countdown != last.countdown:
            self._counted_at = now
        if last.card_up and not scene.card_up:
            self._dealt_at = now
        if scene.fault_up and not last.fault_up and scene.judged:
            self._fault_at = now
            self._laughed_at = -math.inf if scene.judged.is_a_stammer else now
            self._flights += flights.buried_cards(scene.on_table.position, scene.judged.taken, now)
        if len(scene.on_table.log) == len(last.on_table.log) + 1:
            before, event = last.on_table.position, scene.on_table.log[-1]
            if isinstance(event, Right):
                self._landed_at = now
                self._flights.append(flights.landing(before, now))
            elif isinstance(event, Fault):
                self._flights += flights.top_cards(before, len(event.taken), now)

    def _piles_shown(self, scene: Scene, now: float) -> list[tuple[Card, ...]]:
        """The piles without the cards that are still on their way there, or have already left."""
        game = scene.on_table
        if scene.fault_up:
            staying = 1 - clamp((now - self._fault_at) / flights.EMPTYING_SECONDS, 0, 1)
            return [pile[-max(1, round(len(pile) * staying)) :] for pile in game.position.piles]
        if now - self._landed_at < flights.CLEARING_SECONDS and game.log:
            before, _event = list(game.history())[-1]
            return list(before.piles)
        return list(game.position.piles)

    def _piles(self, canvas: Canvas, game: Game, piles: Sequence[tuple[Card, ...]], lit: Cause | None) -> None:
        _ = self._phrases
        for number, (base, pile) in enumerate(zip(layout.PILES, piles, strict=True)):
            place, is_open = card_area(base, layout.PILE_WIDTH), number == game.position.open_pile
            canvas.box(place.inflate(22, 22), SHADOW, 26, CREAM, 3 if is_open else 0)
            draw_pile(canvas, pile, base, layout.PILE_WIDTH)
            if lit and number in lit.piles and pile:
                top = pile_top(base, len(pile), layout.PILE_WIDTH)
                players.draw_glow(canvas, card_area(top, layout.PILE_WIDTH))
                draw_card(canvas, pile[-1], top, layout.PILE_WIDTH)
            if is_open:
                canvas.text(_("open pile"), (base.x, place.bottom + 27), 20, CREAM)

    def _tiles(self, canvas: Canvas, scene: Scene, lit: Cause | None) -> None:
        game, since_fault = scene.on_table, canvas.now - self._laughed_at
        for seat in game.position.seats:
            cards, hop = len(game.position.hands[seat]), 0.0
            if seat == game.position.seat and scene.fault_up and scene.judged:
                cards += scene.judged.taken - 1
            elif scene.fault_up:
                hop = 7 * hops(since_fault / LAUGH_SECONDS, 5 + seat % 2)
            elif seat == game.position.last_seat:
                hop = 12 * hops((canvas.now - self._landed_at) / HOP_SECONDS)
            figure, mood = self._figures[game.players[seat].id], player_mood(scene, seat)
            players.draw_tile(canvas, game, seat, figure, mood, cards, hop)
            if self._cleared[seat]:
                canvas.still(players.draw_tally, (layout.seat_tile(game, seat).centerx + 72, 68), self._cleared[seat])

    def _player(self, canvas: Canvas, scene: Scene) -> None:
        """Whose turn it is, and under her what she was heard to say or else who is next."""
        game, now = scene.on_table, canvas.now
        seat, won = game.position.seat, bool(game.position.winners)
        if won:
            seat = game.position.winners[0]
        hop = abs(math.sin(now * 7)) if won else hops((now - self._dealt_at) / HOP_SECONDS)
        centre = layout.PLAYER + Vector2(16 * shake((now - self._laughed_at) / LAUGH_SECONDS, 6), -20 * hop)
        draw_figure(canvas, self._figures[game.players[seat].id], centre, layout.PLAYER_SIZE, player_mood(scene, seat))
        canvas.text(game.players[seat].name, layout.PLAYER + Vector2(0, 132), 46, WHITE, 380)
        if won:
            canvas.picture("crown", centre - Vector2(0, 108), 100)
        elif scene.school and scene.hint_due:
            school.draw_request(canvas, self._phrases, scene.school.call, due=scene.phase == Phase.LISTENING)
        elif scene.judged and scene.card_up:
            players.draw_what_was_heard(canvas, self._phrases, scene.judged)
        elif len(game.players) > 1:
            players.draw_next_player(canvas, self._phrases, game, self._figures)
        if game.position.on_last_card and not won:
            ribbon = around(layout.PLAYER + Vector2(0, 84), 250, 44)
            canvas.box(ribbon, RED, 22, WHITE, 3)
            canvas.text(self._phrases("Last card!"), ribbon.center, 28, WHITE, 230)

    def _new_card(self, canvas: Canvas, scene: Scene, lit: bool) -> None:
        game, place = scene.on_table, card_area(layout.CARD, layout.CARD_WIDTH)
        flipped, dealt = (canvas.now - self._flipped_at) / FLIP_SECONDS, (canvas.now - self._dealt_at) / DEAL_SECONDS
        if not scene.card_up and dealt < 1:
            way = Vector2(layout.seat_tile(game, game.position.seat).center).lerp(layout.CARD, eased(dealt))
            draw_moving_card(canvas, None, way, layout.CARD_WIDTH * eased(dealt))
        elif scene.card_up and flipped < 1:
            if flipped < EDGE_ON:
                face, showing = None, 1 - flipped / EDGE_ON
            else:
                face, showing = game.position.card, (flipped - EDGE_ON) / (1 - EDGE_ON)
            draw_moving_card(canvas, face, layout.CARD, layout.CARD_WIDTH, showing=showing)
        else:
            if in_last_second(scene):
                canvas.box(place.inflate(22, 22), RED, 32)
            elif lit:
                players.draw_glow(canvas, place)
            else:
                canvas.box(place.move(0, 7), SHADOW, 26)
            draw_card(canvas, game.position.card if scene.card_up else None, layout.CARD, layout.CARD_WIDTH)
        if scene.countdown:
            size = 200 + 10 * round(4 * hops((canvas.now - self._counted_at) / HOP_SECONDS))
            canvas.disc(layout.CARD, size, YELLOW, WHITE, 8)
            canvas.text(str(scene.countdown), layout.CARD, size * 0.7)
        if scene.phase == Phase.LISTENING and scene.seconds_left is not None and game.seconds:
            draw_clock(canvas, scene.seconds_left, game.seconds, game.player.help.seconds or game.seconds)

    def _no_more_cards(self, canvas: Canvas, scene: Scene) -> None:
        """In the new card's place, while the win can still be disputed."""
        _ = self._phrases
        canvas.picture("star", layout.CARD - Vector2(0, 50 + 12 * abs(math.sin(canvas.now * 7))), 210)
        canvas.text(_("No more cards!"), layout.CARD + Vector2(0, 100), 40, YELLOW, 360)
        if scene.wait_left is not None:
            canvas.bar(FRect(layout.CARD + Vector2(-140, 144), (280 * scene.wait_left, 10)), YELLOW)

    def _speech_bubble(self, canvas: Canvas, scene: Scene, with_calls: bool) -> None:
        line, bubble = lines.line(self._phrases, scene), layout.SPEECH_BUBBLE
        if not line:
            return
        canvas.panel(bubble)
        if not _cockroach_plays(scene):
            canvas.picture("tail", (bubble.right + 18, bubble.centery), 44)
        right = draw_right_calls(canvas, scene.on_table.expected.calls, bubble) if with_calls else bubble.right
        canvas.text(line, ((bubble.x + right) / 2, bubble.centery), 28, INK, right - bubble.x - 30, lines=2)
        if scene.wait_left is not None:
            canvas.bar(FRect(bubble.x + 20, bubble.bottom - 8, (bubble.w - 40) * scene.wait_left, 6), YELLOW)

    def _cook(self, canvas: Canvas, scene: Scene) -> None:
        """The cockroach laughs at a fault, and joins in when someone has slurped."""
        log, since_landing = scene.on_table.log, canvas.now - self._landed_at
        slurped = bool(log) and isinstance(log[-1], Right) and log[-1].call == Call.SLURP
        if slurped and since_landing < LAUGH_SECONDS and not scene.fault_up:
            centre = layout.COCKROACH_PLACE - Vector2(0, 6 * hops(since_landing / LAUGH_SECONDS, 6))
            canvas.picture(Call.SLURP, centre, layout.COCKROACH_SIZE)
        else:
            centre = layout.COCKROACH_PLACE - Vector2(0, 18 * hops((canvas.now - self._laughed_at) / LAUGH_SECONDS, 4))
            draw_face(canvas, COCKROACH, centre, layout.COCKROACH_SIZE, cook_mood(scene))

    def _cards_taken(self, canvas: Canvas, count: int) -> None:
        size = 110 + 10 * round(3 * hops((canvas.now - self._fault_at) / HOP_SECONDS))
        centre = layout.PLAYER + Vector2(128, -48)
        canvas.disc(centre, size, RED, WHITE, 5)
        canvas.text(f"+{count}", centre, size * 0.46, WHITE, size - 16)


def _cockroach_plays(scene: Scene) -> bool:
    """Then it sits among the players, and not by its pot."""
    return any(player.computer for player in scene.game.players)


def _cooked(game: Game, pot: Pot) -> list[Card]:
    """The latest cards that went into the pot: as many as make it boil over just when it is full."""
    cards = [before.card for before, event in game.history() if isinstance(event, Right)]
    return cards[len(cards) - BOILS_OVER * pot.calls // pot.recipe.calls :]


def _lit(scene: Scene) -> Cause | None:
    """What to light up, to explain a fault or to give a hint. No card explains a stammer."""
    game, judged = scene.on_table, scene.judged
    if not scene.card_up or game.position.winners:
        return None
    if judged and judged.verdict.ruling == Ruling.FAULT:
        return None if judged.is_a_stammer else cause(game, judged.verdict.heard)
    return cause(game) if scene.hint_due else None


def draw_right_calls(canvas: Canvas, calls: Sequence[Call], bubble: FRect) -> float:
    """Draws the right calls as pictures at the end of the bubble, and returns their left edge."""
    width = 66 * len(calls) + 48
    place = FRect(bubble.right - 6 - width, bubble.centery - 33, width, 66)
    canvas.box(place, PALE_GREEN, 20)
    canvas.picture("right", (place.x + 26, place.centery), 36)
    for number, call in enumerate(calls):
        canvas.picture(call, (place.x + 76 + 66 * number, place.centery), 60)
    return place.x
