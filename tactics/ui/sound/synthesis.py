"""The layers that a sound is built from. Each is an array of samples between -1 and 1, and times are in seconds."""

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 44_100
_DIES_AWAY = 6
"""A layer falls to e to the power of minus this over its length, which is 52 dB down."""
_EDGE_S = 0.001
"""The least rise and fall. A wave that starts or stops more sharply clicks."""


class Maker:
    """Makes the layers of one take of a sound. Takes differ in their noise and pitch, so that repeats do not tire."""

    def __init__(self, seed: int, pitch: float = 1) -> None:
        self._random, self._pitch = np.random.default_rng(seed), pitch

    def thump(self, from_hz: float, to_hz: float, length: float) -> Wave:
        """A tone that drops in pitch, as a drum's does. It is overdriven, so that small speakers can play it."""
        hertz = to_hz + (from_hz - to_hz) * np.exp(-_times(length) * 8 / length)
        tone = np.sin(2 * np.pi * self._pitch * np.cumsum(hertz) / RATE)
        return np.asarray(np.tanh(2.5 * tone * _envelope(length)))

    def noise(self, low_hz: float, high_hz: float, length: float, rise: float = _EDGE_S) -> Wave:
        """A burst of noise within a band, which swells for `rise` seconds."""
        return self._band(low_hz, high_hz, length) * _envelope(length, rise)

    def ring(self, length: float, *hertz: float) -> Wave:
        """A struck object with these partials. The later ones are fainter, and die sooner."""
        times = _times(length)
        partials = (
            np.sin(2 * np.pi * each * self._pitch * times) * np.exp(-times * n / length) / (1 + n / 2)
            for n, each in enumerate(hertz)
        )
        return _scaled(sum(partials, np.zeros_like(times)) * _envelope(length))

    def rush(self, from_hz: float, to_hz: float, length: float) -> Wave:
        """Air that swells and fades while its pitch slides, as round a swung blade."""
        share = _times(length) / length
        slide = np.sin(2 * np.pi * self._pitch * np.cumsum(from_hz * (to_hz / from_hz) ** share) / RATE)
        return _scaled(self._band(20, min(from_hz, to_hz) / 2, length) * slide * np.sin(np.pi * share) ** 2)

    def scatter(self, count: int, low_hz: float, high_hz: float, length: float) -> Wave:
        """Small ticks that thin out, as of splinters, grit or embers."""
        shares = self._random.random(count) ** 1.7
        centers = self._random.uniform(low_hz, high_hz, count)
        ticks = (
            after(share * length, (1 - 0.85 * share) * self.noise(center * 0.8, center * 1.25, 0.035))
            for share, center in zip(shares, centers, strict=True)
        )
        return mixed(*ticks)

    def horn(self, hertz: float, length: float) -> Wave:
        """A held note, always at its true pitch."""
        times = _times(length)
        swell = np.minimum(1, times / 0.035) * np.minimum(1, (length - times) / (0.6 * length)) ** 2
        partials = (np.sin(2 * np.pi * hertz * n * times) * swell ** (1 + n / 3) / n**1.2 for n in range(1, 8))
        return _scaled(sum(partials, np.zeros_like(times)))

    def _band(self, low_hz: float, high_hz: float, length: float) -> Wave:
        count = len(_times(length))
        size = 1 << count.bit_length()
        hertz = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1) / self._pitch
        passed = 1 / ((1 + (low_hz / hertz) ** 4) * (1 + (hertz / high_hz) ** 4))
        return _scaled(np.fft.irfft(np.fft.rfft(self._random.standard_normal(size)) * passed)[:count])


def after(delay: float, wave: Wave) -> Wave:
    return np.concatenate((np.zeros(round(delay * RATE)), wave))


def mixed(*layers: Wave) -> Wave:
    """The layers added together, and scaled so that the highest peak is 1."""
    whole = np.zeros(max(map(len, layers)))
    for layer in layers:
        whole[: len(layer)] += layer
    return _scaled(whole)


def _times(length: float) -> Wave:
    return np.arange(round(length * RATE), dtype=np.float64) / RATE


def _envelope(length: float, rise: float = _EDGE_S) -> Wave:
    times = _times(length)
    edges = np.minimum(1, times / rise) * np.minimum(1, (length - times) / (10 * _EDGE_S))
    return np.asarray(edges * np.exp(-_DIES_AWAY * np.maximum(0, times - rise) / (length - rise)))


def _scaled(wave: Wave) -> Wave:
    return np.asarray(wave / np.abs(wave).max())
