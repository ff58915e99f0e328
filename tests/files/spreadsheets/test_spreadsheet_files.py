import zipfile
from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook

from rules.errors import Refusal
from rules.files.spreadsheets import RosterRow, read_spreadsheet, write_roster
from tests.files.samples import sample_text

ROSTER = sample_text("roster.csv")
FULL = ",Gate,Ash,Brine\nGate,0,4,6\nAsh,4,0,3\nBrine,6,3,0"


def read(text):
    return read_spreadsheet(text.encode(), "table.csv")


def workbook(*rows):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def matrix_of(size):
    names = [f"Moon {number}" for number in range(size)]
    return "\n".join([",".join(["", *names]), *(f"{name},1" for name in names)]).encode()


def zipped(size):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        ROSTER.encode(),
        ROSTER.encode("utf-16"),
        f"```csv\n{ROSTER}\n```".encode(),
        ROSTER.replace("\n", "\r\n").encode("cp1252"),
        ROSTER.replace(";", " , ").encode("utf-8-sig"),
        ROSTER.replace(";", "\t").replace("Ship", "SHIP NAME").replace("-1", "−1").encode(),
        workbook(*(line.split(";") for line in ROSTER.splitlines())),
    ],
    ids=range(7),
)
def test_the_sample_roster_as_people_save_it(data):
    rows = read_spreadsheet(data, "roster").rows
    assert [(r.name, r.fleet, r.ship_class, r.battle, r.speed, r.warp, r.stores) for r in rows] == [
        ("Gutter Saint", "Carrion Pack", "raider", 0, 1, True, 1),
        ("Mère Misère", "Carrion Pack", "frigate", 1, 0, True, 2),
        ("Old Tom", "Haulers", "transport", -1, -1, False, None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        FULL,
        "Distances;;;\n\nFrom;Gate;Ash;Brine\nGATE;-;4;6\nash;;-;3\nBrine;;;-",
        ",Gate,Ash,Brine\nGate\nAsh,4\nBrine,6,3",
        ",Gate,Ash\nAsh,4\nBrine,6,3",
        ",Gate,Ash,Brine,Notes\nGate,0,4,6,safe\nAsh,4,0,3,\nBrine,6,3,0,\nTotal,10,7,9,",
    ],
)
def test_a_matrix_full_or_one_triangle(text):
    legs = {(*sorted(leg[:2]), leg[2]) for leg in read(text).distances}
    assert legs == {("Ash", "Gate", 4), ("Brine", "Gate", 6), ("Ash", "Brine", 3)}


def test_every_wrong_cell_is_named_at_once():
    with pytest.raises(Refusal) as refusal:
        read("Ship,Class,Speed,Warp,Stores\nA,barge,8,maybe,1.5\n,raider,,,\na,,,,1.000")
    cells = [line.split(":")[0] for line in str(refusal.value).splitlines()]
    assert cells == ["B2", "C2", "D2", "E2", "A3", "A4", "E4"]


def test_what_is_left_out_is_listed():
    roster = read("Ship,Class,Tonnage\nA,destroyer,4\nTotal,,4")
    assert roster.assumed == ("B2: “destroyer” is a raider.",)
    assert roster.unused == ("The column of C1, “Tonnage”", "Row 3, “Total”")


