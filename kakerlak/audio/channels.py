"""Choosing the channel that has the voice. A mix would halve a voice that is on one, and add another's buzz to it."""

import numpy as np

# A channel's own noise is its lowest level in this many steps of 20 ms, which is longer than a call. Guessed.
NOISE_STEPS = 75
# No channel counts as quieter than this, or a trace of the voice in a silent channel would stand out the most.
LOWEST_DBFS = -70
# A sound stands out from this far above its channel's noise. Steady noise stays within half of that.
STANDS_OUT_DB = 10
# How much a channel stands out keeps this share from one step to the next, which bridges a word's stops.
DECAY = 0.8
# Another channel takes over when it stands out this many times as much, so that two alike do not take turns.
SWITCH_RATIO = 2
# Noise above this level drowns a soft call.
DROWNING_DBFS = -35
# Before any voice is heard, another channel takes over when its noise is this much louder.
LOUDER_DB = 6


class ChannelFollower:
    """Follows the channel that stands out most from its own noise, and between calls waits where one can be heard."""

    def __init__(self, channels: int) -> None:
        self.channel = 0
        self._levels = np.full((NOISE_STEPS, channels), np.inf)
        self._steps = 0
        self._standing_out = np.zeros(channels)  # in dB, summed over the last steps
        self._has_stood_out = np.zeros(channels, bool)

    def pick(self, step: np.ndarray) -> np.ndarray:
        """Takes 20 ms with a row for each channel, and gives the row to listen to."""
        power = np.einsum("ij,ij->i", step, step) / step.shape[1] - np.square(step.mean(axis=1))
        level = 10 * np.log10(np.maximum(power, 10 ** (LOWEST_DBFS / 10)))
        self._levels[self._steps % NOISE_STEPS] = level
        self._steps += 1
        noise = self._levels.min(axis=0)
        self._standing_out = DECAY * self._standing_out + np.maximum(0, level - noise - STANDS_OUT_DB)
        if (most := self._standing_out.max()) > 1:
            self._has_stood_out |= self._standing_out > 1
            if most > SWITCH_RATIO * self._standing_out[self.channel]:
                self.channel = int(self._standing_out.argmax())
        elif noise[self.channel] > DROWNING_DBFS or not self._has_stood_out[self.channel]:
            self._wait_where_a_call_can_be_heard(noise)
        return step[self.channel]

    def _wait_where_a_call_can_be_heard(self, noise: np.ndarray) -> None:
        """A microphone picks up the room, so it is the loudest of the channels that are not drowned in noise."""
        usable = noise <= DROWNING_DBFS
        if self._has_stood_out[self.channel]:
            usable &= self._has_stood_out
        best = int(np.where(usable, noise, -np.inf).argmax())
        if usable[best] and (not usable[self.channel] or noise[best] > noise[self.channel] + LOUDER_DB):
            self.channel = best
