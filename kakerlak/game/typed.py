"""Judging a typed game: a line is `CARD CALL`. It knows no players, and counts no cards."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from kakerlak.errors import KakerlakError
from kakerlak.game.cards import Call, Card, Name
from kakerlak.game.rules import Expected, Round, Ruling, Variant

# People put these around and between words, besides all that Unicode counts as punctuation.
OTHER_MARKS = "`´^~|<>=+→"

# A word processor turns the hyphen of namnam-svamp into one of these.
DASHES = str.maketrans(dict.fromkeys("‐‑–—", "-"))

# An error message quotes at most this many characters of a line.
QUOTED_CHARACTERS = 60


@dataclass(frozen=True)
class TypedTurn:
    """This is one line of a typed game, with its ruling."""

    line: int
    card: Card
    call: str  # a vegetable's plain Danish name, a noise, or else the word as it was typed
    ruling: Ruling
    expected: Expected


def judge_typed(lines: Iterable[str], variant: Variant, words: Mapping[str, tuple[Call, Name]]) -> Iterator[TypedTurn]:
    """A fault starts a new round. A near word is asked for again, and leaves the table as it was.

    `words` are the language's, in lower case. A call may also be typed by its plain Danish name.
    """
    current = Round()
    for number, card, text in _turns(lines):
        expected = current.expected(card, variant)
        call, name = _meaning(text, words)
        ruling = current.ruling(card, call, name, variant) if call else Ruling.FAULT
        if call and ruling == Ruling.RIGHT:
            current = current.after(card, call, name)
        elif ruling == Ruling.FAULT:
            current = Round()
        yield TypedTurn(number, card, call or text, ruling, expected)


def _meaning(text: str, words: Mapping[str, tuple[Call, Name]]) -> tuple[Call | None, Name]:
    """A typed "slurp" stands for the sound, although the spoken word is only a near one."""
    call, name = words.get(text, (None, Name.PLAIN))
    if text in list(Call) and (call is None or name == Name.NEAR):
        return Call(text), Name.PLAIN
    return call, name


def _words(text: str) -> list[str]:
    """Punctuation is read as spaces, but for a hyphen inside a word. A dash alone after a card stands for no call."""
    is_mark = [sign != "-" and (unicodedata.category(sign)[0] == "P" or sign in OTHER_MARKS) for sign in text]
    parts = "".join(" " if mark else sign for sign, mark in zip(text, is_mark, strict=True)).split()
    words = [word for part in parts if (word := part.strip("-"))]
    return [*words, "-"] if len(words) == 1 and parts[1:] == ["-"] else words


def _turns(lines: Iterable[str]) -> Iterator[tuple[int, Card, str]]:
    for number, line in enumerate(lines, 1):
        text = unicodedata.normalize("NFKC", line).partition("#")[0].lower()
        visible = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
        parts = _words(visible.translate(DASHES))
        if not parts:
            continue
        if len(parts) != 2:
            quoted = line.strip()[:QUOTED_CHARACTERS]
            raise KakerlakError(
                "line {number} is {quoted!r}: write a card and a call, like `svamp chili`.",
                number=number,
                quoted=quoted,
            )
        card, call = parts
        if card not in list(Card):
            quoted = card[:QUOTED_CHARACTERS]
            raise KakerlakError(
                "line {number} has no card {quoted!r}: use one of {cards}.",
                number=number,
                quoted=quoted,
                cards=", ".join(Card),
            )
        yield number, Card(card), call
