"""A ledger as a spreadsheet and as a chart."""

import csv
import io
from collections.abc import Sequence
from itertools import accumulate

from bot.services.economy.ledger import Ledger, TurnTotal

_INK, _BAR, _DEBT = "#1f4e79", "#8fb8de", "#d98880"


def spreadsheet(book: Ledger) -> bytes:
    """CSV with a byte order mark, without which Excel misreads accents."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["Turn", "Kind", "Line", "Amount", "Treasury"])
    for line, held in zip(book.lines, accumulate(line.amount for line in book.lines), strict=True):
        # A leading apostrophe keeps a spreadsheet from running the text as a formula.
        label = f"'{line.label}" if line.label.startswith(("=", "+", "-", "@", "＝")) else line.label
        writer.writerow([line.turn, line.kind, label, line.amount, held])
    return out.getvalue().encode("utf-8-sig")


def places(totals: Sequence[TurnTotal]) -> list[int]:
    """Where each total goes on the chart. What was there at the start comes just before the first turn."""
    start = min((each.turn for each in totals if each.turn), default=1) - 1
    return [each.turn or start for each in totals]


def chart(totals: Sequence[TurnTotal]) -> bytes:
    """A PNG that reads at a phone's width. Matplotlib is slow to import and to draw, so call this off the loop."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(4.2, 2.8), dpi=160, layout="constrained")
    axes = figure.subplots()
    turns = places(totals)
    colors = [_BAR if each.net >= 0 else _DEBT for each in totals]
    axes.bar(turns, [each.net for each in totals], color=colors, label="Net income")
    axes.plot(turns, [each.treasury for each in totals], color=_INK, marker="o", markersize=4, label="Treasury")
    axes.axhline(0, color="gray", linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set_xlim(min(turns) - 0.7, max(*turns, min(turns) + 3) + 0.7)
    axes.set_xlabel("Turn")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    out = io.BytesIO()
    figure.savefig(out, format="png")
    return out.getvalue()
