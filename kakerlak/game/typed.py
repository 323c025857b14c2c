"""Judging a typed game: a line is `CARD CALL`. It knows no players, and counts no cards."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kakerlak.errors import KakerlakError
from kakerlak.game.cards import VEGETABLES, Call, Card, Name
from kakerlak.game.rules import Expected, Ruling, Table, Variant
from kakerlak.language.vocabulary import Vocabulary


@dataclass(frozen=True)
class TypedTurn:
    line: int
    card: Card
    call: str  # a vegetable's plain Danish name, a noise, or else the word as it was typed
    ruling: Ruling
    expected: Expected


def _turns(lines: Iterable[str]) -> Iterator[tuple[int, Card, str]]:
    for number, line in enumerate(lines, 1):
        parts = unicodedata.normalize("NFKC", line).partition("#")[0].lower().split()
        if not parts:
            continue
        if any("\N{REPLACEMENT CHARACTER}" in part for part in parts):
            raise KakerlakError(f"line {number} is not UTF-8 text: save the file as UTF-8.")
        if len(parts) != 2:
            raise KakerlakError(f"line {number} is {line.strip()[:60]!r}: write a card and a call, like `svamp chili`.")
        if parts[0] not in list(Card):
            raise KakerlakError(f"line {number} has no card {parts[0][:60]!r}: use one of {', '.join(Card)}.")
        yield number, Card(parts[0]), parts[1]


def judge_typed(lines: Iterable[str], variant: Variant, vocabulary: Vocabulary) -> Iterator[TypedTurn]:
    """A fault starts a new round. A near word is asked for again, and leaves the table as it was."""
    known = {word.text.lower(): (word.call, word.name) for word in vocabulary.words}
    known |= {call.value: (call, Name.PLAIN) for call in Call}
    table, names = Table(), dict[Call, Name]()
    for number, card, text in _turns(lines):
        expected = table.expects(card, strict=variant.strict)
        call, name = known.get(text, (None, Name.PLAIN))
        same_name = variant.names_alternate and call in VEGETABLES and call in names and names[call] == name
        if name == Name.NEAR:
            ruling = Ruling.UNSURE
        elif call and call in expected.calls and not same_name:
            ruling, table, names = Ruling.RIGHT, table.after(card, call), names | {call: name}
        else:
            ruling, table, names = Ruling.FAULT, Table(), {}
        yield TypedTurn(number, card, call or text, ruling, expected)
