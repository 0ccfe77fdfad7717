from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services.parsing.deadlines import read_deadline
from bot.services.parsing.time_zones import read_zone, zones
from rules.errors import Refusal

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)

# A Monday, and 13:00 in Berlin, whose clocks change on 28 March and 31 October.
NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
BERLIN = "Europe/Berlin"


def utc(text):
    return datetime.fromisoformat(f"{text}Z")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3d", "2027-03-04 12:00"),
        ("36H", "2027-03-03 00:00"),
        ("1w 2d", "2027-03-10 12:00"),
        ("4w", "2027-03-29 12:00"),
        ("in 3 days", "2027-03-04 12:00"),
        ("two days and 3 hours from now", "2027-03-03 15:00"),
        ("in a week", "2027-03-08 12:00"),
        ("1.5h", "2027-03-01 13:30"),
        ("1h30m", "2027-03-01 13:30"),
        ("45 min", "2027-03-01 12:45"),
        ("2 months", "2027-05-01 12:00"),
        ("1 year", "2028-03-01 12:00"),
        ("in 3 days at 9pm", "2027-03-04 20:00"),
        ("tomorrow 9pm", "2027-03-02 20:00"),
        ("9.30 P.M. tomorrow", "2027-03-02 20:30"),
        ("tomorrow at 12am", "2027-03-01 23:00"),
        ("tomorrow noon", "2027-03-02 11:00"),
        ("tonight", "2027-03-01 22:59"),
        ("friday 18:00", "2027-03-05 17:00"),
        ("by Fri at midnight", "2027-03-05 22:59"),
        ("monday 18:00", "2027-03-01 17:00"),
        ("monday 9am", "2027-03-08 08:00"),
        ("next friday", "2027-03-05 22:59"),
        ("next monday", "2027-03-08 22:59"),
        ("2027-03-04 18:00", "2027-03-04 17:00"),
        ("2027-03-04", "2027-03-04 22:59"),
        ("4 March", "2027-03-04 22:59"),
        ("1 March", "2027-03-01 22:59"),
        ("March 4 6pm", "2027-03-04 17:00"),
        ("Thursday, March 4th, 2027 at 6:15 PM", "2027-03-04 17:15"),
        ("the 4th of July", "2027-07-04 21:59"),
        ("sept. 4", "2027-09-04 21:59"),
        ("5 January", "2028-01-05 22:59"),
        ("29 feb", "2028-02-29 22:59"),
        ("25/03/2027", "2027-03-25 22:59"),
        ("3/25", "2027-03-25 22:59"),
        ("04.04.2027 18:00", "2027-04-04 16:00"),
        ("18:00", "2027-03-01 17:00"),
        ("13:00", "2027-03-02 12:00"),
        ("00:00", "2027-03-01 23:00"),
        ("<t:1804183200:R>", "2027-03-04 18:00"),
        ("<t:1804183200>", "2027-03-04 18:00"),
        ("friday 18:00 UTC", "2027-03-05 18:00"),
        ("friday 18:00 UTC+5:30", "2027-03-05 12:30"),
        ("friday 6pm GMT−3", "2027-03-05 21:00"),
        ("2027-03-04T18:00:00Z", "2027-03-04 18:00"),
        ("2027-03-04T18:00:00-05:00", "2027-03-04 23:00"),
        ("tomorrow 9pm EST", "2027-03-03 02:00"),
        ("Friday 6pm Eastern", "2027-03-05 23:00"),
        ("Friday 6pm Pacific Time", "2027-03-06 02:00"),
        ("Friday 6pm (EST)", "2027-03-05 23:00"),
        ("July 10 6pm EST", "2027-07-10 22:00"),
        ("Friday 18h", "2027-03-05 17:00"),
        ("4 March 18h30", "2027-03-04 17:30"),
        ("1 month 18h", "2027-04-02 06:00"),
        ("Sunday night", "2027-03-07 22:59"),
        ("1/15/28", "2028-01-15 22:59"),
        ("25/03/27", "2027-03-25 22:59"),
        ("4thmarch", "2027-03-04 22:59"),
        ("4 July 9pm ET", "2027-07-05 01:00"),
        ("tomorrow 9pm new york time", "2027-03-03 02:00"),
        ("tomorrow 9am Pacific/Auckland", "2027-03-02 20:00"),
        ("2027-10-31 02:30 CEST", "2027-10-31 00:30"),
        ("2027-10-31 02:30 CET", "2027-10-31 01:30"),
    ],
)
def test_deadlines(text, expected):
    deadline = read_deadline(text, NOW, BERLIN)
    assert (deadline, deadline.tzinfo) == (utc(expected), UTC)


