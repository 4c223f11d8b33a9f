"""The files that referees really have: from small generators, forums and spreadsheets."""

import re

import pytest

from atlas.model.inputs.campaign import ImportHints
from atlas.read.columns.headings import typed_columns
from tests.read.home_made import BASES, IN_WORDS, LAYOUTS, SHEET, WORLDS, ods, xlsx
from tests.read.samples import LEGACY, XML, errors, read, rows, table

SAVINGS = {
    "as it is": str,
    "crlf in utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "small letters": lambda text: re.sub(r"\] b\w*", lambda nobles: nobles[0].upper(), text.lower()),
    "capitals": lambda text: text.upper().replace("BEF", "BEf"),
    "semicolons": lambda text: text.replace(",", ";"),
    "commas": lambda text: text.replace("\t\t0", "\t0").replace("\t", ",") if "," not in text else text,
    "spaces that do not break": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace(",", "\t") if text.count(",") > 30 else text,
}
UNCLEAR = "0103,A876957-D,Averil,Ansel Reach\n0206,C554643-6,Murrow,Dowager Deep\n"


def assert_worlds(found):
    values = [
        (row.hex, row.name.title(), row.uwp, row.remarks, row.zone, row.has_giant or int(row.pbg[2]) > 0)
        for row in found
    ]
    assert (values, [row.bases for row in found]) == (WORLDS, BASES)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_worlds(tmp_path, layout, saving):
    assert_worlds(rows(tmp_path, SAVINGS[saving](LAYOUTS[layout])))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_line_that_check_shows_reads_the_file_the_same_way(tmp_path, layout):
    (imported,), _ = read(tmp_path, LAYOUTS[layout])
    for line in re.findall('columns = "(.*)"', imported.reading):
        (again,), _ = read(tmp_path, LAYOUTS[layout], hints=ImportHints(columns=typed_columns(line)))
        assert (again.rows, again.reading) == (imported.rows, "")


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_spreadsheet_is_read_as_it_is(tmp_path, workbook):
    assert_worlds(rows(tmp_path, workbook(SHEET)))


def test_a_fault_in_a_spreadsheet_gives_its_row(tmp_path):
    assert errors(read(tmp_path, xlsx([*SHEET, [811, "Odd", "A87695"]], first_row=4))[1]) == [
        (10, '"A87695" is not a UWP.')
    ]


@pytest.mark.parametrize("content", [xlsx(SHEET)[:300], xlsx([["Dear diary"]]), xlsx(SHEET, first_row=1_000_000)])
def test_a_workbook_that_is_damaged_huge_or_no_sector_is_refused(tmp_path, content):
    found, problems = read(tmp_path, content)
    assert (found, len(errors(problems))) == ([], 1)


def test_where_it_is_unclear_it_stops_with_a_line_to_paste(tmp_path):
    found, (problem,) = read(tmp_path, UNCLEAR)
    assert not found and re.search(r'uwp +"A876957-D"[^=]*columns = "hex uwp (name skip|skip name)"', problem.remedy)
    (imported,), problems = read(tmp_path, UNCLEAR, hints=ImportHints(columns=("hex", "uwp", "skip", "name")))
    assert ([row.name for row in imported.rows], problems) == (["Ansel Reach", "Dowager Deep"], [])


def test_columns_that_do_not_match_the_file_are_an_error(tmp_path):
    found, (problem,) = read(tmp_path, UNCLEAR, hints=ImportHints(columns=("hex", "uwp", "name")))
    assert not found and "columns names 3" in problem.cause


def test_text_that_does_not_line_up_is_not_guessed_at(tmp_path):
    text = "Hi In Averil 502 0103 A876957-D\nAg Cold Tessaly S 310 0206 C554643-6\nMurrow 801 0308 B323411-A\n"
    found, (problem,) = read(tmp_path, text)
    assert not found and "columns = " in problem.remedy


def test_a_word_that_fits_no_column_is_no_remark(tmp_path):
    text = LAYOUTS["a slot for each letter, and decimal tech levels"].replace("Va          ", "Va smugglers")
    (imported,), (warning,) = read(tmp_path, text.replace("smugglersR", "smugglers R"))
    assert (imported.rows[3].remarks, "smugglers" in warning.cause) == (("Lo", "Va"), True)


def test_numbers_after_the_allegiance_on_a_few_lines_are_no_field(tmp_path):
    found = rows(tmp_path, LAYOUTS["more after the allegiance, and a hyphen after one hex"])
    assert {(row.allegiance, row.worlds, row.ru) for row in found} == {("Im", None, None), ("Na", None, None)}


