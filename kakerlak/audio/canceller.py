"""Takes the referee's own sound out of what the microphone hears, so that it can be interrupted.

It is a linear echo canceller. Cross-correlation finds the echo's delay to the sample. Then a Kalman filter in each
frequency bin learns the room's response over a few frames, and its estimate of the echo is subtracted. Unlike a
gradient filter it learns within a sentence, and it slows down by itself while someone else speaks. Two devices' clocks
differ, so the delay drifts. That drift is learnt too, and is followed also while the filter can learn nothing.
"""

import collections

import numpy as np

from kakerlak.audio.echo import LONGEST_DELAY_SECONDS
from kakerlak.audio.sound import BLOCK, RATE, Sound

# A frame is four blocks, so the cleaned sound is three blocks late.
FRAME = 4 * BLOCK
# The room's response is learnt over this many frames, one block apart. The first is from before the direct sound.
TAPS = 10
# Each tap is expected to have this share of the power of the one before it, as in a living room. Guessed.
DECAY = 0.5
# From one block to the next the delay may stray by about this many samples from its learnt drift. Measured.
DRIFT_SAMPLES = 0.05
# The drift takes up this share of each correction of the delay. Measured.
DRIFT_GAIN = 0.02
# It is at most this many samples a block, which is 500 ppm. Guessed.
MOST_DRIFT = 0.16
# The response may change by this share of its power in that time, as when someone moves. Measured.
CHANGE = 1e-5
# This share of a bin's residual power is carried over to the next frame, as the estimate of the table's sound.
SMOOTHING = 0.5
# No frame is trusted beyond this share of the played power, which keeps the covariance within 32-bit floats.
PRECISION = 1e-5
# The filter leaves about this share of the echo's power. A bin that is no louder than that is turned down. Measured.
LEFT_OVER = 0.01
# The delay is looked for in so many blocks, and that often for as long as the echo is not cancelled.
PROBE_BLOCKS = 30
SEARCH_BLOCKS = 8
# The true delay's peak stands this many standard deviations over the rest. A chime has no such peak. Measured.
LEAST_PEAK = 12
# The filter follows a change of the delay of up to this many samples by itself.
FOLLOWED_SAMPLES = 8
# A change of up to this many is taken for drift. It is 5 ms, and a dropout is seldom as short as that. Guessed.
DRIFTED_SAMPLES = 80
# A block is cancelled if it has lost all but this share of its power, or if it is below -50 dBFS anyway. Guessed.
CANCELLED = 0.05
QUIET_POWER = 1e-5
# The canceller works if it has cancelled this share of the referee's latest blocks, of which it needs some. Guessed.
LEAST_CANCELLED = 0.35
JUDGED_BLOCKS = 150
FEWEST_JUDGED_BLOCKS = 15

