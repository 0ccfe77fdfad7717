"""Rewrites a pasted stat block, which is a row of headings over a row of numbers, as pairs of name and number."""

import re

_FENCE = re.compile(r"```(?:[a-z]+(?=\n))?")
# A cell of the rule under a Markdown table's header, as in `|:---:|`.
_RULED = re.compile(r"(?<=\|) *:?-{2,}:? *(?=\|)")
_CELL = r"(?:[+-]?[0-9]+%?|[-—])(?![^\s|])"
# Two or more cells of numbers or dashes, as in `35 30 - 42` or `| 35 | 30% |`.
_ROW = re.compile(rf"(?<![^\s|]){_CELL}(?:[ \t|]+{_CELL})+")
# One number with spaces between its thousands, such as `1 200 000`.
_ONE_NUMBER = re.compile(r"[+-]?[0-9]{1,3}(?: [0-9]{3})+")


def _cells(row: str) -> list[str]:
    cells = re.split(r"[|\t]", row) if re.search(r"[|\t]", row.strip()) else row.split()
    return [cell.strip() for cell in cells if cell.strip()]


def paired(text: str) -> str:
    """The text with each block rewritten as pairs. Rows that do not match are left for the reader to refuse."""
    text = _RULED.sub("", _FENCE.sub("\n", text))
    done = ""
    start = 0
    for row in _ROW.finditer(text):
        before = text[start : row.start()]
        above, _, head = before.rstrip(" \t\n|").rpartition("\n")
        headings = _cells(head)
        numbers = row[0].replace("|", " ").split()
        # A command's option has no line breaks, and there `Iron mine 1 200` is one name with one number.
        is_a_row = "\n" in before[len(above) + 1 :] or (len(numbers) > 2 and not _ONE_NUMBER.fullmatch(row[0]))
        if is_a_row and len(headings) == len(numbers) and not re.search(r"[0-9]", head):
            done += f"{above}\n"
            for name, cell in zip(headings, numbers, strict=True):
                value = "0" if cell in ("-", "—") else cell
                done += f"{name} {value}\n"
            start = row.end()
    return done + text[start:]