def test_the_only_base_is_found_one_space_after_the_longest_remarks(tmp_path):
    text = """\
0103 Averil 502 Hi In Cp KM A876957-D
0206 Tess   310 Ag Ni       C554643-6
0308 Murrow 801 Ni          B323411-A
0502 Ossery 120 Lo Va       E100200-8
"""
    assert [row.bases for row in rows(tmp_path, text)] == ["KM", "", "", ""]


def test_the_last_trade_code_of_each_line_is_no_allegiance(tmp_path):
    text = "0101 Aro D20076A-8 S Na Va\n0102 Bel A7B2530-9 TAS C Fl NI\n0204 Dun D224621-6 S NI\n0305 Esk C492676-8 NI"
    found = [(row.bases, row.remarks, row.allegiance) for row in rows(tmp_path, text)]
    assert found == [("S", ("Na", "Va"), None), ("tc", ("Fl", "Ni"), None), ("S", ("Ni",), None), ("", ("Ni",), None)]


@pytest.mark.parametrize(
    ("rest", "bases", "zone"),
    [("X574633-9 R 412 Im", "", "red"), ("B574633-9 R 412 As", "R", "green"), ("C574633-9 A 412 Im", "", "amber")],
)
def test_a_lone_letter_is_the_zone_where_the_world_could_not_have_that_base(tmp_path, rest, bases, zone):
    (row,) = rows(tmp_path, f"Orlith 0304 {rest}")
    assert (row.bases, row.zone) == (bases, zone)


def test_trade_codes_beat_remarks_that_hold_none(tmp_path):
    assert rows(tmp_path, table(**{"Remarks": "visited twice", "Trade Codes": "Ag Ni"}))[0].remarks == ("Ag", "Ni")


def test_long_dashes_are_blanks_and_a_terminals_colours_are_dropped(tmp_path):
    text = LAYOUTS["two spaces between cells"].replace(" - ", " \u2014 ").replace("Red", "\x1b[31mRed\x1b[0m")
    assert_worlds(rows(tmp_path, text))


def test_a_private_note_among_trade_codes_under_notes_is_left_out_whole(tmp_path):
    (imported,), (warning,) = read(tmp_path, LAYOUTS["people's words"].replace("Lo Va", "Lo Va as in pirates"))
    assert (imported.rows[3].remarks, warning.place.line) == ((), 5)


def test_a_name_may_start_with_a_hash_and_a_world_in_a_comment_gets_a_warning(tmp_path):
    text = "Name,Hex,UWP\nAveril,101,A876957-D\n#9 Station,103,C554643-6\n# Murrow,104,B323411-A\n#Old,101,E100200-8\n"
    (imported,), problems = read(tmp_path, text)
    assert [row.name for row in imported.rows] == ["Averil", "#9 Station"]
    assert {3, 4} <= {problem.place.line for problem in problems}


@pytest.mark.parametrize(("cell", "bases"), [("None", ""), ("No", ""), ("n/a", ""), ("Naval base, TAS", "Nt")])
def test_bases_may_be_words(tmp_path, cell, bases):
    assert rows(tmp_path, table(Bases=cell))[0].bases == bases


@pytest.mark.parametrize(
    ("edition", "cell", "port", "bases"),
    [
        ("t5", "RT", "B", "RT"),
        ("legacy", "G", "B", "K"),
        ("cepheus", "G", "B", "SC"),
        ("cepheus", "P", "B", "C"),
        ("mongoose", "NRTC", "B", "Nltc"),
        ("mongoose", "C", "E", "C"),
    ],
)
def test_base_letters_belong_to_an_edition(tmp_path, edition, cell, port, bases):
    text = table(UWP=f"{port}574633-9", Bases=cell)
    (imported,), problems = read(tmp_path, text, hints=ImportHints(base_codes=edition))
    assert (imported.rows[0].bases, problems) == (bases, [])


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        ("Orlith 0304 B574633-9  G Ag  412 Na", "cepheus"),
        ("Orlith 0304 B574633-9  G Ag  412 Va", ""),
        (table(Bases="NRT", Allegiance="Im"), "mongoose"),
        (table(Bases="RT", Allegiance="AsT3"), ""),
        (table(Bases="B"), "legacy"),
    ],
)
def test_doubtful_base_letters_get_a_warning_that_names_the_key(tmp_path, text, likely):
    remedies = "".join(problem.remedy for problem in read(tmp_path, text)[1])
    assert re.findall('base_codes = "(.*?)"', remedies) == [likely] * bool(likely)


