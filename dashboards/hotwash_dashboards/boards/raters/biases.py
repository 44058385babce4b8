"""Every rater's flags, and the evidence for one of them on that rater's own response strip."""

import numpy as np

from hotwash.errors import HotwashError
from hotwash.studies import rater_bias
from hotwash.studies.checklist import GO, NO_GO, Checklist, Marks
from hotwash.studies.rater_panel import Panel
from hotwash.studies.rater_scores import BIASES, Gap, Rater
from hotwash_dashboards import charts
from hotwash_dashboards.boards.raters.inputs import Inputs
from hotwash_dashboards.page import Button, Buttons, Chart, Column, Page, Row, Set, Span, Stack, Table, Text
from hotwash_dashboards.wording import counted, decimal, listed, percent, signed


def page(panel: Panel, inputs: Inputs) -> Page:
    raters = sorted(panel.raters, key=lambda rater: (not rater.set_aside, not rater.flags))
    if not (picked := next((rater for rater in raters if inputs.rater in (None, rater.code)), None)):
        raise HotwashError(f'There is no rater "{inputs.rater}". The codes run from R1 to R{len(raters)}')
    bias: str = inputs.bias or [*picked.flags, "anchoring"][0]
    said, marked = _evidence(panel.checklist, picked.findings[bias])
    titles = ("Consistency gap (size)", "Consistency impact", "Accuracy gap (size)", "Accuracy impact")
    columns = [Column("Rater", "name"), Column("Scale"), Column("Flags"), *(Column(t, "number") for t in titles)]
    rows = [
        Row(
            [inputs.called(rater), rater.scale, _flags(rater), *_gap(rater.consistency), *_gap(rater.accuracy)],
            Set({"rater": rater.code, "bias": None}),
            rater is picked,
        )
        for rater in raters
    ]
    buttons = [Button("◆ " * (b in picked.flags) + b.title(), Set({"bias": b}), b == bias) for b in BIASES]
    title = f"{inputs.called(picked)}'s scores in turn, with the evidence on {bias} as ◆"
    strip = Chart("strip", title, _strip(panel.checklist, picked, bias, marked))
    return Page(
        _headline(panel),
        f"{inputs.called(picked)}, {bias}{' flagged' if bias in picked.flags else ' not flagged'}: {said}.",
        Stack([Table("raters", columns, rows), Buttons(buttons), strip]),
        idle=["by"],
        held={"rater": picked.code},
    )


def _headline(panel: Panel) -> str:
    aside, asked = len(panel.raters) - len(panel.kept), sum(bool(rater.flags) for rater in panel.kept)
    untested = [
        bias
        for bias in ("anchoring", "contrast")
        if all(isinstance(rater.findings[bias], rater_bias.Untested) for rater in panel.raters)
    ]
    found = f"{aside} of {counted(len(panel.raters), 'rater')} show{'s' * (aside == 1)} a sign of bias."
    found = found if aside or not asked else f"No rater of {len(panel.raters)} is set aside."
    ask = f" Ask {counted(asked, 'other' if aside else 'rater')} about their overall score." if asked else ""
    return found + ask + (f" Not tested: {listed(untested)}." if untested else "")


def _flags(rater: Rater) -> Text:
    if not rater.flags:
        return Span("none", "quiet")
    return Span(f"◆ {', '.join(rater.flags)}", "accent") if rater.set_aside else "◇ confirmation: ask"


def _gap(gap: Gap | None) -> list[str]:
    return [f"{signed(gap.mean, 2)} ({decimal(gap.size, 2)})", percent(gap.impact, 0)] if gap else ["–", "–"]


def _share(share: rater_bias.Share) -> str:
    return f"{share.count} of {share.of} ({percent(share.share, 0)})"


def _evidence(checklist: Checklist, found: rater_bias.Finding) -> tuple[str, Marks]:
    match found:
        case rater_bias.Performance():
            return f"no answer on {_share(found.unanswered)} items", found.unanswered.hits
        case rater_bias.Anchoring():
            said = f"began with {found.verdict}, and kept to it on {_share(found.kept)} items that test it"
            return said, found.kept.hits & found.kept.judged
        case rater_bias.Confirmation():
            said = f"overall is {signed(found.overall)} steps from its parts, and other levels {signed(found.trend)}"
            return said, checklist.overall & checklist.levels
        case rater_bias.Contrast():
            return f"{found.way} than the key on {_share(found.before)}, then {_share(found.after)}", found.before.hits
    return f"it cannot be tested, as {found.why}", np.full(len(checklist.items), False)


def _strip(checklist: Checklist, rater: Rater, bias: str, marked: Marks) -> charts.Part:
    scores, size = rater.sheet.scores, len(checklist.items)
    x, y, end = np.arange(1, size + 1), np.nan_to_num(scores, nan=-0.25), size + 0.5
    data = [charts.band([0.5, end], [NO_GO] * 2, [GO] * 2, "accent")]
    held, name = (checklist.of_parts(scores), "its parts") if bias == "confirmation" else (checklist.key, "key")
    data.append(charts.line(np.repeat(x, 2) + np.tile([-0.5, 0.5], size), np.repeat(held, 2), "quiet", width=2))
    labels = [charts.label(end, held[~np.isnan(held)][-1], name, at="right")] if np.isfinite(held).any() else []
    if bias == "contrast" and checklist.turn is not None:
        turn = size - checklist.after(checklist.turn).sum() + 0.5
        data.append(charts.line([turn, turn], [-0.35, 1.2], "quiet", width=2, dash="dot"))
        labels.append(charts.label(turn, 1.17, "after the first contrary task", at="right"))
    for some, tone, symbol, wide in ((~marked, "quiet", "circle", 7), (marked, "accent", "diamond", 11)):
        says = [checklist.items[place] for place in np.flatnonzero(some).tolist()]
        data.append(charts.dots(x[some], y[some], tone, symbol=symbol, size=wide - 3 * (size > 80), says=says))
    ticks = {"tickvals": [-0.25, 0.2, 0.85], "ticktext": ["no answer", "No-Go", "Go"], "showgrid": False}
    across = charts.count_axis("items, in the order asked", 0, end + size * 0.08)
    return charts.figure(data, across, charts.axis("", -0.37, 1.28, zeroline=False, **ticks), labels, margin={"l": 5.5})
