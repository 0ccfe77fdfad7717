"""Reads a GM's wage chart from a file or a form. Untidy charts are read, and doubtful ones are refused by row."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from bot.services.parsing.spreadsheets import (
    DELIMITERS,
    HEADER_WITHIN_ROWS,
    Cell,
    Formula,
    SheetRow,
    text_rows,
    workbook_rows,
)
from bot.services.parsing.uploads import decode
from rules import names
from rules.economy.wages import WAGES, Wage
from rules.errors import Refusal
from rules.war.troops import PROFILE_LIMITS, Troop, TroopProfile

MAX_BYTES = 1024 * 1024
MAX_ROLES = 200
MAX_DAY_WAGE = 1_000_000
MAX_DAYS = 31

# For each column, the headings that mean it, best first.
_HEADINGS = {
    "Role": ("role", "roles", "job", "jobs", "occupation", "profession"),
    "Day wage": ("daywage", "daywages", "dailywage", "wageperday", "wage", "wages", "pay"),
    "Days": ("days", "daysamonth", "dayspermonth", "daysworked", "workingdays"),
}
# A heading that names one of these periods is not in the column's own unit.
# The patterns match in "Wage (per month)" and "Days (wk)".
_OTHER_PERIODS = {
    "Day wage": (
        r"hour|week|fortnight|month|season|quarter|year|annu|turn|\b(?:hr?|wk?|mo?|mth|yr?)\b",
        "one day's wage",
    ),
    "Days": (r"week|fortnight|season|quarter|year|annu|\b(?:wk?|yr?)\b", "the days worked in a month"),
}
# With no Days column, a standard role keeps its days, and any other is paid for the whole month.
_USUAL_DAYS = {wage.role: wage.days for wage in WAGES}
WHOLE_MONTH = 30
_SHOOTS = dict.fromkeys(("shoots", "yes", "y", "x", "true", "1", "1.0"), True)
_SHOOTS |= dict.fromkeys(("", "-", "no", "n", "false", "0", "0.0"), False)
_TOTALS = {"total", "totals", "subtotal", "grand total", "sum"}
_NO_HEADER = "I cannot find the chart's header. Put a row with Role, Day wage and Days above the roles."

# A number under each decimal mark: its whole part, grouped or not, and its fraction.
# With "." as the mark it matches "1,200.50", and with "," it matches "1.200,50".
_NUMBERS = {
    mark: re.compile(rf"([-+]?(?:\d+|[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+)|(?=[{mark}]\d))(?:[{mark}](\d*))?")
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class _Columns:
    role: int = 0
    day_wage: int = 1
    days: int | None = 2
    width: int = 3
    # Skill, Damage, Guard and Morale, if the chart has all four.
    profile: tuple[int, ...] = ()
    shoots: int | None = None


def read_chart(data: bytes) -> tuple[Wage, ...]:
    """Read a CSV, TSV, plain text or XLSX file whose header names Role, Day wage and perhaps Days."""
    _check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old XLS file or has a password. Save it as XLSX or CSV, with no password.")
    if data.startswith(b"PK\x03\x04"):
        return _under_header(workbook_rows(data, _is_header), commas=False)
    text = decode(data)
    delimiter = _header_delimiter(text)
    if delimiter is None:
        raise Refusal(_NO_HEADER)
    return _under_header(text_rows(text, delimiter), commas=delimiter == ",")


def read_typed_chart(text: str) -> tuple[Wage, ...]:
    """Read one `role, wage, days` to a line, with or without a header."""
    _check_size(len(text))
    if delimiter := _header_delimiter(text):
        return _under_header(text_rows(text, delimiter), commas=delimiter == ",")
    first = text.strip().partition("\n")[0]
    delimiter = next((each for each in DELIMITERS[:-1] if first.count(each) >= 2), ",")
    return _wages(list(text_rows(text, delimiter)), _Columns(), loose=True)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"That chart is larger than the limit of {MAX_BYTES >> 20} MB. Send only the roles and wages.")


def _headings(row: SheetRow) -> list[str]:
    """Each cell without its case, spacing, punctuation or a unit in brackets."""
    return [re.sub(r"\(.*\)|[\W_]", "", names.key(str(cell)[:60])) if cell else "" for cell in row.cells]


def _is_header(row: SheetRow) -> bool:
    found = set(_headings(row))
    return sum(not found.isdisjoint(headings) for headings in _HEADINGS.values()) >= 2


def _header_delimiter(text: str) -> str | None:
    """The delimiter that reveals a header. A title or a `sep=` line above it then needs no reading."""
    for delimiter in DELIMITERS:
        # What is malformed under one delimiter may be sound under the next.
        with suppress(Refusal):
            if any(map(_is_header, islice(text_rows(text, delimiter), HEADER_WITHIN_ROWS))):
                return delimiter
    return None


def _under_header(rows: Iterable[SheetRow], *, commas: bool) -> tuple[Wage, ...]:
    rest = iter(rows)
    header = next(filter(_is_header, rest), None)
    if header is None:
        raise Refusal(_NO_HEADER)
    below = list(rest)
    role, day_wage, days = (_column_of(header, column) for column in _HEADINGS)
    found = _headings(header)
    profile = tuple(map(found.index, PROFILE_LIMITS)) if set(found) >= PROFILE_LIMITS.keys() else ()
    shoots = found.index("shoots") if profile and "shoots" in found else None
    lacking = [name.title() for name in PROFILE_LIMITS if name not in found]
    if len(lacking) == 1:
        raise Refusal(f"Row {header.number}: a troop's profile also needs a {lacking[0]} column. Add one.")
    if role is None:
        raise _missing_column(header, "Role")
    if day_wage is None:
        raise _missing_column(header, "Day wage")
    # Any other column of numbers may be the days under a heading that is not known.
    if days is None and _has_other_numbers(below, known_columns={role, day_wage, shoots, *profile}):
        raise _missing_column(header, "Days")
    return _wages(below, _Columns(role, day_wage, days, len(header.cells), profile, shoots), loose=commas)


def _missing_column(header: SheetRow, column: str) -> Refusal:
    return Refusal(f"Row {header.number}: the header has no {column} column. Add one with that heading.")


def _has_other_numbers(rows: list[SheetRow], known_columns: set[int | None]) -> bool:
    for row in rows:
        for at, cell in enumerate(row.cells):
            if at not in known_columns and (isinstance(cell, float | Formula) or _readings(cell)):
                return True
    return False


def _column_of(header: SheetRow, column: str) -> int | None:
    """The index of the header's cell for this column, or None if it has none."""
    found = _headings(header)
    heading = next((heading for heading in _HEADINGS[column] if heading in found), None)
    if heading is None:
        return None
    if found.count(heading) > 1:
        raise Refusal(f"Row {header.number}: the header has {column} twice. Rename or remove one of them.")
    place = found.index(heading)
    cell = header.at(place)
    if column in _OTHER_PERIODS:
        periods, wanted = _OTHER_PERIODS[column]
        if re.search(periods, names.key(str(cell)[:60])):
            raise Refusal(f"Row {header.number}: “{_shown(cell)}” is not {wanted}. Give that, headed {column}.")
    return place


