"""The demo trial's synthetic batch: its four fighters and six raiders, simulated 30,000 times when first asked for.

Crews stream decoys mostly under heavy jamming, when the fight is already going badly. So runs with decoys succeed
less often, although decoys help. The longer-ranged loadout is the safest, but not the deadliest.
"""

import numpy as np
import pandas as pd

SEED = 2019
LOADOUTS = {"16 Long": [0.55] * 16, "12 Long + 4 Short": [0.55] * 12 + [0.75] * 4, "12 Better": [0.85] * 12 + [0] * 4}
"""Each missile's P_kill, in firing order."""
_EXPOSURE = np.array([0.62, 1.0, 1.15])
CHOICES = {
    "tiers": "Tactic, Scenario, Jamming; First look km, Decoys; Intercept rate, Blue losses; Raiders killed; Success",
    "weights": "Success: 100; Blue losses: -15; Raiders killed: 5",
}


def batch(runs: int = 30_000, seed: int = SEED) -> pd.DataFrame:
    dice = np.random.RandomState(seed)  # whose stream NumPy never changes

    def happens(p: float | np.ndarray, *times: int) -> np.ndarray:
        return dice.random_sample((*times, runs)) < p

    loadout, wall, flank = np.arange(runs) % len(LOADOUTS), happens(0.5), happens(0.5)
    jammed = happens(np.where(flank, 0.55, 0.3))
    decoys = happens(np.where(jammed, 0.85, 0.15))
    first_look = (72 - 24 * jammed + dice.normal(0, 9, runs)).round(1)
    p_intercept = (np.where(wall, 0.91, 0.72) - 0.2 * jammed + dice.normal(0, 0.06, runs)).clip(0.05, 1).round(2)
    threat = np.interp(first_look, [40, 80], [0.42, 0.08]) * np.where(decoys, 0.5, 1) * _EXPOSURE[loadout]
    losses = happens(threat, 4).sum(axis=0)
    fired = np.arange(16)[:, None] // 4 < 4 - losses / 2  # a lost fighter has fired about half its load
    p_kill = np.array(list(LOADOUTS.values()))[loadout].T
    kills = happens(p_kill * p_intercept * fired, 16).sum(axis=0).clip(max=6)
    success = happens(0.97 * 0.45 ** (6 - kills) * np.array([1, 0.95, 0.6, 0.2, 0.05])[losses])
    return pd.DataFrame(
        {
            "Run": np.arange(1, runs + 1),
            "Loadout": np.array(list(LOADOUTS))[loadout],
            "Tactic": np.where(wall, "Wall", "Grinder"),
            "Scenario": np.where(flank, "Flank", "Head-on"),
            "Jamming": np.where(jammed, "heavy", "light"),
            "First look km": first_look,
            "Decoys": np.where(decoys, "yes", "no"),
            "Intercept rate": p_intercept,
            "Blue losses": losses,
            "Raiders killed": kills,
            "Success": np.where(success, "yes", "no"),
        }
    )
