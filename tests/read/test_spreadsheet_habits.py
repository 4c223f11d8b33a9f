"""Fields that a referee splits over columns, runs together, ticks, or puts on another line."""

import pytest

from atlas.model.inputs.campaign import ImportHints
from tests.read.home_made import BASES, WORLDS
from tests.read.samples import errors, read, rows, table

CODES = sorted({code for world in WORLDS for code in world[3]})


def cells(world, bases):
    """Returns the ways in which one world's fields may be written."""
    code, name, uwp, codes, zone, has_giant = world
    words = [{"N": "Naval", "S": "Scout"}[letter] for letter in bases]
    warning = zone.title() * (zone != "green")
    return {
        "start": f"{code},{name},{uwp}",
        "hex": code,
        "name": name,
        "uwp": uwp,
        "digits": [*uwp[:7], uwp[8]],
        "groups": f"{uwp[0]} {uwp[1:4]} {uwp[4:7]} {uwp[8]}",
        "code": codes,
        "codes": " ".join(codes),
        "code_ticks": ",".join("x" * (each in codes) for each in CODES),
        "bases": bases,
        "bases_or_none": ", ".join(words) or "No bases",
        "base_list": list(bases),
        "base_places": "".join(letter if letter in bases else "-" for letter in "NS"),
        "n": "N" * ("N" in bases),
        "s": "S" * ("S" in bases),
        "boxes": ",".join("☐☒"[letter in bases] for letter in "NS"),
        "base_words": "; ".join(words),
        "base_phrases": " ".join(f"{word} Base" for word in words),
        "base_tags": " ".join(f"[{word}]" for word in words),
        "nb_sb": "Both" if bases == "NS" else bases and f"{bases}B",
        "zone": zone.title(),
        "z": warning[:1],
        "warning": warning and f"{warning} Zone",
        "z_tag": warning and f"({warning[0]})",
        "zone_tag": warning and f"({warning})",
        "zone_ticks": ",".join("NY"[zone == each] for each in ("amber", "red")),
        "light": {"green": "🟢", "amber": "🟠", "red": "🔴"}[zone],
        "g": "G" * has_giant,
        "gg": "GG" * has_giant,
        "gg_tag": "[GG]" * has_giant,
        "star": "*" * has_giant,
        "planet": "🪐" * has_giant,
        "count": 2 * has_giant,
        "giant": "Gas Giant" if has_giant else "No Gas Giant",
    }


def written(header, row):
    return "\n".join([header, *(row.format(**cells(*each)) for each in zip(WORLDS, BASES, strict=True))]).lstrip("\n")


