"""Curves for things that move. Each takes the share of a movement's time that has passed."""

import math

from pygame.math import clamp


def eased(share: float) -> float:
    """From 0 to 1, quickly at first and then slowing down."""
    return 1 - (1 - clamp(share, 0, 1)) ** 3


def hops(share: float, count: int = 1) -> float:
    """From 0 up to 1 and back, so many times. It is 0 before and after."""
    return abs(math.sin(count * math.pi * share)) if 0 < share < 1 else 0


def shake(share: float, count: int = 3) -> float:
    """Swings between -1 and 1 so many times, and dies away."""
    return math.sin(2 * count * math.pi * share) * (1 - share) if 0 < share < 1 else 0