def test_today_is_the_zones_own():
    assert read_deadline("tomorrow 9am", utc("2027-03-02 03:00"), "America/Los_Angeles") == utc("2027-03-02 17:00")


def test_an_abbreviation_is_the_campaigns_own_first():
    assert read_deadline("friday 18:00 CST", NOW, "Asia/Shanghai") == utc("2027-03-05 10:00")
    assert read_deadline("friday 18:00 CST", NOW, BERLIN) == utc("2027-03-06 00:00")


def test_a_month_from_its_last_day():
    assert read_deadline("1mo", utc("2027-01-31 12:00"), "UTC") == utc("2027-02-28 12:00")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("03/04/2027", "more than one date"),
        ("3/4", "more than one date"),
        ("3/4/27", "more than one date"),
        ("27/03/28", "more than one date"),
        ("3", "no unit"),
        ("1800", "no unit"),
        ("3m", "minutes or months"),
        ("yesterday", "already passed"),
        ("2 days ago", "already passed"),
        ("0h", "already passed"),
        ("today 9am", "already passed"),
        ("1 March 9am", "already passed"),
        ("27 February", "add the year"),
        ("2020-01-01", "already passed"),
        ("<t:5>", "already passed"),
        ("2027-03-28 02:30", "skip 02:30 on 28 March 2027"),
        ("31 October 2:30am", "02:30 on 31 October 2027 twice"),
        ("sunday night 2am", "in the morning"),
        ("2028-03-04", "more than a year"),
        ("53w", "more than a year"),
        ("2y", "more than a year"),
        ("9" * 50 + "d", "next year"),
        ("<t:" + "9" * 30 + ">", "next year"),
        ("31 April", "no such date"),
        ("2027-02-29", "no such date"),
        ("friday 4 March", "is a Thursday"),
        ("25:00", "not a time of day"),
        ("13pm", "not a time of day"),
        ("tonight 9:00", "in the morning"),
        ("friday 18:00 UTC+20", "that far from UTC"),
        ("friday 18:00 Europe/Berln", "Did you mean Europe/Berlin?"),
        ("soon " * 21, "the limit is 100"),
        *[
            (text, "cannot read")
            for text in ["", "soon", "March", "-3d", "tomorrow 9", "friday or monday", "9:00-10:00", "4 marzipan"]
        ],
    ],
)
def test_refusals(text, said):
    with pytest.raises(Refusal) as refusal:
        read_deadline(text, NOW, BERLIN)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("europe/BERLIN ", BERLIN),
        ("berlin", BERLIN),
        ("new york", "America/New_York"),
        ("America / New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
        ("amsterdam", "Europe/Amsterdam"),
        ("US/Eastern", "America/New_York"),
        ("calcutta", "Asia/Kolkata"),
        ("utc", "UTC"),
        ("GMT", "UTC"),
    ],
)
def test_zones_by_name_or_city(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("berln", "Did you mean Europe/Berlin?"),
        ("EST", "America/New_York"),
        ("GMT+2", "Name a city"),
        ("eastern", "America/New_York or America/Toronto"),
        ("../../zones", "no time zone"),
        ("", "no time zone"),
    ],
)
def test_unknown_zones(text, said):
    with pytest.raises(Refusal) as refusal:
        read_zone(text)
    assert said in str(refusal.value)


def test_every_listed_zone_loads_and_reads_as_itself():
    assert len(zones()) > 400
    assert [ZoneInfo(read_zone(zone.lower())).key for zone in zones()] == sorted(zones())


pieces = st.sampled_from(
    [
        *"0139 :/-+.,dhmt",
        *[
            "2027",
            "9999-12-31",
            "0001-01-01",
            "18:00",
            "pm",
            " march ",
            " friday ",
            "next ",
            " utc",
            " est",
            "<t:",
            ">",
        ],
    ]
)
texts = st.text() | st.lists(pieces, max_size=8).map("".join)


@seeded
@given(texts, st.sampled_from(["UTC", BERLIN, "Pacific/Kiritimati", "America/Santiago"]))
def test_any_text_gives_a_deadline_or_a_refusal(text, zone):
    try:
        deadline = read_deadline(text, NOW, zone)
    except Refusal:
        return
    assert NOW < deadline <= NOW + timedelta(days=366)


@seeded
@given(texts)
def test_any_text_gives_a_zone_or_a_refusal(text):
    try:
        zone = read_zone(text)
    except Refusal:
        return
    assert zone in zones()
