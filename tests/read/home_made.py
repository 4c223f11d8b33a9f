"""Five invented worlds, in the layouts of small generators, forum posts and spreadsheets."""

import io
import zipfile

# For each world: its hex, name, UWP, remarks, zone and whether it has a gas giant.
WORLDS = [
    ("0103", "Averil", "A876957-D", ("Hi", "In"), "green", True),
    ("0206", "Cold Tessaly", "C554643-6", ("Ag", "Ni"), "amber", False),
    ("0308", "Murrow", "B323411-A", ("Ni", "Po"), "green", True),
    ("0502", "Ossery", "E100200-8", ("Lo", "Va"), "red", False),
    ("0710", "Quill", "C687745-7", ("Ag", "Ri"), "green", True),
]
BASES = ["NS", "S", "N", "", "S"]

LAYOUTS = {
    "zone last": """\
Averil         0103 A876957-D A Hi In       502 Im
Cold Tessaly   0206 C554643-6 S Ag Ni       310 Im A
Murrow         0308 B323411-A N Ni Po       801 Im
Ossery         0502 E100200-8   Lo Va       120 Im R
Quill          0710 C687745-7 S Ag Ri       604 Im
""",
    "base after PBG": """\
0103  Averil          A876957-D  Hi In         502  A  Im     F8 V   M1 D
0206  Cold Tessaly    C554643-6  Ag Ni         310  S  Im  A  K2 V
0308  Murrow          B323411-A  Ni Po         801  N  Im     M0 V
0502  Ossery          E100200-8  Lo Va         120     Im  R  G4 V   K9 V
0710  Quill           C687745-7  Ag Ri         604  S  Im     G1 V
""",
    "first rule books, pasted into a forum": """\
Averil 0103 A876957-D A Hi In G
Cold Tessaly 0206 C554643-6 S Ag Ni A
Murrow 0308 B323411-A N Ni Po G
Ossery 0502 E100200-8 Lo Va R
Quill 0710 C687745-7 S Ag Ri G
""",
    "padded with tabs": """\
Averil\t\t0103\tA876957-D\tNS\tHi In \t  G
Cold Tessaly\t0206\tC554643-6\tS\tAg Ni \tA
Murrow\t\t0308\tB323411-A\tN\tNi Po \t  G
Ossery\t\t0502\tE100200-8\t\tLo Va \tR
Quill\t\t0710\tC687745-7\tS\tAg Ri \t  G
""",
    "a slot for each letter, and decimal tech levels": """\
Averil       0103 A876957-13     NSG  Hi In
Cold Tessaly 0206 C554643-6       S   Ag Ni          A
Murrow       0308 B323411-10     N G  Ni Po
Ossery       0502 E100200-8           Lo Va          R
Quill        0710 C687745-7       SG  Ag Ri
""",
    "name last": """\
0103 A876957-D T NSG.. ..\tHi,In    \tF8V/M1V  \tAveril
0206 C554643-6 C .S... AZ\tAg,Ni    \tK2V      \tCold Tessaly
0308 B323411-A H N.G.. ..\tNi,Po    \tM0V      \tMurrow
0502 E100200-8 F ..... RZ\tLo,Va    \tG4V      \tOssery
0710 C687745-7 T .SG.. ..\tAg,Ri    \tG1V      \tQuill
""",
    "a title and a ruler, and no allegiance": """\
Tessaly (Varn/A)
....+....1....+....2....+....3....+....4....+....5....+....6

AVERIL              0103 A876957-D  A Hi In                   502
Cold Tessaly        0206 C554643-6  S Ag Ni                A  310
Murrow              0308 B323411-A  N Ni Po                   801
Ossery              0502 E100200-8    Lo Va                R  120
Quill               0710 C687745-7  S Ag Ri                   604
""",
    "second survey, one space apart": """\
0103 Averil A876957-D Hi In {+4}(D7E+4)[9C6D] BEf NS - 502 9 Im F8 V
0206 Cold Tessaly C554643-6 Ag Ni {-1}(853-3)[3534] BC S A 310 7 Im K2 V
0308 Murrow B323411-A Ni Po {+1}(834-2)[1516] B N - 801 11 Im M0 V
0502 Ossery E100200-8 Lo Va {-3}(511-5)[1113] B - R 120 12 Im G4 V
0710 Quill C687745-7 Ag Ri {+1}(968-1)[5835] BC S - 604 14 Im G1 V
""",
    "a header in plain text": """\
World Name     Hex    UWP          Gas Giant  Travel Zone  Bases  Trade Codes
Averil         0103   A-876957-D   Yes                     N S    Hi In
Cold Tessaly   0206   C-554643-6   No         Amber        S      Ag Ni
Murrow         0308   B-323411-A   Yes                     N      Ni Po
Ossery         0502   E-100200-8   No         Red                 Lo Va
Quill          0710   C-687745-7   Yes                     S      Ag Ri
""",
    "a column for each digit": """\
Location,World_Name,Starport,Size,Atmosphere,Hydrographics,Population,Government,Law,TL,Trade_Codes,Travel_Code,Base,Gas_giants
103,Averil,A,8,7,6,9,5,7,13,Hi In,,A,2
206,Cold Tessaly,C,5,5,4,6,4,3,6,Ag Ni,A,S,0
308,Murrow,B,3,2,3,4,1,1,10,Ni Po,,N,1
502,Ossery,E,1,0,0,2,0,0,8,Lo Va,R,,0
710,Quill,C,6,8,7,7,4,5,7,Ag Ri,,S,4
""",
    "digits apart, and no header": """\
Averil,0103,A,8,7,6,9,5,7,D,NS,Hi In,,G
Cold Tessaly,0206,C,5,5,4,6,4,3,6,S,Ag Ni,A,
Murrow,0308,B,3,2,3,4,1,1,A,N,Ni Po,,G
Ossery,0502,E,1,0,0,2,0,0,8,,Lo Va,R,
Quill,0710,C,6,8,7,7,4,5,7,S,Ag Ri,,G
""",
    "people's words": """\
World,Coords,UWP,Naval Base,Scout Base,Gas Giant?,Zone,Notes
Averil,0103,A876957 D,Y,Y,Y,,Hi In
Cold Tessaly,0206,C554643 6,N,Y,N,Amber,Ag Ni
Murrow,0308,B323411 A,Y,N,Y,,Ni Po
Ossery,0502,E100200 8,N,N,N,Red,Lo Va
Quill,0710,C687745 7,N,Y,Y,,Ag Ri
""",
    "a column and a row, and the tech level apart": """\
X,Y,Planet,UPP,TL,Bases,Trade,Zone,GG
1,3,Averil,A876957,13,NS,Hi In,,1
2,6,Cold Tessaly,C554643,6,S,Ag Ni,A,0
3,8,Murrow,B323411,10,N,Ni Po,,1
5,2,Ossery,E100200,8,,Lo Va,R,0
7,10,Quill,C687745,7,S,Ag Ri,,1
""",
    "two spaces between cells": """\
0103  Averil  A876957-D  N/S  Hi In  G  Im  Green
0206  Cold Tessaly  C554643-6  S  Ag Ni  -  Im  Amber
0308  Murrow  B323411-A  N  Ni Po  G  Na  Green
0502  Ossery  E100200-8  -  Lo Va  -  Na  Red
0710  Quill  C687745-7  S  Ag Ri  G  Im  Green
""",
    "a list, with the hex in brackets": """\
- Averil (0103) A876957-D N S Hi In G
- Cold Tessaly (0206) C554643-6 S Ag NI A
- Murrow (0308) B323411-A N NI Po G
- Ossery (0502) E100200-8 Lo Va R
- Quill (0710) C687745-7 S Ag Ri G
""",
    "trade classifications written out": """\
Averil        0103 A876957 D  A High Population. Industrial.     G
Cold Tessaly  0206 C554643 6  S Agricultural. Non-industrial.  A
Murrow        0308 B323411 A  N Non-industrial. Poor.            G
Ossery        0502 E100200 8    Low Population. Vacuum World.  R
Quill         0710 C687745 7  S Agricultural. Rich.              G
""",
    "a program's words and lists": """\
Hex,Name,UWP,Trade Codes,Bases,Gas Giant,Travel Zone
0103,Averil,A876957-D,High Population Industrial,Naval & Scout,Present,Green Zone
0206,Cold Tessaly,C554643-6,Agricultural Non-Industrial,Scout Base,Absent,Amber Zone
0308,Murrow,B323411-A,Ni/Po,Naval,True,Safe
0502,Ossery,E100200-8,Lo Va,[],(none),Red Zone
0710,Quill,C687745-7,['Ag' 'Ri'],['Scout'],✓,None
""",
    "a wiki's table": """\
{| class="wikitable"
!Hex!!Name!!UWP!!Base!!Remarks!!Zone!!PBG
|-
| 0103 || [[Averil (world)|Averil]] || A876957-D || NS || Hi In || || 502
|-
| 0206 || [[Cold Tessaly]] || C554643-6 || S || Ag Ni || A || 310
|-
| 0308
| Murrow
| B323411-A
| N
| Ni Po
|
| 801
|-
| 0502 || Ossery || E100200-8 || || Lo Va || R || 120
|-
| 0710 || Quill || C687745-7 || S || Ag Ri || || 604
|}
""",
    "a forum's table": """\
[table]
[tr][th]Hex[/th][th]Name[/th][th]UWP[/th][th]Bases[/th][th]Codes[/th][th]Zone[/th][th]GG[/th][/tr]
[tr][td]0103[/td][td][b]Averil[/b][/td][td]A876957-D[/td][td]NS[/td][td]Hi In[/td][td][/td][td]G[/td][/tr]
[tr][td]0206[/td][td]Cold Tessaly[/td][td]C554643-6[/td][td]S[/td][td]Ag Ni[/td][td]A[/td][td][/td][/tr]
[tr][td]0308[/td][td]Murrow[/td][td]B323411-A[/td][td]N[/td][td]Ni Po[/td][td][/td][td]G[/td][/tr]
[tr][td]0502[/td][td]Ossery[/td][td]E100200-8[/td][td][/td][td]Lo Va[/td][td]R[/td][td][/td][/tr]
[tr][td]0710[/td][td]Quill[/td][td]C687745-7[/td][td]S[/td][td]Ag Ri[/td][td][/td][td]G[/td][/tr]
[/table]
""",
    "a terminal's boxes": """\
┌──────┬──────────────┬───────────┬───────┬───────┬──────┬────┐
│ Hex  │ Name         │ UWP       │ Bases │ Trade │ Zone │ GG │
├──────┼──────────────┼───────────┼───────┼───────┼──────┼────┤
│ 0103 │ Averil       │ A876957-D │ N S   │ Hi In │      │ G  │
│ 0206 │ Cold Tessaly │ C554643-6 │ S     │ Ag Ni │ A    │    │
│ 0308 │ Murrow       │ B323411-A │ N     │ Ni Po │      │ G  │
│ 0502 │ Ossery       │ E100200-8 │       │ Lo Va │ R    │    │
│ 0710 │ Quill        │ C687745-7 │ S     │ Ag Ri │      │ G  │
└──────┴──────────────┴───────────┴───────┴───────┴──────┴────┘
""",
    "more after the allegiance, and a hyphen after one hex": """\
Averil        0103 A876957-D  A Hi In              502 Im     m
Cold Tessaly  0206 C554643-6  S Ag Ni           A  310 Im 120
Murrow        0308-B323411-A  N Ni Po              801 Na     g
Ossery        0502 E100200-8    Lo Va           R  120 Na
Quill         0710 C687745-7  S Ag Ri              604 Im
""",
    "markdown": """\
# Tessaly

| Hex | Name | UWP | Zone | Remarks |
|:---|:---|:---:|---|---|
| 0103 | **Averil** | `A876957/D` | | Nb, Sb, Hi, In, Gg |
| 0206 | [[Cold Tessaly]] | C554643/6 | A | Sb, Ag, Ni |
| 0308 | [Murrow](murrow.md) | B323411/A | | Nb, Ni, Po, Gg |
| 0502 | Ossery | E100200/8 | R | Lo, Va |
| 0710 | Quill | C687745/7 | | Sb, Ag, Ri, Gg |
""",
}
IN_WORDS = {"NS": "Naval, Scout", "N": "Naval", "S": "Scout", "": "None"}
SHEET = [["Hex", "World", "UWP", "Bases", "Trade codes", "Zone", "Gas giants"]] + [
    [int(code), name, uwp, IN_WORDS[bases], " ".join(remarks), zone, 2 * has_giant]
    for (code, name, uwp, remarks, zone, has_giant), bases in zip(WORLDS, BASES, strict=True)
]


def _zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def xlsx(rows, first_row=1):
    def cell(at, value):
        if isinstance(value, int):
            return f'<c r="{at}"><v>{value}</v></c>'
        return f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>'

    data = "".join(
        f'<row r="{number}">{"".join(cell(chr(65 + at) + str(number), value) for at, value in enumerate(row))}</row>'
        for number, row in enumerate(rows, first_row)
    )
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="one" Type="' + kinds + '/{}" Target="{}"/></Relationships>'
    sheets = '<sheets><sheet name="Worlds" sheetId="1" r:id="one"/></sheets>'
    return _zipped(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{kinds}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{data}</sheetData></worksheet>",
        }
    )


def ods(*sheets):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    def table(number, rows):
        data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="Sheet {number}">{data}</table:table>'

    tables = "".join(table(number, rows) for number, rows in enumerate(sheets, 1))
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )
