"""Shares and their differences, each with its 95% interval."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.959964
_UNSEEN_UPSETS = 1.0


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """The distance from the value to the farther end of the interval."""
        return max(self.value - self.low, self.high - self.value)


def share(count: float, fights: float) -> Estimate:
    """Wilson's interval with the continuity correction, without which it holds only 84% of the time near 0 and 1."""
    if not fights:
        return Estimate(0, 0, 1)

    def bound(corrected: float, z: float) -> float:
        spread = sqrt(corrected * (fights - corrected) / fights + z * z / 4)
        return (corrected + z * z / 2 + z * spread) / (fights + z * z)

    low = bound(count - 0.5, -_Z) if count > 0.5 else 0.0
    high = bound(count + 0.5, _Z) if count < fights - 0.5 else 1.0
    return Estimate(count / fights, low, high)


def paired_difference(gained: int, lost: int, fights: int) -> Estimate:
    """Bonett and Price's interval. Of seeds fought both ways, `gained` became wins and `lost` ceased to be."""
    up, down = (gained + 1) / (fights + 2), (lost + 1) / (fights + 2)
    reach = _Z * sqrt((up + down - (up - down) ** 2) / (fights + 2))
    return Estimate((gained - lost) / max(fights, 1), max(-1.0, up - down - reach), min(1.0, up - down + reach))


def narrowed_share(mean: float, squares: float, count: int, fights: int) -> Estimate:
    """The interval of an adjusted share, given the mean of the adjusted results and their sum of squares about it.

    It is the plain interval for as many fights as the adjusted ones are worth. A few upsets that no luck explains are
    added to both sums of squares, so that near 0 and 1, where few have been seen, little is claimed.
    """
    worth = fights * (count * (fights - count) / fights + _UNSEEN_UPSETS) / (squares + _UNSEEN_UPSETS)
    return share(min(max(mean, 0.0), 1.0) * worth, worth)


def narrowed_difference(mean: float, squares: float, fights: int) -> Estimate:
    """The interval of an adjusted change. As in `paired_difference`, it allows for one more seed each way."""
    value, reach = min(max(mean, -1.0), 1.0), _Z * sqrt(squares + 2 + _UNSEEN_UPSETS) / fights
    return Estimate(value, max(-1.0, value - reach), min(1.0, value + reach))
