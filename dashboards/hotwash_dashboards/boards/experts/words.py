"""Experts, their biases and their numbers, in words."""

from collections.abc import Sequence
from math import floor, log10
from string import ascii_uppercase

from hotwash.studies.expert_bias import Bias
from hotwash.studies.experts import Expert
from hotwash_dashboards.wording import decimal, listed, percent, signed

POOLS = {"equal": "Equal", "weighted": "Weighted", "corrected": "Corrected"}


def code(place: int) -> str:
    """Expert A to Expert Z, then Expert AA."""
    rounds, letter = divmod(place, 26)
    return f"Expert {ascii_uppercase[rounds - 1] if rounds else ''}{ascii_uppercase[letter]}"


def amount(value: float, scale: str = "linear") -> str:
    """To three figures or more."""
    if scale == "probability":
        return percent(value, 1).replace(".0%", "%") if value >= 0.001 else f"{amount(value * 100)}%"
    if value and not 1e-4 <= abs(value) < 1e7:
        return f"{value:.3g}".replace("-", "−")
    text = decimal(value, max(2 - floor(log10(abs(value) or 1)), 0))
    return text.rstrip("0").rstrip(".") if "." in text else text


def between(ends: Sequence[float], scale: str) -> str:
    return f"{amount(ends[0], scale)} to {amount(ends[-1], scale)}"


def shift(value: float, bias: Bias) -> str:
    size = value if bias.in_sigma else value * 100
    text = signed(size, int(bias.in_sigma)) if abs(size) < 1e5 else f"{size:+.1e}".replace("-", "−")
    return text + ("σ" if bias.in_sigma else "%")


def shifts(bias: Bias) -> str:
    return f"{shift(bias.shift, bias)} ({' to '.join(shift(end, bias) for end in bias.shift_interval)})"


def spreads(bias: Bias) -> str:
    best, low, high = (
        decimal(each, 2) if each >= 0.1 else f"{each:.2g}" for each in (bias.spread, *bias.spread_interval)
    )
    return f"{best} ({low} to {high})"


def verdict(expert: Expert) -> str:
    """What follows the expert's name in a sentence."""
    if not (bias := expert.bias):
        return "cannot be scored"
    found = [("", "guesses high", "guesses low")[bias.leans], ("", "is too vague", "is overconfident")[bias.width]]
    return listed(list(filter(None, found))) or "shows no clear bias"


def meaning(bias: Bias) -> list[str]:
    """The two numbers, spelled out."""
    size, way = shift(abs(bias.shift), bias).removeprefix("+"), "above" if bias.shift > 0 else "below"
    return [
        f"Shift: the middles sit about {size} {way} the truth{'' if bias.leans else ', which may be chance'}.",
        f"Spread: the ranges have about {amount(float(f'{bias.spread * 100:.2g}'))}% of the width they need"
        f"{'' if bias.width else ', which may be chance'}.",
    ]


def advice(expert: Expert) -> str:
    if not (bias := expert.bias):
        return f"{expert.why_no_bias}."
    steps = [
        ("", "aim lower", "aim higher")[bias.leans],
        f"make each range about {amount(float(f'{1 / bias.spread:.2g}'))} times as wide" if bias.width else "",
    ]
    todo = listed(list(filter(None, steps)))
    return f"Feedback: {todo}." if todo else "Feedback: these questions give no reason to change."
