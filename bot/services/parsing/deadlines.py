"""Reads a typed deadline, such as `3d`, `tomorrow 9pm` or `4 March`, as a moment in UTC."""

import calendar
import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.services.parsing.time_zones import ABBREVIATIONS, is_place, read_zone
from rules import names
from rules.errors import Refusal

MAX_TEXT = 100
MAX_AHEAD = timedelta(days=366)
JUST_PASSED = timedelta(days=30)
"""A date with no year that passed this recently is more likely a slip than a deadline for next year."""

_END_OF_DAY = time(23, 59)
_PAST = "That deadline has already passed. Give one in the future."
_TOO_FAR = "That deadline is more than a year ahead, which is the limit. Give a nearer one."

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# Matches `fri`, `thurs.` or `next wednesday`.
_WEEKDAY = re.compile(r"\b(?:(next|this) )?((?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b\.?")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
# A time of day, such as `9pm`, `9.30 a.m.`, `18:00` or `noon`.
_CLOCK = re.compile(
    r"(?<![\d:.])(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)? ?(?P<half>[ap])\.?m\b\.?"
    r"|(?<![\d:.])(?P<plain>\d\d?:\d\d(?::\d\d)?)(?:\.\d+)?(?![\d:])|\b(?P<word>noon|midday|midnight)\b"
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# One part of a length of time, such as `3d`, `1.5 hours`, `a week` or `two months`.
_SPAN = re.compile(
    rf"(\d+(?:\.\d+)?|\b(?:an?|{'|'.join(_NUMBER_WORDS)})(?= )) ?"
    r"(y(?:(?:ea)?rs?)?|mo(?:nth)?s?|w(?:(?:ee)?ks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?)(?![a-z])"
)
_MINUTES = {"w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
# A date that names its month, such as `4th march`, `mar 4` or `4-mar-2027`.
_NAMED_DATE = re.compile(rf"({_DAY}[- ]?{_MONTH}|{_MONTH}[- ]?{_DAY})(?:[- ](\d{{4}}))?")
# Any mention of a day, as in `friday 18h`, `tomorrow 18h` or `4/3 18h`.
_NAMES_A_DAY = re.compile(rf"{_WEEKDAY.pattern}|{_MONTH}|today|tonight|tomorrow|\d[-/]\d")
# A zone of North America at the end of the text, as in `9pm eastern` or `9pm pacific standard time`.
_REGION = re.compile(r"(?<= )(eastern|central|mountain|pacific)(?: standard| daylight)?(?: time)?$")

# An offset from UTC, such as `+2`, `-05:00` or `+0530`.
_OFFSET = r"(?: ?([-+]) ?(\d\d?)(?::?([0-5]\d))?)"
# Matches `18:00 utc`, `18:00z` or `9pm gmt+2`.
_ENDS_IN_UTC = re.compile(rf"(.*[\d ])(?:utc|gmt|z){_OFFSET}?")
# Matches `2027-03-04 18:00-05:00` or `18:00 +2`. With no date before it, "9:00-10:00" is more likely a range.
_ENDS_IN_AN_OFFSET = re.compile(rf"(\d{{4}}-.*? \d\d?:[\d:.]+|.*:\d\d(?= ?\+)){_OFFSET}")
# What adds nothing to a deadline, as in `by the 4th of march` or `3d from now`.
_FILLER_WORDS = re.compile(r"[,@]|\b(?:at|on|by|until|the|of|in|and|from now)\b")
# Matches `2027-03-04` or `2027/3/4`.
_YEAR_FIRST_DATE = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)")
# A day and a month in either order, and perhaps a year, such as `25/3`, `3-25-27` or `25.3.2027`.
_SHORT_DATE = re.compile(r"(\d\d?)([-/]|\.(?=\d+\.))(\d\d?)(?:\2(\d{4}|\d\d))?")


def read_deadline(text: str, now: datetime, zone: str) -> datetime:
    """The moment in UTC. Spans such as `3d` are elapsed time; dates and times are read on the zone's clocks."""
    typed = names.line(text, MAX_TEXT, "That deadline")
    try:
        moment = _moment(names.key(typed), now, ZoneInfo(read_zone(zone)))
    except OverflowError:
        raise Refusal("That is not within the next year, which is the limit. Give a nearer deadline.") from None
    if moment is None:
        raise Refusal(f"I cannot read “{typed}” as a deadline. Try 3d, tomorrow 9pm, friday 18:00 or 4 March.")
    if moment <= now:
        raise Refusal(_PAST)
    if moment - now > MAX_AHEAD:
        raise Refusal(_TOO_FAR)
    return moment


def _moment(text: str, now: datetime, home: ZoneInfo) -> datetime | None:
    # Discord's own timestamp, such as "<t:1804183200:f>".
    if stamp := re.fullmatch(r"<t:(-?\d+)(?::[a-z])?>", text):
        return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(stamp[1]))
    if re.fullmatch(r"(?:in )?\d+", text):
        raise Refusal(f"“{text}” has no unit. Write 3d for days, 36h for hours or 18:00 for a time of day.")
    if re.search(r"\bago$|^last ", text):
        raise Refusal(_PAST)
    # These drop the "t" of "2027-03-04t18:00" and the brackets of "9pm (est)", and turn "eastern time" into "et".
    text = re.sub(r"(?<=\d)t(?=\d\d:)", " ", text).rstrip(".!")
    text = re.sub(r" ?\(([^()]*)\)$", r" \1", text)
    text = _REGION.sub(lambda region: f"{region[1][0]}t", text)
    text, place, abbreviation = _take_zone(text, now, home)
    # "18h" is a time of day beside a day, and otherwise a span.
    if _NAMES_A_DAY.search(text):
        text = re.sub(r"\b(\d\d?)h(\d\d)?\b", lambda hour: f"{hour[1]}:{hour[2] or '00'}", text)
    text, clock = _take_clock(text)
    at_night = bool(re.search(r"\b(?:to)?night\b", text))
    text = re.sub(r"\bnight\b", " ", text)
    text = " ".join(_FILLER_WORDS.sub(" ", text).split())
    today = now.astimezone(place).date()
    if span := _span(text, today):
        if clock is None:
            return now + span
        # A time of day goes only with a span of whole days.
        if span % timedelta(days=1):
            return None
        return _on_clocks(today + span, clock, place, abbreviation)
    if span is not None:
        raise Refusal(_PAST)
    if at_night and clock and clock.hour < 12:
        raise Refusal(f"{clock:%H:%M} is in the morning. Write an evening time like 9pm, or name the day.")
    if not text and clock is None:
        return None
    clock = _END_OF_DAY if clock is None else clock
    days = _days(text, today)
    if not days:
        return None
    first = datetime.combine(days[0], clock, place)
    still_ahead = any(first.replace(fold=fold).astimezone(UTC) > now for fold in (0, 1))
    return _on_clocks(days[0] if still_ahead else days[-1], clock, place, abbreviation)