DIGITS = ",".join(f"{{digits[{at}]}}" for at in range(1, 7))
FORMS = {
    "numbered codes": ("Hex,Name,UWP,Base,TC1,TC2,Zone,GG", "{start},{bases},{code[0]},{code[1]},{z},{g}"),
    "ticked codes": (f"Hex,Name,UWP,Bases,Zone,GG,{','.join(CODES)}", "{start},{bases},{z},{g},{code_ticks}"),
    "ticked zones": ("Hex,Name,UWP,Bases,Trade,Amber?,Red Zone,GG", "{start},{bases},{codes},{zone_ticks},{g}"),
    "a column for each base letter": ("Hex,Name,UWP,N,S,Trade,Zone,GG", "{start},{n},{s},{codes},{z},{g}"),
    "boxes and pictures": ("Hex,Name,UWP,Naval,Scout,Trade,Zone,GG", "{start},{boxes},{codes},{light},{planet}"),
    "initials": (
        "Hex,Name,St,S,A,H,P,G,L,-,T,B,Codes,Z,P,B,G",
        f"{{hex}},{{name}},{{digits[0]}},{DIGITS},-,{{digits[7]}},{{bases}},{{codes}},{{z}},5,1,{{count}}",
    ),
    "longer headings, and the port late": (
        "Hex,Name,World Size,Atmos.,Hydro %,Pop.,Govt Type,Law Lvl,Port Class,Tech,Bases,Trade,Zone,No. of Gas Giants",
        f"{{hex}},{{name}},{DIGITS},{{digits[0]}},{{digits[7]}},{{bases}},{{codes}},{{z}},{{count}}.0",
    ),
    "two fields in a column": ("Hex,Name,UWP,Bases / GG,Trade Codes / Zone", "{start},{bases} {gg},{codes} {z}"),
    "all among the remarks": ("Hex,Name,UWP,Remarks,PBG", "{start},{codes} {base_phrases} {warning},51{count}"),
    "short forms": ("Hex,Name,UWP,Bases,Trade,Zone,Fuel", "{start},{nb_sb},{code[0]}{code[1]},{z},{giant}"),
    "the first heading misleads": (
        "World #,System,Zone,Hex,Planet,UWP,Bases,Trade,Travel Code,GG",
        "7,HD {hex},Outer,{start},{bases},{codes},{z},{g}",
    ),
    "a zone letter in brackets": ("", "{hex} {name:14}{uwp} {bases:3}{g:2}{codes} {z_tag}"),
    "a zone after the name": ("Hex,Name,UWP,Bases,Trade,GG", "{hex},{name} {zone_tag},{uwp},{bases},{codes},{g}"),
    "tags": ("", "{name} ({hex} {uwp}) {codes} {base_tags} {gg_tag} {zone_tag}"),
    "full stops": ("", "{name:14}{hex} {uwp}  {bases:3}{codes}.  {zone:>5} Zone.  {g}"),
    "a UWP in groups": ("", "{hex} {name:14}{groups}  {bases:3}{codes}  {z:2}GG:{count}"),
    "an asterisk": (
        "Hex   System        Profile    Base GG  TZ  Trade",
        "{hex}  {name:14}{uwp}  {bases:5}{star:4}{z:4}{codes}",
    ),
    "the name above": ("", "{name}\n{hex} {uwp} {bases:3}{codes}  {z:2}{g}\n"),
    "labels below": ("", "{name} {hex} {uwp}\n  Bases: {base_words}\n  Trade: {codes}\n  Zone: {zone}\n  GG: {g}"),
    "labels after": ("", "{hex} {name:14}{uwp}  Bases: {bases:3}Trade: {codes}  Zone: {zone:6}GG: {count}"),
    "a program's keys": (
        "worlds:",
        "- name: {name}\n  hex: '{hex}'\n  uwp: {uwp}\n  bases: [{base_words}]\n  trade_codes: [{codes}]\n"
        "  zone: {zone}\n  gas_giant: {count}",
    ),
    "bases in the UWP's cell": ("Hex,Name,UWP,Trade,Zone,GG", "{start} {bases},{codes},{z},{g}"),
    "bases in the UWP's cell, and no header": ("", "{start} {bases},{codes},{z},{g}"),
    "bases in brackets in the UWP's cell": ("Hex,Name,UWP (Bases),Trade,Zone,GG", "{start} ({bases}),{codes},{z},{g}"),
    "all in the UWP's cell": ("Hex,Name,Profile", "{start} {bases} {codes} {z} {g}"),
    "all in the UWP's cell, and no header": ("", "{name}\t{hex}\t{uwp} {base_phrases} {codes} {warning} {gg}"),
    "codes in the UWP's cell and in a column": (
        "Hex,Name,UWP,B,Trade,Z,GG",
        "{start} {code[0]},{bases},{code[1]},{z},{g}",
    ),
    "a short rule": (
        "|Hex|Name|UWP|Bases|Trade|Zone|GG|\n|:-|:--|:-:|-|-|-|-|",
        "| {hex} | **{name}** | `{uwp}` | {bases} | {codes} | {z} | {g} |",
    ),
    "a place for each base": ("", "{hex}\t{name}\t{uwp}\t{base_places}\t{g}\t{codes}\t{z}"),
    "a program's list": ("hex,name,uwp,bases,trade,zone,gg", '{start},"{base_list}",{codes},{z},{g}'),
    "a colon and brackets": ("", "{hex} {name}: {uwp} [{bases}] ({code[0]}, {code[1]}) {warning} {gg}"),
    "hyphens between": ("", "{hex} - {name} - {uwp} - {bases_or_none} - {codes} - {zone} - {giant}"),
    "labels between bars": (
        "",
        "Hex {hex} | {name} | UWP {uwp} | Bases: {bases} | Trade: {codes} | Zone: {z} | GG: {g}",
    ),
}


def values(found):
    return [
        ((row.hex, row.name, row.uwp, row.remarks, row.zone, row.has_giant or int(row.pbg[2]) > 0), row.bases)
        for row in found
    ]


RIGHT = list(zip(WORLDS, BASES, strict=True))


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_worlds(tmp_path, form):
    assert values(rows(tmp_path, written(*FORMS[form]))) == RIGHT


@pytest.mark.parametrize("fence", ["```", "```text", "~~~"])
@pytest.mark.parametrize("form", ["a short rule", "a program's list", "a place for each base"])
def test_a_table_in_a_code_fence_gets_no_warning(tmp_path, form, fence):
    (imported,), problems = read(tmp_path, f"{fence}\n{written(*FORMS[form])}\n{fence[:3]}\n")
    assert (values(imported.rows), problems) == (RIGHT, [])


def test_none_in_plain_text_is_no_trade_codes(tmp_path):
    text = written(*FORMS["hyphens between"]) + "\n0810 - Dunmore - D778854-5 - Scout - None - Green - Gas Giant"
    assert values(rows(tmp_path, text)) == [*RIGHT, (("0810", "Dunmore", "D778854-5", (), "green", True), "S")]


@pytest.mark.parametrize(
    ("header", "cell", "bases", "zone", "is_doubtful"),
    [
        ("UWP", "A876957-D A", None, "amber", True),
        ("UWP", "E876957-D A", None, "amber", False),
        ("UWP", "A876957-D - A", None, "amber", False),
        ("UWP", "A876957-D A -", "NS", None, False),
        ("UWP,Zone", "A876957-D A,", "NS", "green", False),
        ("UWP,Bases", "A876957-D A,N", "N", "amber", False),
    ],
)
def test_a_lone_letter_in_the_uwps_cell_is_a_base_or_the_zone(tmp_path, header, cell, bases, zone, is_doubtful):
    (imported,), problems = read(tmp_path, f"Hex,{header}\n0101,{cell}\n")
    assert [(row.bases, row.zone) for row in imported.rows] == [(bases, zone)]
    assert any("zone or a base" in problem.cause for problem in problems) == is_doubtful