def test_comment_lines_name_the_sector_and_give_way_to_its_xml(tmp_path):
    comments = '# 3,-2\n# Name: Ossu (va)\n# Credits: Our own.\n# Subsector B: Dowager\n# Alleg: Qh: "Quiet Hand"\n'
    sector = read(tmp_path, comments + LEGACY)[0][0].sector
    assert (sector.name, sector.position, sector.credits) == ("Ossu", (3, -2), "Our own.")
    assert sector.subsectors == {"B": "Dowager"} and "Quiet Hand" in [polity.name for polity in sector.polities]
    sector = read(tmp_path, comments + LEGACY, {"varn.xml": XML})[0][0].sector
    assert (sector.name, sector.subsectors) == ("Varn Deeps", {"A": "Tessaly", "B": "Dowager"})


def test_a_subsector_heading_names_the_subsector_of_the_worlds_below_it(tmp_path):
    text = "@SUB_SECTOR: Tessaly SECTOR: Ossu\n" + LEGACY.replace("Tor-", "@SUB-SECTOR: Dowager SECTOR: Ossu\nTor-")
    sector = read(tmp_path, text)[0][0].sector
    assert (sector.name, sector.subsectors) == ("Ossu", {"A": "Tessaly", "B": "Dowager"})


@pytest.mark.parametrize(("file", "named"), [("VARN.MSEC", None), ("notes.txt", "notes.txt")])
def test_msec_is_read_beside_the_data_or_by_name(tmp_path, file, named):
    msec = f"sector Ossu\n{'subsector ' * bool(named)}b Dowager\nally Qh Quiet Hand\n"
    msec += "route 0304 0 -1 0340 red\nborder 0304 0404\n  0305 0304 teal\n"
    (imported,), (warning,) = read(tmp_path, LEGACY, {file: f"{msec}label 0808,large The Deep\nodd"}, metadata=named)
    sector = imported.sector
    assert (sector.name, sector.subsectors, warning.place.line) == ("Ossu", {"B": "Dowager"}, 8)
    assert (sector.routes[0].end.position, len(sector.borders[0].hexes)) == ((0, -1), 3)
    assert (sector.labels[0].text, sector.labels[0].size, sector.borders[0].colour) == ("The Deep", "large", "#008080")


def typed_out(row, above="", below=""):
    """Returns the five worlds with each in this form."""
    fields = (
        {"number": number, "hex": code, "name": name, "uwp": uwp, "tech": int(uwp[-1], 16), "codes": " ".join(codes)}
        | {"bases": bases, "zone": zone.title(), "z": zone[0].upper().strip("G"), "g": "G" * has_giant}
        | {"port": uwp[:7]}
        for number, ((code, name, uwp, codes, zone, has_giant), bases) in enumerate(zip(WORLDS, BASES, strict=True), 1)
    )
    return above + "".join(row.format(**each) + "\n" for each in fields) + below


TYPED_OUT = {
    "labels": ["Hex: {hex} Name: {name} UWP: {uwp} Bases: {bases} Trade Codes: {codes} Zone: {zone} Gas Giant: {g}"],
    "a label a line": ["{name}\nHex: {hex}\nUWP: {uwp}\nBases: {bases}\nCodes: {codes}\nZone: {zone}\nGG: {g}\n"],
    "labels under headings": [
        "## {name}\n- **Hex:** {hex}\n- **UWP:** {uwp}\n- **Bases:** {bases}\n"
        "- **Trade:** {codes}\n- **Zone:** {zone}\n- **GG:** {g}"
    ],
    "a form between rules": [
        "--------\nSubsector: Tessaly    Hex: {hex}\n\nMAIN WORLD NAME: {name}\n--------\n"
        "UWP: {uwp}      {zone} Zone\nBases: {bases:9}Gas Giant: {g}\nTrade Classifications: [{codes}]\n"
    ],
    "a numbered list in bold": ["{number}. **{name}** {hex} {uwp} {bases} {codes} {z} {g}"],
    "a quoted post": ["> {name:14}{hex} {uwp}  {bases:3}{codes:8}{z:2}{g}", "On Tuesday, Ann wrote:\n"],
    "a subsector's code before each name": ["eC {name:14}{hex} {uwp}  {bases:3}{codes:8}{z:2}{g}"],
    "numbered rows and a total": [
        "{number},{hex},{name},{uwp},{bases},{codes},{z},{g}",
        "Tessaly,,\n#,Hex,World,UWP,Bases,Trade,Zone,GG\n",
        "Total,5,,",
    ],
    "two rows of headings": [
        "{hex},{name},{uwp},{bases},{codes},{z},{g}",
        "Location,,Profile,,,,\nHex,Name,UWP,Bases,Codes,Zone,GG\n",
    ],
    "the hex in the name's cell": ["{name} ({hex}),{uwp},{bases},{codes},{z},{g}", "System,UWP,Base,Codes,Zone,GG\n"],
    "columns that repeat the row": ["{number},A,{hex},{name},{uwp},{tech},{bases},{codes},{z},{g}"],
    "a web page's table": [
        '<tr><td>{hex}</td><td><a href="a">{name}</a></td><td>{uwp}</td><td>{bases}</td><td>{codes}</td>'
        "<td>{z}&nbsp;</td><td>{g}</td></tr>"
    ],
}


