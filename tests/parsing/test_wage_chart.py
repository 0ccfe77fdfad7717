import io
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.services.parsing.uploads import decode
from bot.services.parsing.wage_chart import MAX_BYTES, read_chart, read_typed_chart
from rules.economy.wages import Wage
from rules.errors import Refusal

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

HEADER = ["Role", "Day wage", "Days"]
CLEAN = "Role,Day wage,Days\nMaçon,2,20\nKing’s écuyer,1200,30\n"
ROWS = [HEADER, ["Maçon", 2, 20], ["King’s écuyer", 1200, 30]]
CHART = (Wage("Maçon", 2, 20), Wage("King’s écuyer", 1200, 30))
SHEET = "xl/worksheets/sheet1.xml"


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Page {number}")
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edited(data, old, new, part=SHEET):
    """The workbook with its XML changed, as another program might have written it."""
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(saved := io.BytesIO(), "w") as target:
        assert old.encode() in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            content = content.replace(old.encode(), new.encode()) if name == part else content
            target.writestr(name, content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def refusal(read, source):
    with pytest.raises(Refusal) as caught:
        read(source)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN + "Total:,1202,\n",
        CLEAN.replace("Role,Day wage,Days", "Job,Wage (per day),Days (per month)"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "    "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,,\n\n"),
        f"```csv\n{CLEAN}```",
        CLEAN.replace("1200", "1.2E+03"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Wages; Kent, 1320\n\n" + CLEAN,
        ' DAYS ,,Notes,day_wage (coin),role\n20,,,2,Maçon\n30,,"rides,\nwell",1200,King’s écuyer',
        "| Role | Day wage | Days |\n|---|--:|---|\n| Maçon | 2 | 20 |\n| King’s écuyer | 1,200 | 30 |",
        "Role;Day wage;Days\nMaçon;2,00;20\nKing’s écuyer;1.200;30",
        "Role, Day wage, Days\nMaçon, 2.0, 20\nKing’s écuyer, 1,200, 30",
        *[
            CLEAN.replace("1200", wage)
            for wage in ['"1,200"', "1 200", "1\u202f200", "1'200", "1’200", '"1,200.00"', '"1.200,00"', "1200.0"]
        ],
    ],
)
def test_untidy_text_reads_like_a_clean_file(text):
    assert read_chart(text.encode()) == CHART
    assert read_typed_chart(text) == CHART


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read_chart(CLEAN.encode(encoding)) == CHART


@pytest.mark.parametrize(
    "text",
    [
        "Maçon, 2, 20\n\nKing’s écuyer, 1,200, 30",
        "Maçon,2,20\nKing’s écuyer,1200,30,",
        "Maçon; 2; 20\nKing’s écuyer; 1 200; 30",
    ],
)
def test_a_typed_chart_needs_no_header(text):
    assert read_typed_chart(text) == CHART


@pytest.mark.parametrize(
    ("encoding", "roles"),
    [
        ("cp1250", ["Łucznik", "Cieśla", "Chłop pańszczyźniany", "Żołnierz"]),
        ("cp1251", ["Лучник", "Плотник", "Каменщик", "Рыцарь"]),
        ("shift_jis", ["弓兵", "大工", "石工", "騎士"]),
    ],
)
def test_other_alphabets(encoding, roles):
    text = "Role,Day wage,Days\n" + "".join(f"{role},3,30\n" for role in roles)
    assert [wage.role for wage in read_chart(text.encode(encoding))] == roles


def test_with_no_days_column_a_role_has_its_usual_days():
    assert read_chart(b"Role,Wage,Notes\nMason,5,skilled\nscout,3,") == (Wage("Mason", 5, 20), Wage("scout", 3, 30))


def test_the_edges_of_each_range():
    assert read_typed_chart('"Smith, master", 1,000,000, 31\nserf, 0, 1') == (
        Wage("Smith, master", 1_000_000, 31),
        Wage("serf", 0, 1),
    )


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("mason,2,20.5", "“20.5” is not a whole number"),
        ('mason,"2,5555",20', "“2,5555” has more than two decimal places"),
        ("mason,1.200,20", "“1.200” could be 1200 or 1.2"),
        ('mason,"2,000","20,0"', "“2,000” could be 2000 or 2"),
        ("mason,−4,20", "“−4” is out of range"),
        ("mason,1000001,20", "from 0 to 1,000,000"),
        ("mason,4,0", "“0” is out of range. Use a number from 1 to 31"),
        ("mason,4,32", "from 1 to 31"),
        ("mason,four,20", "“four” is not a number"),
        ("mason,4¹,20", "“4¹” is not a number"),
        ("mason,12 00,20", "“12 00” is not a number"),
        ("mason,,20", "“mason, 20” has no day wage"),
        ("mason,4", "has no number of days"),
        (",4,20", "has no role"),
        ("#REF!,4,20", "spreadsheet error"),
        ("mason,1,020,20", "4 cells, not 3"),
        ("king's  ÉCUYER,4,20", "already in row 3"),
        ("m" * 61 + ",4,20", "the limit is 60"),
        ('"mason,4,20\nlevy,2,30\n', "never closes"),
    ],
)
def test_a_doubtful_row_is_refused_by_number(row, said):
    message = refusal(read_chart, (CLEAN + row).encode())
    assert message.startswith("Row 4")
    assert said in message


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "cannot find the chart's header"),
        (b"laborer,2,20", "cannot find the chart's header"),
        (b"Role,Day wage,Days\n", "no roles"),
        (b"Role,Wage (per month),Days\nlevy,60,30", "“Wage (per month)” is not one day's wage"),
        (b"Role,Wage,Days (per week)\nlevy,2,5", "“Days (per week)” is not the days worked in a month"),
        (b"Role,Wage,Days per week\nlevy,2,5", "no Days column"),
        (b"Role,Days\nlevy,30", "no Day wage column"),
        (b"Role,Days,Day wage,days\nlevy,30,2,20", "Days twice"),
        (b"Role,Days,Day wage,Notes\nknight,30,1,200,", "5 cells, not 4"),
        (b'Role,Day wage,Days,Notes\nlevy,2,30,"poor\nknight,24,30,rich\n', "never closes"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old XLS"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_files_that_are_not_charts(data, said):
    assert said in refusal(read_chart, data)


def test_limits_of_size():
    roles = [f"role {number}, 1, 1" for number in range(201)]
    assert len(read_typed_chart("\n".join(roles[:200]))) == 200
    assert "limit is 200" in refusal(read_typed_chart, "\n".join(roles))
    assert "limit of 1 MB" in refusal(read_chart, b" " * (MAX_BYTES + 1))


def test_workbooks():
    untidy = [["Wages"], [], [None, "days", "ROLE", "Day\nwage", "Month"], [None, 20.0, " Maçon ", "2", "=B4*D4"]]
    untidy += [[], [None, 30, "King’s écuyer", "1,200"]]
    assert read_chart(workbook(ROWS)) == CHART
    assert read_chart(workbook([["Notes"]], untidy)) == CHART


def test_two_charts_in_a_workbook_are_refused_unless_one_is_hidden():
    both = workbook([HEADER, ["levy", 2, 30]], ROWS)
    assert "“Page 1” and “Page 2”" in refusal(read_chart, both)
    assert (
        read_chart(edited(both, 'sheetId="1" state="visible"', 'sheetId="1" state="hidden"', "xl/workbook.xml"))
        == CHART
    )


def test_a_formula_needs_its_saved_result():
    data = workbook([*ROWS[:2], ["King’s écuyer", "=B2*600", 30]])
    assert "Row 3: the day wage “=B2*600” is a formula with no saved result" in refusal(read_chart, data)
    assert read_chart(edited(data, "</f><v />", "</f><v>1200.0000000000002</v>")) == CHART


@pytest.mark.parametrize(
    ("wage", "said"),
    [(1.234, "“1.234” has more than two decimal places"), (True, "not a number"), (date(2027, 1, 2), "not a number")],
)
def test_cells_that_are_not_wages(wage, said):
    assert said in refusal(read_chart, workbook([HEADER, ["levy", wage, 30]]))


@pytest.mark.parametrize("claimed", ["A1:XFD1048576", "A1:A1"])
def test_the_range_that_a_sheet_claims_is_ignored(claimed):
    assert read_chart(edited(workbook(ROWS), "A1:C3", claimed)) == CHART


@pytest.mark.parametrize(
    ("padding", "times", "said"),
    [
        ('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', 1, "limit of 5,000 rows"),
        (" ", 21 * 1024 * 1024, "limit of 20 MB"),
        ("<row/>", 600_000, "too many cells"),
    ],
)
def test_huge_workbooks(padding, times, said):
    assert said in refusal(read_chart, edited(workbook(ROWS), "</sheetData>", f"{padding * times}</sheetData>"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["The café owes £5. ", "“The Duke’s men,” said Zoë — señor…\r\n"])
@pytest.mark.parametrize("times", [0, 1, 400])
def test_decoding_prose(text, times, encoding):
    assert decode((text * times).encode(encoding)) == text * times


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["é", "ÀÉÎ £5 ½ €4", "🔥", "═══╗ ★ 👨‍👩‍👧", "\u200b###", "Привет, 日本", "coding: cp1252 é"]
)
def test_decoding_any_script(text, encoding):
    assert decode(text.encode(encoding)) == text


pieces = st.sampled_from([*'0129,,;\t\n\r". -|', "levy", "é", "Role,Day wage,Days\n", "levy,2,30\n", "000", "٣"])
texts = st.text() | st.lists(pieces, max_size=15).map("".join)
BOOK = workbook(ROWS)
damaged = st.tuples(st.integers(0, 4_000), st.binary(min_size=1, max_size=3)).map(
    lambda damage: BOOK[: damage[0]] + damage[1] + BOOK[damage[0] + len(damage[1]) :]
)


@seeded
@given(st.binary() | texts.map(str.encode) | texts.map(lambda text: (CLEAN + text).encode()) | damaged | texts)
def test_any_input_gives_a_chart_or_a_refusal(source):
    try:
        chart = read_typed_chart(source) if isinstance(source, str) else read_chart(source)
    except Refusal:
        return
    assert chart
    assert all(wage.role and 0 <= wage.day_wage <= 1_000_000 and 1 <= wage.days <= 31 for wage in chart)


def test_a_file_may_give_troops_their_profiles():
    head = b"Role,Day wage,Days,Skill,Damage,Guard,Morale,Shoots\n"
    assert [str(each) for each in read_chart(head + b"mason,4,20\nranger,5,30,44,5,4,60,yes")] == [
        "mason: 4 a day × 20 days = 80",
        "ranger: 5 a day × 30 days = 150 (Skill 44, Damage 5, Guard 4, Morale 60, shoots)",
    ]
    with pytest.raises(Refusal, match="Row 2: its profile has no Guard"):
        read_chart(head + b"ranger,5,30,44,5,,60")
