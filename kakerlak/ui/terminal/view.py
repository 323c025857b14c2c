"""A scene as rich's renderables. Names are always `Text`, never markup."""

import functools
from collections.abc import Callable, Hashable

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.panel import Panel
from rich.segment import Segment
from rich.table import Column, Table
from rich.text import Text

from kakerlak.game.cards import Call, Card
from kakerlak.game.game import Game, Left
from kakerlak.game.rules import Ruling
from kakerlak.game.scores import score
from kakerlak.narration import cooking, lessons
from kakerlak.narration.lines import line
from kakerlak.narration.moments import Finale
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Phase, Scene
from kakerlak.ui import controls

COLOURS = {Call.SVAMP: "wheat1", Call.PORRE: "green3", Call.CHILI: "red1", Call.GULEROD: "dark_orange"}
# Terminals disagree on the width of an emoji, so the pictures are plain characters.
PICTURES = {Call.SVAMP: "(__)=", Call.PORRE: "=====<<", Call.CHILI: "~(===>", Call.GULEROD: "}}===>"}
MARKS = {Ruling.RIGHT: "✓", Ruling.FAULT: "✗", Ruling.UNSURE: "?"}
RULINGS = {Ruling.RIGHT: "bold green", Ruling.FAULT: "bold red", Ruling.UNSURE: "bold yellow"}

# In a pause these keys step through the first four help settings, and the last makes a player leave.
HELP_KEYS = ("t", "k", "h", "g")
LEAVE_KEY = "x"

# A hand is drawn with one mark for each card, and a streak with one star for each call, up to these many.
MOST_MARKS = 40
MOST_STARS = 20

# In a pause a name is cut off after this many columns, so that six players fit a terminal of 80 by 24.
NAME_WIDTH = 18


class _Still:
    """A part that is laid out once for each width, and not again each time that the clock is drawn."""

    def __init__(self, part: RenderableType) -> None:
        self._part = part
        self._laid_out: dict[int, list[Segment]] = {}

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> list[Segment]:
        if options.max_width not in self._laid_out:
            self._laid_out[options.max_width] = list(console.render(self._part, options))
        return self._laid_out[options.max_width]


@functools.lru_cache(8)
def _still(part: Callable[..., RenderableType], *arguments: Hashable) -> _Still:
    return _Still(part(*arguments))


def bar(share: float, style: str, width: int = 30) -> Text:
    full = round(share * width)
    return Text.assemble(("█" * full, style), ("░" * (width - full), "dim"))


def _card(_: Phrases, card: Card | None, title: str, bold: bool) -> Panel:
    colour = COLOURS[card.vegetable] if card else "dim"
    lines = ["", "", ""]
    if card:
        lines = ["NAMNAM" if card.namnam else "", PICTURES[card.vegetable], _.word(card.vegetable).upper()]
    face = Text("\n".join(lines), f"{colour} bold" if bold else colour, justify="center")
    return Panel(face, title=Text(title), width=24, padding=1, border_style=colour if bold else "dim")


def _cards(_: Phrases, game: Game, card_up: bool) -> Columns:
    now = game.position
    panels = [_card(_, now.card if card_up else None, _("new card"), True)]
    for number, pile in enumerate(now.piles):
        title = _("open pile") if number == now.open_pile else _("closed pile")
        panels.append(_card(_, pile[-1] if pile else None, f"{title} ({len(pile)})", False))
    return Columns(panels)


def _heading(_: Phrases, scene: Scene, boxed: bool) -> Text:
    """Whose turn it is, and which noise is due."""
    game = scene.on_table
    if game.position.winners or scene.phase in (Phase.PAUSED, Phase.CONFIRMING):
        return Text()
    heading = Text.assemble((_("Your turn, {name}!", name=game.player.name), "bold"))
    if not (boxed or scene.school):
        heading.append("   " + _("Next noise") + ": " + _.word(game.position.table.next_noise), "dim")
    return heading


def _players(_: Phrases, game: Game) -> Table:
    table, position = Table.grid(padding=(0, 1)), game.position
    for seat in position.seats:
        count, her_turn = len(position.hands[seat]), seat == position.seat
        name = Text(game.players[seat].name, "bold reverse" if her_turn else "")
        marker = ">" if her_turn else ""
        following = _("is next") if seat == position.next_seat and not her_turn else ""
        cleared = _.cleared(game.times_cleared(seat)) if game.times_cleared(seat) else ""
        marks = Text("▮" * min(count, MOST_MARKS), "cyan")
        table.add_row(marker, name, f"{count:3}", marks, Text(cleared, "yellow"), Text(following, "dim"))
    return table