@pytest.mark.parametrize("form", TYPED_OUT)
def test_each_way_of_typing_worlds_out_gives_the_same_worlds(tmp_path, form):
    found = rows(tmp_path, typed_out(*TYPED_OUT[form]))
    assert_worlds(found)
    assert {row.worlds for row in found} == {None}


def test_the_columns_line_cuts_text_that_does_not_line_up(tmp_path):
    text = " ".join(filter(None, typed_out("{uwp} {hex} {name} {codes} {bases} {g} {z}").split(" ")))
    assert "columns = " in read(tmp_path, text)[1][0].remedy
    hints = ImportHints(columns=typed_columns("uwp hex name remarks bases giants zone"))
    assert_worlds(read(tmp_path, text, hints=hints)[0][0].rows)


def test_notes_with_no_heading_are_never_taken_for_names(tmp_path):
    text = "0101\tA876957-D\tthe duke is a spy\n0102\tC554643-6\tpirates, and worse\n0103\tB323411-A\tquiet\n"
    assert {row.name for row in rows(tmp_path, text)} == {None}


def test_hexes_counted_from_zero_are_moved_but_a_lone_zero_is_an_error(tmp_path):
    text = "Hex,UWP\n0000,A876957-D\n0003,C554643-6\n0700,B323411-A\n0709,E100200-8\n"
    (imported,), (warning,) = read(tmp_path, text)
    assert ([row.hex for row in imported.rows], warning.severity) == (["0101", "0104", "0801", "0810"], "warning")
    (problem,) = read(tmp_path, "Hex,UWP\n0100,A876957-D\n0102,C554643-6\n")[1]
    assert (problem.severity, "counts from 0000" in problem.remedy) == ("error", True)


def test_a_star_is_no_allegiance_where_the_padding_is_lost(tmp_path):
    (row,) = rows(tmp_path, "Orlith 0304 X500000-0 Ba Va 011 M3 V")
    assert (row.allegiance, row.stellar) == ("", "M3 V")


def test_trade_codes_under_any_heading_beat_remarks_that_hold_none(tmp_path):
    assert rows(tmp_path, table(Notes="Ag Ni", Remarks="checked"))[0].remarks == ("Ag", "Ni")


@pytest.mark.parametrize(
    ("rest", "bases", "zone", "warnings"),
    [
        ("A 412 Im", "NS", "green", 1),
        ("R 412 As", "R", "green", 1),
        ("A - 412 Im", "NS", "green", 0),
        ("- A 412 Im", "", "amber", 0),
        ("A Ag 412 Im", "NS", "green", 0),
        ("A           412 Im", "NS", "green", 0),
        ("A 412 Im\nVesk 0305 A574633-9 NS Ag 412 Im", "", "amber", 0),
    ],
)
def test_a_letter_that_could_be_a_base_or_the_zone_is_a_base_with_a_warning(tmp_path, rest, bases, zone, warnings):
    (imported,), problems = read(tmp_path, f"Orlith 0304 B574633-9 {rest}")
    assert (imported.rows[0].bases, imported.rows[0].zone) == (bases, zone)
    assert ["could be a base or the zone" in problem.cause for problem in problems] == [True] * warnings


def test_padding_places_a_letter_however_the_uwp_is_spelt(tmp_path):
    (imported,), problems = read(tmp_path, "Orlith 0304 B574633 9  A           412 Im")
    assert (imported.rows[0].bases, problems) == ("NS", [])


def test_g_among_the_zones_is_green_and_no_gas_giant(tmp_path):
    lines = [f"01{row:02},B574633-9,{zone}\n" for row, zone in enumerate("AR" + "G" * 10, 1)]
    found = [(row.zone, row.has_giant) for row in rows(tmp_path, "".join(lines))]
    assert found == [("amber", False), ("red", False), *[("green", False)] * 10]
    assert "columns = " in read(tmp_path, "".join(lines[2:]))[1][0].remedy