@pytest.mark.parametrize(
    ("filename", "data", "reason"),
    [
        ("t.csv", FULL.replace("Ash,4", "Ash,5").encode(), "B3: Ash to Gate is 5 here, but 4 in"),
        ("t.csv", FULL.replace("Gate,0", "Gate,2").encode(), "B2: a place is 0 from itself"),
        ("t.csv", FULL.replace("\nAsh", "\nAhs").encode(), "A3: Ahs is not in the header row"),
        ("t.csv", b"Ship,Fleet,Place\nA,F,Ash\nB,F,Gate", "C3: an earlier row gives F the place"),
        ("t.csv", b"Ship,Name,Class\nA,B,raider", "repeats an earlier column"),
        ("t.csv", FULL.replace("Ash,4", "Ash,far").encode(), "B3: .*far"),
        ("t.csv", f"{FULL}\nAsh,4,0,3".encode(), "A5: Ash is listed twice"),
        ("t.csv", f"{FULL}\n,1,2,3".encode(), "B5: this needs a place both above it and beside"),
        ("t.csv", b",Gate,Ash\nGate,0,\nAsh,,0", "no distances between them"),
        ("t.csv", matrix_of(61), "60 places at most"),
        ("t.csv", b"Ship,Condition\nA,rusty", "B2: .* is not a condition"),
        ("t.csv", b"Ship,Class\n" + b"A" * 81 + b",raider", "A2: .* 1 to 80 characters"),
        ("t.csv", b"Ship,Fleet,Notes\nA,F," + b"a" * 5000, "C2: .* is longer than"),
        ("t.csv", b"Ship,Class" + b"\nA,barge" * 200, r"And \d+ more"),
        ("t.csv", b"Ship,Class", "no ships under the header"),
        ("t.csv", b'Ship,Class\n"A,raider\nB,raider', "quotation marks"),
        ("t.csv", b"Gate,Ash,Brine\n0,4,6\n4,0,3\n6,3,0", "neither a roster nor"),
        ("t.csv", b"eggs,milk\n1,2", "neither a roster nor"),
        ("t.csv", b"Ship,Class" + b"\n" * 5001, "5,000 rows"),
        ("t.csv", b"," * 100, "100 columns"),
        ("t.ods", b"", "Save it as xlsx or CSV"),
        ("t.xlsx", b"Ship,Class", "not an xlsx file"),
        ("t.xlsx", bytes(10_000_001), "over the limit of 10 MB"),
        ("t.xlsx", zipped(10_000_001), "10 MB when unpacked"),
        ("t.xlsx", workbook(["Ship", "Stores"], ["A", "=1+1"]), "B2: .* no saved result"),
        ("t.xlsx", workbook(["Ship", "Stores"], [date(2001, 2, 3), 1]), "A2: .* is a date"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_refusals(filename, data, reason):
    with pytest.raises(Refusal, match=reason):
        read_spreadsheet(data, filename)


@pytest.mark.parametrize("name", ["=1+1", "+1", "@home", "1984", "No", "-", "Total", "# 1"])
def test_any_name_survives_an_export(name):
    row = RosterRow(name=name, fleet="=A1", battle=-1, warp=False, stores=0, notes="a\nb")
    assert read_spreadsheet(write_roster([row]), "roster.xlsx").rows == (row,)


def workbook_of(**sheets):
    book, file = Workbook(), BytesIO()  # Its first sheet stays empty.
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "before",
    [
        [["Read me first"]],
        [["Name", "Class", "Notes"], ["Ada", "Navigator", "Late"]],
        [["Ship", "Fleet"]],
        [list(range(101))],
    ],
    ids=["cover", "people", "blank form", "too wide"],
)
def test_any_sheet_can_hold_the_roster(before):
    data = workbook_of(Other=before, Ships=[["Ship", "Class"], ["Kestrel", "raider"]])
    roster = read_spreadsheet(data, "t.xlsx")
    assert ([row.name for row in roster.rows], roster.unused) == (["Kestrel"], ("Sheet “Other”",))


def test_a_wrong_cell_is_named_with_its_sheet():
    data = workbook_of(Cover=[["Hello"]], Ships=[["Ship", "Class"], ["Kestrel", "barge"]])
    with pytest.raises(Refusal, match="sheet “Ships”:\nB2"):
        read_spreadsheet(data, "t.xlsx")


def test_a_workbook_has_fifty_sheets_at_most():
    with pytest.raises(Refusal, match="50 sheets at most"):
        read_spreadsheet(workbook_of(**{f"S{number}": [] for number in range(50)}), "t.xlsx")


def test_a_header_that_is_repeated_is_no_ship():
    rows = read("Ship,Condition\nA,Damaged\nShip,Condition\nB,ready").rows
    assert [(row.name, row.condition) for row in rows] == [("A", "damaged"), ("B", "ready")]