def _take_zone(text: str, now: datetime, home: ZoneInfo) -> tuple[str, tzinfo, str]:
    """The text without the zone that ends it, the zone, and its abbreviation if one was given."""
    if found := _ENDS_IN_UTC.fullmatch(text) or _ENDS_IN_AN_OFFSET.fullmatch(text):
        before, sign, hours, minutes = found.groups()
        shift = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
        if shift > timedelta(hours=14):
            raise Refusal("No time zone is that far from UTC. Use an offset from UTC-12 to UTC+14.")
        return before, timezone(-shift if sign == "-" else shift), ""
    rest, _, last = text.rpartition(" ")
    if rest and re.match(r"[a-z]+/[a-z]", last):
        return rest, ZoneInfo(read_zone(last)), ""
    if last == "time":
        words = rest.split()
        for start in range(1, len(words)):
            city = " ".join(words[start:])
            if is_place(city):
                return " ".join(words[:start]), ZoneInfo(read_zone(city)), ""
    # The campaign's own zone comes first, since CST and IST mean different things around the world.
    seasons = {(now + timedelta(days=days)).astimezone(home).tzname() for days in (0, 120, 240)}
    if last.upper() in seasons:
        return rest, home, last.upper()
    if last in ABBREVIATIONS:
        # "et" does not say whether it is standard or daylight time, as "est" does.
        abbreviation = last.upper() if len(last) > 2 else ""
        return rest, ZoneInfo(ABBREVIATIONS[last]), abbreviation
    return text, home, ""


def _take_clock(text: str) -> tuple[str, time | None]:
    """The text without its time of day, and that time if it has one."""
    found = _CLOCK.search(text)
    if not found:
        return text, None
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    # "Friday at midnight" is when Friday ends.
    if found["word"] == "midnight" or found["plain"] == "24:00":
        return rest, _END_OF_DAY
    if found["word"]:
        return rest, time(12)
    with suppress(ValueError):
        if found["plain"]:
            hour, minute, *seconds = map(int, found["plain"].split(":"))
            return rest, time(hour, minute, seconds[0] if seconds else 0)
        if 1 <= int(found["hour"]) <= 12:
            hour = int(found["hour"]) % 12 + (12 if found["half"] == "p" else 0)
            return rest, time(hour, int(found["minute"] or 0), int(found["second"] or 0))
    raise Refusal(f"“{found[0]}” is not a time of day. Write it like 18:00 or 6pm.")