def _own_columns(row: SheetRow, columns: _Columns) -> _Columns:
    """The columns for this row. With no header, a line that runs to seven cells has a profile after its days."""
    has_a_profile = columns == _Columns() and row.at(6) != ""
    return replace(columns, width=8, profile=(3, 4, 5, 6), shoots=7) if has_a_profile else columns


def _profile(row: SheetRow, columns: _Columns, decimal_comma: bool) -> TroopProfile | None:
    if all(row.at(column) in ("", "-") for column in columns.profile):
        return None
    numbers = {}
    for (name, most), column in zip(PROFILE_LIMITS.items(), columns.profile, strict=True):
        if row.at(column) == "":
            raise Refusal(f"its profile has no {name.title()}. Give all four numbers, or none.")
        numbers[name] = _whole(row, column, name.title(), range(most + 1), decimal_comma)
    shoots = "" if columns.shoots is None else names.key(str(row.at(columns.shoots))[:60])
    if shoots not in _SHOOTS:
        raise Refusal(f"“{_shown(shoots)}” does not say whether they shoot. Write shoots, or leave it empty.")
    return TroopProfile(**numbers, shoots=_SHOOTS[shoots])


def _wages(rows: list[SheetRow], columns: _Columns, *, loose: bool) -> tuple[Wage, ...]:
    """Read each row's wage. `loose` says that a surplus cell may be half of another, so it cannot be passed over."""
    rows = [row for row in rows if names.key(str(row.at(columns.role))[:60]).rstrip(":") not in _TOTALS]
    if not rows:
        raise Refusal("The chart has no roles. Give one to a row, like: laborer, 2, 20.")
    if len(rows) > MAX_ROLES:
        raise Refusal(f"The chart has {len(rows):,} roles, and the limit is {MAX_ROLES}. Remove some.")
    numeric = {columns.day_wage, columns.days}
    readings = (_readings(row.at(column)) for row in rows for column in numeric if column is not None)
    decimal_comma = any(set(reading) == {","} for reading in readings)
    wages = []
    first_seen: dict[str, int] = {}
    for row in rows:
        try:
            if loose:
                _check_width(row, _own_columns(row, columns))
            role = names.name(str(_filled(row, columns.role, "role")), "the role")
            earlier = first_seen.setdefault(names.key(role), row.number)
            if earlier != row.number:
                raise Refusal(f"“{role}” is already in row {earlier}. Remove or rename one of them.")
            day_wage = _day_wage(row, columns.day_wage, decimal_comma)
            if columns.days is None:
                days = _USUAL_DAYS.get(names.key(role), WHOLE_MONTH)
            else:
                days = _whole(row, columns.days, "number of days", range(1, MAX_DAYS + 1), decimal_comma)
            profile = _profile(row, _own_columns(row, columns), decimal_comma)
        except Refusal as refusal:
            raise Refusal(f"Row {row.number}: {refusal}") from None
        wages.append(Troop(role, day_wage, days, profile) if profile else Wage(role, day_wage, days))
    return tuple(wages)


