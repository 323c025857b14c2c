"""The players' animals and the cockroach, with faces that react.

Each drawing has a group with the id "face", which holds the calm eyes and mouth. Its `data-eyes` gives each eye's
distance from the middle and its height, and `data-mouth` the mouth's height. Another mood replaces that group.
"""

import functools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from xml.etree import ElementTree

from pygame import Surface
from pygame.typing import Point

from kakerlak.game.players import Player, PlayerId
from kakerlak.storage.members import Animal, Member
from kakerlak.ui.window.drawing import images
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import INK, WHITE

# The width and height of every drawing, in its own units.
ART_SIZE = 200
# An animal fills this share of the disc behind it.
ANIMAL_SHARE = 0.8


class Mood(Enum):
    """What a face shows."""

    CALM = auto()
    HAPPY = auto()
    OOPS = auto()
    PUZZLED = auto()
    NERVOUS = auto()
    ASLEEP = auto()


@dataclass(frozen=True)
class Figure:
    """What stands for a player on the screen: a drawing on a coloured disc."""

    drawing: str
    colour: str


# The figure of each player at the table.
Figures = Mapping[PlayerId, Figure]

COCKROACH = Figure("kakerlak", "#ffe3b3")
FIGURES = {
    Animal.CAT: Figure("cat", "#7cc6ff"),
    Animal.BEAR: Figure("bear", "#ffd75e"),
    Animal.RABBIT: Figure("rabbit", "#ff9ec0"),
    Animal.FROG: Figure("frog", "#ffa45c"),
    Animal.OWL: Figure("owl", "#a5e07a"),
    Animal.PIG: Figure("pig", "#c4a8ff"),
    Animal.FOX: Figure("fox", "#8fe3cf"),
    Animal.PANDA: Figure("panda", "#ff8f80"),
    Animal.MOUSE: Figure("mouse", "#e4ec7a"),
    Animal.LION: Figure("lion", "#a9b8ff"),
}

_SHUT_EYE = '<path d="M-10 4q10-16 20 0" fill="none" stroke-width="5.5"/>'
_SLEEPING_EYE = '<path d="M-10 0q10 12 20 0" fill="none"/>'
_SQUEEZED_EYE = '<path d="M-9-8l16 8-16 8" fill="none" stroke-width="5.5"/>'
_OPEN_EYE = f'<ellipse rx="7.4" ry="9.6" fill="{INK}" stroke="none"/><circle cy="-4" r="3" fill="#fff" stroke="none"/>'
_WIDE_EYE = f'<circle r="13" fill="#fff" stroke-width="3.5"/><circle r="4.5" fill="{INK}" stroke="none"/>'
_RAISED_BROW = '<path d="M-11-20q11-11 22-2" fill="none" stroke-width="4.5"/>'
_GRIN = (
    '<path d="M-18-1q18 5 36 0c-2 27-34 27-36 0z" fill="#5b1414" stroke-width="3.5"/>'
    '<ellipse cy="13" rx="8" ry="4.5" fill="#ff7d8a" stroke="none"/>'
)
_WAIL = (
    '<path d="M-16 18c-2-26 34-26 32 0q-16-4-32 0z" fill="#5b1414" stroke-width="3.5"/>'
    '<ellipse cy="12" rx="8" ry="3" fill="#ff7d8a" stroke="none"/>'
)
_WAVY_MOUTH = '<path d="M-16 8q4-7 8 0t8 0 8 0 8 0" fill="none" stroke-width="4"/>'
_CROOKED_MOUTH = '<path d="M-11 10l22-6" stroke-width="4.5"/>'
_SNORE = '<ellipse cy="7" rx="5" ry="6" fill="#5b1414" stroke-width="3"/>'
_SWEAT = '<path d="M-26-34c16 20 10 30 0 30s-16-10 0-30z" fill="#8fd8ff" stroke-width="3"/>'

# The left eye, the right eye and the mouth. The right eye is drawn mirrored.
_FACES = {
    Mood.HAPPY: (_SHUT_EYE, _SHUT_EYE, _GRIN),
    Mood.OOPS: (_SQUEEZED_EYE + _SWEAT, _SQUEEZED_EYE, _WAIL),
    Mood.PUZZLED: (_OPEN_EYE, _WIDE_EYE + _RAISED_BROW, _CROOKED_MOUTH),
    Mood.NERVOUS: (_WIDE_EYE + _SWEAT, _WIDE_EYE, _WAVY_MOUTH),
    Mood.ASLEEP: (_SLEEPING_EYE, _SLEEPING_EYE, _SNORE),
}


def draw_figure(canvas: Canvas, figure: Figure, centre: Point, size: float, mood: Mood = Mood.CALM) -> None:
    canvas.disc(centre, size, figure.colour, WHITE, round(size / 28))
    draw_face(canvas, figure, centre, size * ANIMAL_SHARE, mood)


def draw_face(canvas: Canvas, figure: Figure, centre: Point, size: float, mood: Mood = Mood.CALM) -> None:
    """The drawing alone, without its disc."""
    if mood == Mood.CALM:
        canvas.picture(figure.drawing, centre, size)
    else:
        canvas.put(_in_mood(figure.drawing, mood, canvas.pixels(size)), centre)


@functools.lru_cache(128)
def _in_mood(drawing: str, mood: Mood, pixels: int) -> Surface:
    art = ElementTree.parse(images.ART / f"{drawing}.svg").getroot()
    [face] = art.iterfind(".//*[@id='face']")
    apart, height = map(float, face.attrib["data-eyes"].split())
    left_eye, right_eye, mouth = _FACES[mood]
    middle = ART_SIZE / 2
    parts = [
        f'<g transform="translate({middle - apart} {height})">{left_eye}</g>',
        f'<g transform="translate({middle + apart} {height}) scale(-1 1)">{right_eye}</g>',
    ]
    if "data-mouth" in face.attrib:
        parts.append(f'<g transform="translate({middle} {face.attrib["data-mouth"]})">{mouth}</g>')
    face[:] = map(ElementTree.fromstring, parts)
    for element in art.iter():
        element.tag = element.tag.rpartition("}")[2]  # SDL does not read tags with a namespace
    return images.svg(ElementTree.tostring(art[0], "unicode"), ART_SIZE, ART_SIZE, pixels / ART_SIZE)


def figures_of(players: Collection[Player], members: Iterable[Member]) -> list[Figure]:
    """By seat. A member has her own animal, and a guest gets one that nobody at the table has."""
    at_table = {player.id for player in players}
    own = {member.id: member.animal for member in members if member.id in at_table}
    for player in players:
        own.setdefault(player.id, Animal.first_free(own.values()))
    return [COCKROACH if player.computer else FIGURES[own[player.id]] for player in players]
