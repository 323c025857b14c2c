"""Analysis and synthesis of a voice with the WORLD vocoder."""

from dataclasses import dataclass, replace

import numpy as np
import pyworld

from kakerlak.audio.sound import RATE, Sound

# WORLD's frames are 5 ms apart.
FRAMES_A_SECOND = 200
FRAME_SAMPLES = RATE // FRAMES_A_SECOND
# At 16 kHz, WORLD uses an FFT of this many samples.
FFT_SIZE = 1024
BINS = FFT_SIZE // 2 + 1
# The frequency of each bin of a spectral envelope.
HERTZ = np.linspace(0, RATE / 2, BINS)
# The pitch may change by this share from one frame to the next, which is twice WORLD's default.
PITCH_JUMP = 0.2
# D4C calls a frame unvoiced under this score. WORLD's default of 0.85 would keep fewer frames voiced.
VOICING_THRESHOLD = 0.5
# This power is added to an envelope before anything takes its logarithm.
POWER_FLOOR = 1e-14
# A nasal has nearly all of its power below this frequency.
NASAL_BAND = HERTZ < 450
# A vowel has its formants in this band, which a closed mouth damps.
ORAL_BAND = (HERTZ > 600) & (HERTZ < 3500)
# A frame is nasal if the first band has this many times the power of the second, which is 14 dB.
NASAL_POWER_RATIO = 25


@dataclass(frozen=True)
class Analysis:
    """A voice as WORLD describes it, with one row for every frame."""

    pitch: np.ndarray  # in hertz, and 0 where the frame is unvoiced
    envelope: np.ndarray  # the spectral envelope, as the power in each bin
    aperiodicity: np.ndarray  # the share of noise in each bin

    @classmethod
    def analyse(cls, sound: Sound) -> "Analysis":
        samples = sound.astype(np.float64)
        pitch, times = pyworld.dio(samples, RATE, allowed_range=PITCH_JUMP)
        pitch = pyworld.stonemask(samples, pitch, times, RATE)
        envelope = pyworld.cheaptrick(samples, pitch, times, RATE)
        return cls(pitch, envelope, pyworld.d4c(samples, pitch, times, RATE, threshold=VOICING_THRESHOLD))

    def synthesise(self) -> Sound:
        parts = (self.pitch, self.envelope + POWER_FLOOR, self.aperiodicity)
        sound = pyworld.synthesize(*(np.ascontiguousarray(part, np.float64) for part in parts), RATE)
        return np.asarray(sound, np.float32)

    @property
    def frame_count(self) -> int:
        return len(self.pitch)

    @property
    def voiced(self) -> np.ndarray:
        """Whether each frame has a pitch."""
        return self.pitch > 0

    @property
    def power(self) -> np.ndarray:
        return np.asarray(self.envelope.sum(axis=1))

    @property
    def nasality(self) -> np.ndarray:
        """Each frame's power in the nasal band, as a multiple of that in the oral band."""
        return np.asarray(self.envelope[:, NASAL_BAND].sum(axis=1) / self.envelope[:, ORAL_BAND].sum(axis=1))

    @property
    def final_nasal(self) -> np.ndarray:
        """Whether each frame is a nasal that comes after the word's loudest frame."""
        return np.asarray((self.nasality > NASAL_POWER_RATIO) & (np.arange(self.frame_count) > self.power.argmax()))

    def frames(self, indices: np.ndarray) -> "Analysis":
        """Copy these frames, in this order."""
        return Analysis(self.pitch[indices], self.envelope[indices], self.aperiodicity[indices])

    def with_formants_raised(self, factor: float) -> "Analysis":
        """Warp the envelope, as if the vocal tract were shorter by the factor."""
        return replace(self, envelope=self.envelope[:, np.minimum(np.arange(BINS) / factor, BINS - 1).astype(int)])