def _span(text: str, today: date) -> timedelta | None:
    """The length of time that the text gives, such as `1w 2d`, or None if it is anything else."""
    parts = _SPAN.findall(text)
    if not parts or _SPAN.sub("", text).strip() not in {"", "+"} or "+" in text[1:]:
        return None
    span = timedelta()
    previous = ""
    for number, unit in parts:
        if unit == "m" and not previous.startswith("h"):
            raise Refusal(f"“{number}m” could be minutes or months. Write {number}min or {number}mo.")
        if number in _NUMBER_WORDS:
            amount = _NUMBER_WORDS.index(number) + 1.0
        elif number in {"a", "an"}:
            amount = 1.0
        else:
            amount = float(number)
        if unit.startswith(("y", "mo")):
            months = amount * (12 if unit.startswith("y") else 1)
            if months > 12:
                raise Refusal(_TOO_FAR)
            if not months.is_integer():
                raise Refusal("Months differ in length, so give part of one in weeks or days, like 6w.")
            span += _months_after(today, int(months)) - today
        else:
            span += timedelta(minutes=amount * _MINUTES[unit[0]])
        previous = unit
    return span


def _months_after(day: date, months: int) -> date:
    """The same day of a later month, or that month's last day if it is too short."""
    year, month_from_0 = divmod(day.year * 12 + day.month - 1 + months, 12)
    month = month_from_0 + 1
    _, last_day = calendar.monthrange(year, month)
    return date(year, month, min(day.day, last_day))


def _days(text: str, today: date) -> list[date]:
    """The day that is meant and, for one that comes round again, the day to use if that moment has passed."""
    if not text:
        return [today, today + timedelta(days=1)]
    if text in _NEAR_DAYS:
        return [today + timedelta(days=_NEAR_DAYS[text])]
    named = _WEEKDAY.search(text)
    weekday = _WEEKDAYS.index(named[2][:3]) if named else None
    if named and weekday is not None and named[0] == text:
        wait = (weekday - today.weekday()) % 7
        waits = [wait or 7] if named[1] == "next" else [wait, wait + 7]
        return [today + timedelta(days=days) for days in waits]
    written = _WEEKDAY.sub("", text, count=1).strip()
    day = _date(written, today)
    if day and weekday not in {None, day.weekday()}:
        raise Refusal(f"{_spelled(day)} is a {day:%A}. Change the date or the weekday.")
    return [day] if day else []


def _date(text: str, today: date) -> date | None:
    """The date that the text gives, or None if it gives none. With no year, it is the next such date."""
    if found := _YEAR_FIRST_DATE.fullmatch(text):
        year, month, day = found[1], int(found[3]), int(found[4])
    elif found := _SHORT_DATE.fullmatch(text):
        year = found[4]
        month, day = sorted((int(found[1]), int(found[3])))
        short_year = len(year or "") == 2
        year_may_lead = short_year and found[1] != year and int(found[1]) - today.year % 100 in (0, 1)
        year = f"20{year}" if short_year else year
        if (0 < month < day <= 12) or year_may_lead:
            raise Refusal(f"“{text}” can be read as more than one date. Name the month, as in 4 March {today.year}.")
    elif found := _NAMED_DATE.fullmatch(text):
        named = _month_and_day(found[1])
        if named is None:
            return None
        year = found[2]
        month, day = named
    else:
        return None
    dates = []
    years = [int(year)] if year else range(today.year - 1, today.year + 5)
    for candidate in years:
        with suppress(ValueError):
            dates.append(date(candidate, month, day))
    if not dates:
        raise Refusal(f"There is no such date as “{text}”. Check the day and the month.")
    chosen = next((each for each in dates if each >= today - JUST_PASSED), dates[-1])
    if chosen < today and not year:
        raise Refusal(f"{_spelled(chosen)} has already passed. If you mean next year, add the year.")
    return chosen


def _month_and_day(text: str) -> tuple[int, int] | None:
    words = re.findall(r"\d+|[a-z]{3,}", re.sub(r"(?<=\d)(?:st|nd|rd|th)", " ", text))
    # Digits sort before letters.
    day, month = sorted(words)
    for number in range(1, 13):
        if calendar.month_name[number].lower().startswith(month):
            return number, int(day)
    return None


def _on_clocks(day: date, clock: time, place: tzinfo, abbreviation: str) -> datetime:
    """The one moment at which the zone's clocks show this time."""
    first, second = (datetime.combine(day, clock.replace(fold=fold), place) for fold in (0, 1))
    when = f"{clock:%H:%M} on {_spelled(day)}"
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise Refusal(f"The clocks in {place} skip {when} for daylight saving. Choose an earlier or later time.")
    # People write EST all year for New York's clocks, so it only chooses between the two readings of a repeated hour.
    named = [each for each in (first, second) if each.tzname() == abbreviation]
    moments = {each.astimezone(UTC) for each in named or (first, second)}
    if len(moments) > 1:
        raise Refusal(f"The clocks in {place} show {when} twice as daylight saving ends. Choose another time.")
    return moments.pop()


def _spelled(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"
