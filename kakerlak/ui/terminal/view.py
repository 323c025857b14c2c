"""A scene as rich's renderables. Names are always `Text`, never markup."""

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from kakerlak.game.cards import Call, Card
from kakerlak.game.game import Game
from kakerlak.game.rules import Ruling
from kakerlak.game.scores import score
from kakerlak.referee.messages import Phase, Scene
from kakerlak.referee.phrases import Phrases
from kakerlak.ui import controls

COLOURS = {Call.SVAMP: "wheat1", Call.PORRE: "green3", Call.CHILI: "red1", Call.GULEROD: "dark_orange"}
PICTURES = {Call.SVAMP: "🍄", Call.PORRE: "🥬", Call.CHILI: "🔥", Call.GULEROD: "🥕"}
RULINGS = {Ruling.RIGHT: "bold green", Ruling.FAULT: "bold red", Ruling.UNSURE: "bold yellow"}
HELP_KEYS, LEAVE_KEY = "tkhg", "x"


def bar(share: float, style: str, width: int = 30) -> Text:
    full = round(share * width)
    return Text.assemble(("█" * full, style), ("░" * (width - full), "dim"))


def _card(_: Phrases, card: Card | None, title: str, bold: bool) -> Panel:
    colour = COLOURS[card.vegetable] if card else "dim"
    lines = ["NAMNAM" * card.namnam, PICTURES[card.vegetable], _.word(card.vegetable).upper()] if card else [""] * 3
    face = Text("\n".join(lines), colour + " bold" * bold, justify="center")
    return Panel(face, title=Text(title), width=24, padding=1, border_style=colour if bold else "dim")


def _cards(_: Phrases, scene: Scene) -> Columns:
    now = scene.on_table.position
    panels = [_card(_, now.card if scene.card_up else None, _("new card"), True)]
    for number, pile in enumerate(now.piles):
        title = _("open pile") if number == now.open_pile else _("closed pile")
        panels.append(_card(_, pile[-1] if pile else None, f"{title} ({len(pile)})", False))
    return Columns(panels)


def _players(game: Game) -> Table:
    table = Table.grid(padding=(0, 1))
    for seat in game.position.seats:
        count, turn = len(game.position.hands[seat]), seat == game.position.seat
        name = Text(game.players[seat].name, "bold reverse" if turn else "")
        table.add_row("▶" * turn, name, f"{count:3}", Text("▮" * min(count, 40), "cyan"))
    return table


def _message(_: Phrases, scene: Scene) -> Text:
    if scene.pause:
        return Text(_.pause(scene.pause), "bold yellow")
    if scene.phase == Phase.DECIDING:
        return Text(_("I am still not sure. You decide!"), "bold yellow")
    if judged := scene.judged:
        heard = _("{name}: {call}", name=judged.game.player.name, call=_.word(judged.verdict.heard))
        return Text.assemble(heard, "  ", (_.verdict(judged), RULINGS[judged.verdict.ruling]))
    return Text(_.hint(scene.game) if scene.card_up and scene.game.player.help.hints else "", "italic")


def _help(_: Phrases, game: Game, chosen: int) -> Table:
    table = Table(box=None)
    for title in (
        "",
        *(
            f"[{key.upper()}] {choice[0]}"
            for key, choice in zip(HELP_KEYS, controls.help_choices(_, game.player.help), strict=False)
        ),
    ):
        table.add_column(Text(title))
    table.add_column(Text(f"[{LEAVE_KEY.upper()}] " + _("Leave")))
    for seat in game.position.seats:
        values = [choice[1] for choice in controls.help_choices(_, game.players[seat].help)[: len(HELP_KEYS)]]
        table.add_row(
            Text(f"[{seat + 1}] {game.players[seat].name}"), *values, style="reverse" if seat == chosen else ""
        )
    return table


def scene_view(_: Phrases, scene: Scene, level: float, microphone: str, chosen: int) -> RenderableType:
    seconds = scene.game.player.help.seconds or 1
    clock = (
        Text("")
        if scene.seconds_left is None
        else bar(scene.seconds_left / seconds, "yellow") + f" {scene.seconds_left:.1f}"
    )
    keys = [f"[{control.key}] {control.label}" for control in controls.offered(_, scene)]
    return Group(
        Text(_("Your turn, {name}!", name=scene.on_table.player.name), "bold"),
        _help(_, scene.game, chosen) if scene.phase == Phase.PAUSED else _cards(_, scene),
        clock,
        bar(level, "green") + Text(f" {microphone}", "dim"),
        Text(),
        _message(_, scene),
        Text(),
        _players(scene.game),
        Text(),
        Columns([Text(key, "dim") for key in dict.fromkeys([*keys, "[F] " + _("Finish now")])], padding=(0, 2)),
    )


def scores_view(_: Phrases, game: Game) -> RenderableType:
    table = Table("", _("Cards left"), _("Quickest"), _("Typical"), _("Longest streak"), box=None)
    for seat in game.position.seats:
        own = score(game, seat)
        times = (_.seconds(time) for time in (own.quickest_seconds, own.typical_seconds))
        table.add_row(
            Text(game.players[seat].name),
            str(len(game.position.hands[seat])),
            *times,
            f"{own.longest_streak:2} " + "★" * min(20, own.longest_streak),
        )
    return Group(Text(_.won(game), "bold green"), table)
