"""How likely what came true is, if an expert's ranges have a given bias.

A bias is held as `move` = ln(1 + shift) and `narrow` = ln(spread). With no true zero, `move` is the shift itself,
in stated σ. Both are arrays, and the question is the last axis of every result.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, betaln, digamma, expit, logit

from hotwash.dice.p_kill import Floats
from hotwash.studies.expert_scales import Z95, betas

NARROWEST = 8.0


@dataclass(frozen=True, eq=False)
class Ranges:
    """One expert's ranges and what came true, all `unbounded`."""

    low: Floats
    high: Floats
    actual: Floats
    scales: NDArray[np.str_]
    in_sigma: bool

    @cached_property
    def _is_beta(self) -> NDArray[np.bool_]:
        return np.asarray((self.scales == "probability") & (not self.in_sigma))

    @cached_property
    def _betas(self) -> tuple[Floats, Floats]:
        return betas(expit(self.low[self._is_beta]), expit(self.high[self._is_beta]))

    def _normal(self, move: Floats) -> tuple[Floats, Floats, Floats]:
        """The corrected centre, how fast it falls with `move`, and the stated σ."""
        middle, sigma = (self.low + self.high) / 2, (self.high - self.low) / (2 * Z95)
        if self.in_sigma:
            return middle - move * sigma, sigma, sigma
        linear, scaled = self.scales == "linear", middle * np.exp(-move.clip(-50, 50))
        return np.where(linear, scaled, middle - move), np.where(linear, scaled, 1), sigma

    def _shapes(self, move: Floats, narrow: Floats) -> tuple[Floats, Floats]:
        odds, concentration = self._betas
        odds, concentration = (odds - move).clip(-50, 50), concentration * np.exp(2 * narrow)
        return expit(odds) * concentration, expit(-odds) * concentration

    def terms(self, move: Floats, narrow: Floats) -> Floats:
        """Each question's log likelihood; its slopes in `move` and `narrow`; and roughly its curvature in each."""
        centre, fall, sigma = self._normal(move)
        z, w = (self.actual - centre) / sigma * np.exp(narrow), fall / sigma * np.exp(narrow)
        found = np.stack(np.broadcast_arrays(narrow - z * z / 2, -z * w, 1 - z * z, w * w, 2.0))
        if self._is_beta.any():
            (a, b), actual = self._shapes(move, narrow), self.actual[self._is_beta]
            log_p, log_q, both = -np.logaddexp(0, -actual), -np.logaddexp(0, actual), a + b
            by_a, by_b = log_p - digamma(a) + digamma(both), log_q - digamma(b) + digamma(both)
            found[..., self._is_beta] = [
                a * log_p + b * log_q - betaln(a, b),
                a * b / both * (by_b - by_a),
                2 * (a * by_a + b * by_b),
                a * b / both + (a * a + b * b) / both**2,
                2 + 2 / (1 + both),
            ]
        return found

    def likeliest(self, used: NDArray[np.bool_]) -> Floats:
        """`move` and `narrow` for each row of `used`, which picks questions. By damped Fisher scoring."""

        def at(bias: Floats) -> Floats:
            return np.asarray((self.terms(bias[0, :, None], bias[1, :, None]) * used).sum(axis=-1))

        bias, rate = np.zeros((2, len(used))), np.ones(len(used))
        now, stride = at(bias), np.array([[np.inf if self.in_sigma else 1], [1]])
        for _ in range(500):
            step = rate * (now[1:3] / np.maximum(now[3:], 1e-300)).clip(-stride, stride)
            tried = np.minimum(bias + step, [[np.inf], [NARROWEST]])
            if abs(tried - bias).max() < 1e-9:
                break
            then = at(tried)
            better = then[0] > now[0]
            bias, now = np.where(better, tried, bias), np.where(better, then, now)
            rate = np.where(better, np.minimum(rate * 1.5, 1), rate / 3)
        return bias

    def corrected(self, move: Floats, narrow: Floats) -> Floats:
        """The low and high ends, with each question's own bias taken out."""
        centre, _, sigma = self._normal(move)
        ends: Floats = centre + np.array([[-Z95], [Z95]]) * sigma * np.exp(-narrow)
        if self._is_beta.any():
            a, b = self._shapes(move[self._is_beta], narrow[self._is_beta])
            ends[:, self._is_beta] = logit(betaincinv(a, b, [[0.05], [0.95]]).clip([[1e-15], [2e-15]], 1 - 1e-15))
        return ends
