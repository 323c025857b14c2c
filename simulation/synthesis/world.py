"""Analysis and synthesis of a voice with the WORLD vocoder."""

from dataclasses import dataclass, replace

import numpy as np
import pyworld

from kakerlak.audio.sound import RATE, Sound

# These are WORLD's frames, and the frequencies of its spectral envelope at 16 kHz.
FRAMES_A_SECOND = 200
HERTZ = np.fft.rfftfreq(1024, 1 / RATE)


@dataclass(frozen=True)
class Analysis:
    """A voice as WORLD describes it, with one row for every frame."""

    pitch: np.ndarray  # in hertz, and 0 where the frame is unvoiced
    envelope: np.ndarray  # the spectral envelope, as the power in each bin
    aperiodicity: np.ndarray  # the share of noise in each bin

    @classmethod
    def analyse(cls, sound: Sound) -> "Analysis":
        """WORLD's default limits on a jump in pitch and on voicing would keep too few frames voiced."""
        samples = sound.astype(np.float64)
        pitch, times = pyworld.dio(samples, RATE, allowed_range=0.2)
        pitch = pyworld.stonemask(samples, pitch, times, RATE)
        envelope = pyworld.cheaptrick(samples, pitch, times, RATE)
        return cls(pitch, envelope, pyworld.d4c(samples, pitch, times, RATE, threshold=0.5))

    def synthesise(self) -> Sound:
        parts = (self.pitch, self.envelope + 1e-14, self.aperiodicity)
        return pyworld.synthesize(*(np.ascontiguousarray(part, np.float64) for part in parts), RATE).astype(np.float32)

    @property
    def voiced(self) -> np.ndarray:
        return self.pitch > 0

    def frames(self, indices: np.ndarray) -> "Analysis":
        """Copy these frames, in this order."""
        return Analysis(self.pitch[indices], self.envelope[indices], self.aperiodicity[indices])

    def with_formants_raised(self, factor: float) -> "Analysis":
        """Warp the envelope, as if the vocal tract were shorter by the factor."""
        bins = np.minimum(np.arange(len(HERTZ)) / factor, len(HERTZ) - 1).astype(int)
        return replace(self, envelope=self.envelope[:, bins])
