"""Choosing the channel that has the voice. A mix would halve a voice that is on one, and add another's buzz to it."""

import numpy as np

# A channel's own noise is its lowest level in this many steps of 20 ms, which is longer than a call. Guessed.
NOISE_STEPS = 75
# The noise is worked out anew after this many steps, since it changes slowly.
LOOK_STEPS = 5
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
        self._powers = np.full((NOISE_STEPS, channels), np.inf, np.float32)  # a row for each of the last steps
        self._steps = 0
        self._stands_out_from = np.zeros(channels)  # a power
        self._standing_out: np.ndarray | None = None  # in dB, summed over the last steps. None while all is quiet
        self._has_stood_out = np.zeros(channels, bool)

    def pick(self, step: np.ndarray) -> np.ndarray:
        """Takes 20 ms with a column for each channel, and gives the column to listen to."""
        sums = np.ones(len(step), np.float32) @ step
        power = (np.einsum("ij,ij->j", step, step) - sums * sums / len(step)) / len(step)
        self._powers[self._steps % NOISE_STEPS] = power
        if self._steps % LOOK_STEPS == 0:
            self._look_at_the_noise()
        self._steps += 1
        if self._standing_out is not None or (power > self._stands_out_from).any():
            self._follow_what_stands_out(10 * np.log10(np.maximum(1, power / self._stands_out_from)))
        return step[:, self.channel]

    def _look_at_the_noise(self) -> None:
        noise = 10 * np.log10(np.maximum(self._powers.min(axis=0), 10 ** (LOWEST_DBFS / 10)))
        self._stands_out_from = 10 ** ((noise + STANDS_OUT_DB) / 10)
        is_in_doubt = noise[self.channel] > DROWNING_DBFS or not self._has_stood_out[self.channel]
        if is_in_doubt and self._standing_out is None:
            self._wait_where_a_call_can_be_heard(noise)

    def _follow_what_stands_out(self, decibels: np.ndarray) -> None:
        summed = decibels if self._standing_out is None else DECAY * self._standing_out + decibels
        most = int(summed.argmax())
        self._standing_out = summed if summed[most] > 1 else None
        if self._standing_out is not None:
            if summed[most] > SWITCH_RATIO * summed[self.channel]:
                self.channel = most
            self._has_stood_out[self.channel] = True

    def _wait_where_a_call_can_be_heard(self, noise: np.ndarray) -> None:
        """A microphone picks up the room, so it is the loudest of the channels that are not drowned in noise."""
        usable = noise <= DROWNING_DBFS
        if self._has_stood_out[self.channel]:
            usable &= self._has_stood_out
        best = int(np.where(usable, noise, -np.inf).argmax())
        if usable[best] and (not usable[self.channel] or noise[best] > noise[self.channel] + LOUDER_DB):
            self.channel = best