def _check_width(row: SheetRow, columns: _Columns) -> None:
    split_wage = re.fullmatch(r"\d{3}", str(row.at(columns.day_wage + 1))) and columns.days != columns.day_wage + 1
    if any(row.cells[columns.width :]) or (split_wage and len(row.cells) > columns.width):
        raise Refusal(
            f"“{_shown(*row.cells)}” has {len(row.cells)} cells, not {columns.width}. "
            'Write numbers without commas, and put a role that has a comma in "quotes".'
        )


def _filled(row: SheetRow, column: int, what: str) -> str | Decimal:
    cell = row.at(column)
    if isinstance(cell, Formula):
        raise Refusal(
            f"the {what} “{_shown(cell)}” is a formula with no saved result. "
            "Type the value, or open the file in a spreadsheet and save it again."
        )
    if isinstance(cell, float):
        # Spreadsheets show 15 digits, and their formulas leave noise after that.
        return Decimal(f"{cell:.15g}")
    if not cell:
        raise Refusal(f"“{_shown(*row.cells)}” has no {what}. Give each row a role, a wage and days, or remove it.")
    # Matches "#N/A", "#REF!" or "#DIV/0!".
    if re.fullmatch(r"#(?:N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0)!)", cell):
        raise Refusal(f"the {what} is the spreadsheet error “{cell}”. Mend the formula, or type the value.")
    return cell


def _readings(cell: Cell) -> dict[str, Decimal]:
    """What text is worth under each decimal mark that it can be read with."""
    # Folding the text would turn a footnote mark, as in 2¹, into a digit.
    if not isinstance(cell, str) or len(cell) > 40 or any(each.isnumeric() and not each.isdecimal() for each in cell):
        return {}
    text = names.key(cell)
    # Scientific notation, such as "1.2e+03".
    if re.fullmatch(r"-?\d(?:[.,]\d+)?e[-+]?\d\d?", text):
        return dict.fromkeys(_NUMBERS, Decimal(text.replace(",", ".")))
    readings = {}
    for mark, pattern in _NUMBERS.items():
        if found := pattern.fullmatch(text):
            whole = re.sub("[., ']", "", found[1])
            fraction = found[2] or "0"
            readings[mark] = Decimal(f"{whole}.{fraction}")
    return readings


def _number(row: SheetRow, column: int, what: str, allowed: range, decimal_comma: bool) -> Decimal:
    cell = _filled(row, column, what)
    subject = f"the {what} “{_shown(row.at(column))}”"
    if isinstance(cell, Decimal):
        value = cell
    else:
        readings = _readings(cell)
        if not readings:
            raise Refusal(f"{subject} is not a number. Write it in plain digits, like 12.")
        value = max(readings.values(), key=abs)
        # "1,200" is thousands unless the chart has decimal commas, and "1.200" only if it has.
        if len(set(readings.values())) > 1 and ("," in cell) == decimal_comma:
            raise Refusal(
                f"{subject} could be {value:.0f} or {min(readings.values(), key=abs).normalize():f}. "
                "Write a whole number with no point or comma."
            )
    if not allowed[0] <= value <= allowed[-1]:
        raise Refusal(f"{subject} is out of range. Use a number from {allowed[0]} to {allowed[-1]:,}.")
    return value


def _whole(row: SheetRow, column: int, what: str, allowed: range, decimal_comma: bool) -> int:
    value = _number(row, column, what, allowed, decimal_comma)
    if value != value.to_integral_value():
        raise Refusal(f"the {what} “{_shown(row.at(column))}” is not a whole number. Round it up or down.")
    return int(value)


def _day_wage(row: SheetRow, column: int, decimal_comma: bool) -> int | Decimal:
    value = _number(row, column, "day wage", range(MAX_DAY_WAGE + 1), decimal_comma)
    if value != round(value, 2):
        raise Refusal(f"the day wage “{_shown(row.at(column))}” has more than two decimal places. Round it.")
    return int(value) if value == value.to_integral_value() else value.normalize()


def _shown(*cells: Cell) -> str:
    text = ", ".join(f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells if cell != "")
    return names.line(text[:50], 1_000) + ("…" if len(text) > 50 else "")
