"""The chance that a candidate answer is right, and the least at which it is given."""

import math

# A logistic fit on half the held-back office questions. data/office/calibrate.py fits on all.
_BIAS, _PER_MARGIN, _PER_GAP = -1.28, 0.28, -0.44
THRESHOLD = 0.45


def confidence(margin: float, gap: float = 0.0) -> float:
    """From the reader's margin, and how far the passage's search score is below the best."""
    return (1 + math.tanh((_BIAS + _PER_MARGIN * margin + _PER_GAP * gap) / 2)) / 2