def _progress(_: Phrases, scene: Scene) -> Table:
    """How far a lesson or a recipe has come."""
    table, rows = Table.grid(padding=(0, 1)), []
    if school := scene.school:
        rows = [(lessons.level_name(_, max(school.rules)), school.done, school.cards, "green")]
    if pot := scene.pot:
        rows = [
            (cooking.soup_name(_, pot.recipe), pot.calls, pot.recipe.calls, "green"),
            (_("Cockroach"), pot.steps, pot.recipe.steps, "red"),
        ]
    for name, count, most, colour in rows:
        table.add_row(Text(name), bar(count / most, colour), f"{count} / {most}")
    return table


def _last_verdict(_: Phrases, scene: Scene) -> Text:
    """The verdict that the keys act on."""
    if not scene.last or (scene.school and scene.last.by_default):
        return Text()
    verdict = scene.last.verdict
    heard = _("{name}: {call}", name=scene.last.game.player.name, call=_.word(scene.last.said, scene.last.name))
    text = Text(f"{MARKS[verdict.ruling]} {heard}", RULINGS[verdict.ruling])
    if verdict.ruling == Ruling.FAULT and scene.last.taken:
        text.append(f"  {_.taken(scene.last)}")
    return text


def _help(_: Phrases, game: Game, chosen: int) -> Table:
    table = Table(Column(no_wrap=True, max_width=NAME_WIDTH), box=None)
    for key, (name, _value, _changed) in zip(HELP_KEYS, controls.help_choices(_, game.player.help), strict=False):
        table.add_column(Text(f"[{key.upper()}] {name}"))
    table.add_column(Text(f"[{LEAVE_KEY.upper()}] " + _("Leave the game")))
    for seat in game.position.seats:
        choices = controls.help_choices(_, game.players[seat].help)[: len(HELP_KEYS)]
        name_cell = Text(f"[{seat + 1}] {game.players[seat].name}")
        table.add_row(
            name_cell, *(value for _name, value, _changed in choices), style="reverse" if seat == chosen else ""
        )
    if game.log and isinstance(last := game.log[-1], Left):
        table.caption = Text(f"[U] {game.players[last.seat].name}: " + _("Come back"), "dim")
    return table


def _clock(_: Phrases, scene: Scene) -> Text:
    if scene.countdown:
        return Text(f"{scene.countdown} …", "bold yellow")
    if scene.wait_left is not None:
        return bar(scene.wait_left, "cyan")
    if scene.seconds_left is not None and scene.game.seconds:
        return bar(scene.seconds_left / scene.game.seconds, "yellow") + f" {_.seconds(scene.seconds_left)}"
    return Text()


def scene_view(
    _: Phrases, scene: Scene, level: float, microphone: str, chosen: int, boxed: bool = False
) -> RenderableType:
    keys = [Text(f"[{control.key}] {control.label}", "dim") for control in controls.offered(_, scene)]
    if scene.school and scene.phase == Phase.WINNING:
        return Group(*map(Text, lessons.rules_of_a_real_game(_)), Text(line(_, scene), "bold"), Columns(keys))
    in_a_mode = bool(scene.school or scene.pot)
    return Group(
        _heading(_, scene, boxed),
        _help(_, scene.game, chosen)
        if scene.phase == Phase.PAUSED and not in_a_mode
        else _still(_cards, _, scene.on_table, scene.card_up),
        _clock(_, scene),
        bar(level, "green") + Text(f" {microphone}", "dim"),
        Text(),
        Text() if boxed and not (scene.judged or scene.pause) else _last_verdict(_, scene),
        Text(line(_, scene), "bold"),
        Text(),
        _progress(_, scene) if in_a_mode else _still(_players, _, scene.game),
        Text(),
        Columns(keys, padding=(0, 2)),
    )


def result_view(_: Phrases, scene: Scene) -> RenderableType:
    """The end of a level or a recipe."""
    sentences = []
    if scene.school:
        sentences = [lessons.result(_, scene.school), lessons.question(_, scene.school)]
    if scene.pot:
        sentences = [cooking.result(_, scene.pot), cooking.question(_, scene.pot)]
    return Group(_progress(_, scene), Text(" ".join(sentences), "bold green"))


def scores_view(_: Phrases, game: Game) -> RenderableType:
    table = Table("", _("Cards left"), _("Faults"), _("Quickest"), _("Proved right"), _("Longest streak"), box=None)
    for seat in game.position.seats:
        own = score(game, seat)
        table.add_row(
            Text(game.players[seat].name),
            str(len(game.position.hands[seat])),
            str(own.faults),
            _.seconds(own.quickest_seconds),
            str(game.times_cleared(seat)),
            f"{own.longest_streak:2} " + "*" * min(MOST_STARS, own.longest_streak),
        )
    return Group(Text(_.won(game), "bold green"), table)


def finale_view(finale: Finale) -> RenderableType:
    return Group(*(Text(record, "bold yellow") for record in finale.records), Text(finale.quip, "italic"))