def test_yes_and_no_may_be_in_the_spreadsheets_language_and_unknown_words_stop(tmp_path):
    text = "Hex;UWP;Navy;Scouts;GG\n101;A876957-D;x;;WAHR\n102;C554643-6;;x;FALSCH\n"
    assert [(row.bases, row.has_giant) for row in rows(tmp_path, text)] == [("N", True), ("S", False)]
    ((_, cause),) = errors(read(tmp_path, text.replace("WAHR", "IGAZ").replace("FALSCH", "HAMIS"))[1])
    assert '"HAMIS" or "IGAZ"' in cause


def test_a_table_of_routes_below_the_worlds_is_skipped_with_a_warning(tmp_path):
    text = LAYOUTS["markdown"] + "\n| From | To | Parsecs |\n|---|---|---|\n| 0103 | 0206 | 3 |\n"
    assert_worlds(rows(tmp_path, text))
    assert [problem.place.line for problem in read(tmp_path, text)[1]] == [11]


def test_a_table_that_goes_on_in_another_sheet_stops(tmp_path):
    ((_, cause),) = errors(read(tmp_path, ods(SHEET[:3], [SHEET[0], *SHEET[3:]]))[1])
    assert '"Sheet 1", "Sheet 2"' in cause
    assert_worlds(rows(tmp_path, ods(SHEET, [["Ideas"], ["B574633-9"]])))


@pytest.mark.parametrize(
    "row", ["Sector {hex} – {name} – {port} – {tech} – {codes}", "{hex}  {name:14}{port}  TL{tech:<3}{codes}"]
)
def test_the_tech_level_may_stand_apart(tmp_path, row):
    found = rows(tmp_path, typed_out(row))
    assert [(each.hex, each.name, each.uwp, each.remarks) for each in found] == [world[:4] for world in WORLDS]


@pytest.mark.parametrize("separator", [" ", ", "])
def test_empty_cells_may_be_left_out_of_a_list_in_words(tmp_path, separator):
    lines = [
        [
            code,
            name,
            uwp.replace("-", ""),
            IN_WORDS[bases] * bool(bases),
            *codes,
            "gas giant" * has_giant,
            f"{zone} zone",
        ]
        for (code, name, uwp, codes, zone, has_giant), bases in zip(WORLDS, BASES, strict=True)
    ]
    assert_worlds(rows(tmp_path, "\n".join(separator.join(filter(None, line)) for line in lines)))


def test_a_world_in_digits_with_no_hex_is_an_error_and_a_total_is_not(tmp_path):
    text = LAYOUTS["a column for each digit"]
    assert errors(read(tmp_path, text.replace("206,", "n/a,"))[1]) == [(3, '"n/a" is not a hex number.')]
    assert_worlds(rows(tmp_path, text + "1829,Total,,23,20,18,28,20,18,44,,,,7\n"))


def test_an_empty_msec_file_is_no_fault(tmp_path):
    assert read(tmp_path, LEGACY, {"map.msec": "# to come\n"}, metadata="map.msec")[1] == []


def test_n_is_no_among_yeses_but_naval_among_blanks(tmp_path):
    assert [row.bases for row in rows(tmp_path, "Hex,UWP,Naval\n101,A876957-D,N\n102,C554643-6,\n")] == ["N", ""]
    text = "".join(f"01{row:02},A876957-D,{flag}\n" for row, flag in enumerate("NNNYNNNN", 1))
    assert "columns = " in read(tmp_path, text)[1][0].remedy


def test_columns_need_not_name_the_empty_ones(tmp_path):
    hints = ImportHints(columns=("hex", "uwp", "name"))
    assert read(tmp_path, "0103,,A876957-D,,Averil\n", hints=hints)[0][0].rows[0].name == "Averil"


def test_a_note_that_quotes_a_uwp_is_no_world_in_a_file_with_no_pbg(tmp_path):
    assert_worlds(rows(tmp_path, LAYOUTS["first rule books, pasted into a forum"] + "0103 was changed from C574633-9"))


def test_plain_text_past_its_limit_is_refused_with_the_limit(tmp_path):
    ((_, cause),) = errors(read(tmp_path, "0103 A876957-D Averil\n" * 2561)[1])
    assert "2,560 worlds, and this has 2,561" in cause


def test_prose_among_the_remarks_of_a_table_with_no_header_is_left_out(tmp_path):
    (imported,), (warning,) = read(tmp_path, LAYOUTS["digits apart, and no header"].replace("Lo Va", "Lo Va smugglers"))
    assert (imported.rows[3].remarks, "smugglers" in warning.cause) == (("Lo", "Va"), True)