_WINDOW = np.hanning(FRAME + 1)[:-1].astype(np.float32)
_SILENT_BLOCK = np.zeros(BLOCK, np.float32)
_OVERLAP_GAIN = float(np.square(_WINDOW).sum()) / BLOCK
_RADIANS = np.linspace(0, np.pi, FRAME // 2 + 1, dtype=np.float32)  # a sample, in each bin
_PRIOR = np.diag([DECAY**3, *DECAY ** np.arange(TAPS - 1)]).astype(np.complex64)
_KEPT = PROBE_BLOCKS * BLOCK + FRAME + TAPS * BLOCK


class _Stream:
    """The latest samples of a stream, by their numbers since its start. Any other sample is zero."""

    def __init__(self, samples: int) -> None:
        self.latest, self.end = np.zeros(samples, np.float32), 0

    def add(self, sound: Sound) -> None:
        self.latest, self.end = np.concatenate([self.latest, sound])[len(sound) :], self.end + len(sound)

    def until(self, end: int, samples: int) -> Sound:
        stop = len(self.latest) + end - self.end
        if samples <= stop <= len(self.latest):
            return self.latest[stop - samples : stop]
        numbers = np.arange(stop - samples, stop)
        return np.where((numbers >= 0) & (numbers < len(self.latest)), self.latest.take(numbers, mode="clip"), 0)


class _Filter:
    """A Kalman filter for each bin, whose state is the room's response."""

    def __init__(self) -> None:
        self._response = np.zeros((len(_RADIANS), TAPS), np.complex64)
        self._covariance = np.tile(_PRIOR, (len(_RADIANS), 1, 1))
        self._table_power = np.zeros(len(_RADIANS), np.float32)
        self.delayed_by = 0.0  # the samples by which the latest frame has moved the response

    def echo_in(self, captured: np.ndarray, played: np.ndarray, blocks_passed: int) -> np.ndarray:
        """The echo in a frame's spectrum. `played` has a row for each bin, and a column for each tap."""
        response, covariance = self._response, self._covariance
        turn = np.minimum(1, DRIFT_SAMPLES * blocks_passed * _RADIANS)[:, None] * response
        covariance += turn[:, :, None] * turn.conj()[:, None, :]
        covariance += (min(1, CHANGE * blocks_passed) * _power(response).sum(axis=1))[:, None, None] * _PRIOR
        expected = (response * played).sum(axis=1)
        error = captured - expected
        spread = np.einsum("bij,bj->bi", covariance, played.conj())
        doubt = (played * spread).sum(axis=1).real
        broken = doubt < 0  # by rounding, after which that bin would diverge
        covariance[broken], spread[broken], doubt[broken] = _PRIOR, 0, 0
        self._table_power = SMOOTHING * self._table_power + (1 - SMOOTHING) * _power(error)
        total = doubt + self._table_power + PRECISION * _power(played).sum(axis=1) + QUIET_POWER
        response += spread * (error / total)[:, None]
        spread /= np.sqrt(total)[:, None]
        covariance -= spread[:, :, None] * spread.conj()[:, None, :]
        echo = np.asarray((response * played).sum(axis=1))
        slope = _RADIANS * expected
        self.delayed_by = float(np.vdot(echo, slope).imag / (np.vdot(slope, slope).real + QUIET_POWER))
        return echo


class Canceller:
    """It gets all that is played and all that is captured, each as one unbroken stream."""

    def __init__(self) -> None:
        self.cleaned: Sound = np.zeros(BLOCK, np.float32)  # the latest block
        self.jumps = 0  # of the delay, so far. Some echo has got through just before each was noticed.
        self._played = _Stream(_KEPT + round(2 * LONGEST_DELAY_SECONDS * RATE))
        self._captured = _Stream(_KEPT)
        self._overlap = np.zeros(FRAME, np.float32)
        self._filter = _Filter()
        self._lag: int | None = None  # from a played sample's number to its echo's
        self._fraction = 0.0  # of a sample, which the true lag has beyond that
        self._drift = 0.0  # of the lag, in samples a block
        self._found: int | None = None  # by the last search. It takes two that agree to replace the lag.
        self._searched_at = self._filtered_at = self._spoke_at = 0
        self._cancelled: collections.deque[bool] = collections.deque(maxlen=JUDGED_BLOCKS)

    @property
    def works(self) -> bool:
        """Whether the table can be heard over the referee. It can with headphones too, which have no echo."""
        judged = len(self._cancelled)
        return judged >= FEWEST_JUDGED_BLOCKS and sum(self._cancelled) >= LEAST_CANCELLED * judged

    @property
    def played(self) -> Sound:
        """The last few seconds of it."""
        return self._played.latest

    def play(self, sound: Sound) -> None:
        self._played.add(sound)

    def capture(self, block: Sound, referee_speaks: bool) -> None:
        """It costs next to nothing while the referee is silent."""
        self._captured.add(block)
        self._follow_the_drift()
        frame = self._captured.latest[-FRAME:] * _WINDOW
        if referee_speaks:
            self._spoke_at = self._captured.end
            self._align()
            frame = np.fft.irfft(self._without_echo(np.fft.rfft(frame)))
        elif self._captured.end - self._spoke_at < PROBE_BLOCKS * BLOCK:
            self._align()  # The delay may have jumped in the referee's last word.
        self._overlap += frame * _WINDOW / _OVERLAP_GAIN
        self.cleaned, self._overlap = self._overlap[:BLOCK], np.concatenate([self._overlap[BLOCK:], _SILENT_BLOCK])

    def _follow_the_drift(self) -> None:
        if self._lag is not None:
            whole = round(self._fraction + self._drift)
            self._lag, self._fraction = self._lag + whole, self._fraction + self._drift - whole

    def _spectrum(self, end: int) -> np.ndarray:
        return np.fft.rfft(self._captured.until(end, FRAME) * _WINDOW)

    def _echo(self, spectrum: np.ndarray, end: int, lag: int) -> np.ndarray | None:
        """None where nothing was played."""
        played = self._played.until(end - lag + BLOCK, FRAME + (TAPS - 1) * BLOCK)
        if not played.any():
            return None
        frames = np.lib.stride_tricks.sliding_window_view(played, FRAME)[::-BLOCK]
        blocks_passed, self._filtered_at = max(1, (end - self._filtered_at) // BLOCK), end
        spectra = np.fft.rfft(frames * _WINDOW) * np.exp(-1j * self._fraction * _RADIANS)
        return self._filter.echo_in(spectrum, spectra.T, blocks_passed)

    def _without_echo(self, spectrum: np.ndarray) -> np.ndarray:
        end, lag = self._captured.end, self._lag
        echo = None if lag is None else self._echo(spectrum, end, lag)
        residual = spectrum if echo is None else spectrum - echo
        if self._is_loud(end, lag):
            before, after = (float(_power(each).mean()) / (_OVERLAP_GAIN * BLOCK) for each in (spectrum, residual))
            self._cancelled.append(after < max(CANCELLED * before, QUIET_POWER))
            if echo is not None and after < CANCELLED * before:
                drift = self._drift + DRIFT_GAIN * self._filter.delayed_by
                self._drift = max(-MOST_DRIFT, min(drift, MOST_DRIFT))
        if echo is None:
            return residual
        return np.asarray(residual * _power(residual) / (_power(residual) + LEFT_OVER * _power(echo) + QUIET_POWER))

    def _is_loud(self, end: int, lag: int | None) -> bool:
        """Whether the referee's sound is due in this frame. Without a delay, it has to have gone on for a while."""
        if lag is None:
            frames = self._played.latest[-PROBE_BLOCKS * BLOCK :].reshape(3, -1)
            return bool(np.square(frames).mean(axis=1).min() > QUIET_POWER)
        return bool(np.square(self._played.until(end - lag, FRAME)).mean() > QUIET_POWER)

    def _align(self) -> None:
        """After a new delay the filter starts afresh, and catches up on the sound in which it was found."""
        end = self._captured.end
        if self._lag is not None and self._is_lost(self._lag):
            self._lag = None
            self._cancelled.clear()
        latest = list(self._cancelled)[-SEARCH_BLOCKS:]
        if end - self._searched_at < SEARCH_BLOCKS * BLOCK or (self._lag is not None and all(latest)):
            return
        self._searched_at, lag = end, self._found_lag()
        found_before, self._found = self._found, lag
        if lag is None or _agree(lag, self._lag) or not (self._lag is None or _agree(lag, found_before)):
            return
        if not self.works:  # One that works goes on doing so, since the filter catches up at once.
            self._cancelled.clear()
        if self._lag is None or abs(lag - self._lag) > DRIFTED_SAMPLES:
            self.jumps += 1
        self._lag, self._filter = lag, _Filter()
        for earlier in range(end - PROBE_BLOCKS * BLOCK, end, BLOCK):
            self._echo(self._spectrum(earlier), earlier, lag)

    def _is_lost(self, lag: int) -> bool:
        """After a dropout in one stream the lag may point outside the other, or the filter may never recover."""
        behind = self._played.end - (self._captured.end - lag)
        has_failed = len(self._cancelled) >= PROBE_BLOCKS and not self.works
        return has_failed or not 0 <= behind <= len(self._played.latest) - FRAME

    def _found_lag(self) -> int | None:
        """By cross-correlation with the phase transform, which gives a sharp peak even for a voice."""
        probe, played = self._captured.latest[-PROBE_BLOCKS * BLOCK :], self._played.latest
        size = 1 << len(played).bit_length()
        cross = np.fft.rfft(played, size) * np.fft.rfft(probe * np.hanning(len(probe)), size).conj()
        if not (floor := float(np.abs(cross).mean()) * CANCELLED):
            return None
        correlation = np.abs(np.fft.irfft(cross / (np.abs(cross) + floor))[: len(played) - len(probe)])
        start = int(correlation.argmax())
        if correlation[start] < LEAST_PEAK * np.sqrt(np.square(correlation).mean()):
            return None
        return (self._captured.end - len(probe)) - (self._played.end - len(played) + start)


def _agree(lag: int, other: int | None) -> bool:
    return other is not None and abs(lag - other) <= FOLLOWED_SAMPLES


def _power(spectrum: np.ndarray) -> np.ndarray:
    return np.asarray(spectrum.real**2 + spectrum.imag**2)
