"""Numbers into words. Probabilities are 0–1 until they pass through here."""

from collections.abc import Sequence
from decimal import Decimal
from math import floor

_HAIR = 1e-8  # of the last digit shown: a half that floating point left just short still rounds up


def decimal(value: float, places: int = 1) -> str:
    """Round half away from zero."""
    steps = floor(abs(value) * 10**places + 0.5 + _HAIR)
    return f"{'−' if value < 0 and steps else ''}{steps / 10**places:,.{places}f}"


def signed(value: float, places: int = 1) -> str:
    text = decimal(value, places)
    return text if text.startswith("−") else f"+{text}"


def percent(p: float, places: int = 2) -> str:
    """Only the certain and the impossible print as 100% and 0%."""
    text, step = decimal(p * 100, places), 10**-places
    if p < 1 and float(text) == 100:
        return f">{decimal(100 - step, places)}%"
    if p > 0 and float(text) == 0:
        return f"<{decimal(step, places)}%"
    return f"{text}%"


def roughly(p: float) -> str:
    """Whole percent, for a sentence, and finer near the ends."""
    return percent(p, 0 if 0.01 <= p <= 0.99 or p in (0, 1) else 2)


def setting(p: float) -> str:
    """A probability that was given, not worked out, with the digits it was given."""
    return f"{Decimal(f'{p:.10g}').scaleb(2).normalize():f}%"


def one_in(p: float, unit: str = "run") -> str:
    """Odds as a room says them: "1 run in 9", "7 runs in 10". With no unit, "1 in 9"."""

    def say(some: int, among: str) -> str:
        return f"{counted(some, unit) if unit else some} in {among}"

    if p in (0, 1):
        return (f"every {unit}" if p else f"no {unit}") if unit else percent(p, 0)
    if p >= 0.995:
        return f"almost every {unit}" if unit else percent(p, 0)
    if p >= 0.95:
        return say(int(decimal(p * 100, 0)), "100")
    if p >= 0.36:
        tenths = int(decimal(p * 10, 0))
        return say(1, "2") if tenths == 5 else say(tenths, "10")
    if p < 1e-12:
        return f"under {say(1, 'a trillion')}"
    for size, name in ((1e9, "billion"), (1e6, "million")):
        if 1 / p >= size:
            return say(1, f"{decimal(1 / p / size).removesuffix('.0')} {name}")
    return say(1, decimal(1 / p, 0))


def counted(count: int, noun: str) -> str:
    """ "1 miss", "2 misses"."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "ch")) else "s")


def all_of(count: int, noun: str) -> str:
    """ "the one target", "both targets", "all 6 targets"."""
    return {1: f"the one {noun}", 2: f"both {plural(noun)}"}.get(count, f"all {counted(count, noun)}")


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def sentence(text: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def clipped(text: str, most: int = 24) -> str:
    """A user's name for something, cut in the middle if it would crowd out the sentence round it."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"
