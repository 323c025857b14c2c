"""An offline voice referee for Kakerlaksuppe. These names and the command line are public; the rest is private."""

from kakerlak.errors import KakerlakError
from kakerlak.game.cards import Call, Card
from kakerlak.game.rules import Expected, Table, Why

__all__ = ["Call", "Card", "Expected", "KakerlakError", "Table", "Why"]
