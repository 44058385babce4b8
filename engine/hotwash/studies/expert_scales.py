"""The scales that a question is asked on, and the distributions that a 90% range stands for."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize.elementwise import find_root
from scipy.special import betainc, btdtrib, expit, logit, ndtri

from hotwash.dice.p_kill import Floats
from hotwash.errors import HotwashError

SCALES = ("linear", "log", "probability")
LEVELS = np.array([0.05, 0.5, 0.95])
Z95 = float(ndtri(0.95))


def unbounded(values: ArrayLike, scales: ArrayLike) -> Floats:
    """Values as they are, as logs or as logits. The last axis is the question."""
    found, scales = np.array(values, dtype=float), np.asarray(scales)
    for scale, change in (("log", np.log), ("probability", logit)):
        found[..., scales == scale] = change(found[..., scales == scale])
    return found


def natural(values: ArrayLike, scales: ArrayLike) -> Floats:
    """The reverse of `unbounded`."""
    found, scales = np.array(values, dtype=float), np.asarray(scales)
    for scale, change in (("log", np.exp), ("probability", expit)):
        found[..., scales == scale] = change(found[..., scales == scale].clip(-700, 700))
    return found


def betas(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """The betas with these 5% and 95% points, as the logit of the mean and the concentration."""

    def beyond_high(log_a: Floats, low: Floats, high: Floats) -> Floats:
        return np.asarray(betainc(np.exp(log_a), btdtrib(np.exp(log_a), 0.05, low), high) - 0.95, dtype=float)

    root = find_root(beyond_high, (-5.0, 20.0), args=(low, high))
    if not root.success.all():
        first = root.success.argmin()
        raise HotwashError(f"No beta distribution fits the range {low[first]} to {high[first]}. Use the log scale")
    a = np.exp(root.x)
    b = btdtrib(a, 0.05, low)
    return np.log(a / b), a + b
