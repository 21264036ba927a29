"""The 2×2 zero-sum game [[a, b], [c, d]], correctly rounded."""

from ludosheet.core.decimals import scaled_to_whole


def value(a: float, b: float, c: float, d: float) -> float:
    maximin = max(min(a, b), min(c, d))
    if maximin == min(max(a, c), max(b, d)):
        return maximin
    # In doubles the formula loses everything to an offset or a scale, so divide once, at the end.
    (p, q, r, s), scale = scaled_to_whole((a, b, c, d))
    return (p * s - q * r) / ((p - q - r + s) * scale)
