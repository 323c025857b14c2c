"""The game itself: cards, rules, the judge and the log of a game. It does no I/O and needs no other package."""