def test_anything_else_in_the_uwps_cell_stops(tmp_path):
    ((line, cause),) = errors(read(tmp_path, "Hex,UWP\n0101,A876957-D N\n0102,C554643-6 (was 7)\n")[1])
    assert (line, cause) == (3, '"C554643-6 (was 7)" is not a UWP.')


@pytest.mark.parametrize(
    "header",
    [
        "Hex,Nom,UWP,Bases,Trade,Zone,GG",
        "Hex,Name,UWP,Facilities,Trade,Zone,GG",
    ],
)
def test_names_or_bases_under_an_unknown_heading_stop_with_the_right_line(tmp_path, header):
    text = written(header, "{start},{base_words},{codes},{z},{g}")
    (problem,) = read(tmp_path, text)[1]
    assert 'columns = "hex name uwp bases remarks zone giants"' in problem.remedy


def test_n_under_n_is_no_where_the_column_has_no_blanks(tmp_path):
    assert [row.bases for row in rows(tmp_path, "Hex,UWP,N,S\n101,A876957-D,N,Y\n102,C554643-6,N,N\n")] == ["S", ""]


def test_private_notes_are_not_offered_as_bases(tmp_path):
    assert {row.bases for row in rows(tmp_path, written("Hex,Name,UWP,GM notes", "{start},Pirates"))} == {None}


def test_a_digit_under_an_unknown_heading_stops_with_a_line_that_can_be_corrected(tmp_path):
    header, row = FORMS["longer headings, and the port late"]
    text = written(header.replace("Law Lvl", "Strictness"), row)
    line = read(tmp_path, text)[1][0].remedy.split('"hex')[1].split('"')[0]
    hints = ImportHints(columns=("hex", *line.replace("skip", "law").split()))
    assert values(read(tmp_path, text, hints=hints)[0][0].rows) == RIGHT


@pytest.mark.parametrize("cell", ["2.0", "two", "Yes (2)", "GG:2", "2 gas giants"])
def test_a_count_of_gas_giants_is_kept_however_it_is_written(tmp_path, cell):
    assert rows(tmp_path, table(GG=cell))[0].pbg == "??2"


@pytest.mark.parametrize("remark", ["A mining colony", "Red dust", "Naval school", "The gas giant has rings"])
def test_prose_in_the_remarks_gives_no_zone_base_or_gas_giant(tmp_path, remark):
    (row,) = rows(tmp_path, table(Remarks=remark))
    assert (row.zone, row.bases, row.has_giant, row.remarks) == (None, None, False, tuple(remark.split()))


def test_a_gas_giant_among_base_letters_shows_that_they_are_mongooses(tmp_path):
    text = "Aro  0101 A876957-13  TRNSG  Hi In\nBel  0102 C554643-6   TR  G  Ag Ni\nDun  0103 C554643-6      S   Ag Ni"
    found = [(row.bases, row.remarks, row.has_giant) for row in rows(tmp_path, text)]
    assert found == [("tlNS", ("Hi", "In"), True), ("tl", ("Ag", "Ni"), True), ("S", ("Ag", "Ni"), False)]


@pytest.mark.parametrize(("columns", "worlds"), [(8, 1), (1, 10)])
def test_rows_with_only_a_hex_are_empty_space_where_every_hex_is_listed(tmp_path, columns, worlds):
    lines = [f"{column}{row:02},,,no\n" for column in range(1, columns + 1) for row in range(1, 11)]
    (imported,), (warning,) = read(tmp_path, "".join(["Hex,Name,UWP,GG\n101,No Hope,A876957-D,yes\n", *lines[1:]]))
    assert (len(imported.rows), warning.place.line) == (worlds, 3)


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        ("", "{hex} {name:14}{uwp}   1{hex[1]}01 {name:14}{uwp}", "more than one world"),
        ("Hex,Name,UWP,Hex,Name,UWP", "{start},{start}", "more than one world"),
        ("Hex,Name,UWP,Zone", "{start},{count}", "we know none of them"),
    ],
)
def test_what_would_lose_worlds_or_zones_stops(tmp_path, header, row, cause):
    ((_, found),) = errors(read(tmp_path, written(header, row))[1])
    assert cause in found


def test_two_marks_that_could_both_be_yes_stop(tmp_path):
    ((_, cause),) = errors(read(tmp_path, "Hex,UWP,GG\n101,A876957-D,✓\n102,C554643-6,x\n")[1])
    assert "means no" in cause


def test_another_programs_json_is_refused_with_what_to_do(tmp_path):
    (problem,) = read(tmp_path, '[{"hex": "0304", "uwp": "B574633-9"}]')[1]
    assert "as CSV" in problem.remedy
