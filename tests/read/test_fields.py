import pytest

from atlas.read import fields


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (fields.hex, "0101", "0101"),
        (fields.hex, "3240", "3240"),
        (fields.hex, " 304 ", "0304"),
        (fields.hex, "304.0", "0304"),
        (fields.uwp, "b574633–9", "B574633-9"),
        (fields.uwp, "B5746339", "B574633-9"),
        (fields.uwp, "?563???-?", "?563???-?"),
        (fields.uwp, "XXXXXXX-X", "???????-?"),
        (fields.uwp, "X563XXX-X", "X563???-?"),
        (fields.uwp, "X5638X0-3", "X5638X0-3"),
        (fields.uwp, "C563500--", "C563500-?"),
        (fields.uwp, "AFFAFFJ-Z", "AFFAFFJ-Z"),
        (fields.pbg, "x1a", "?1A"),
        (fields.bases, "n, s", "NS"),
        (fields.remarks, "Ag, Ni,Ri", ("Ag", "Ni", "Ri")),
        (fields.remarks, "Ni (Ossu Vael)7 Trel2 Di(Korrim)", ("Ni", "(Ossu Vael)7", "Trel2", "Di(Korrim)")),
        (fields.remarks, "[Tul, Elder] {old ruins} O: C:0304", ("[Tul, Elder]", "{old ruins}", "O:", "C:0304")),
        (fields.remarks, "AG NI", ("Ag", "Ni")),
        (fields.remarks, "ag Ni", ("Ag", "Ni")),
        (fields.remarks, "S1 SA", ("S1", "SA")),
        (fields.zone, "Amber", ("amber", "")),
        (fields.zone, "-", ("green", "")),
        (fields.zone, "U", ("amber", "U")),
        (fields.zone, "F", ("red", "F")),
        (fields.zone, "B", ("blue", "")),
        (fields.integer, "{+1}", 1),
        (fields.integer, "{ −2 }", -2),
        (fields.integer, "{ 0 }", 0),
        (fields.integer, "{ }", None),
        (fields.integer, "-1,440", -1440),
        (fields.integer, "(280)", -280),
        (fields.ex, "(c53-1)", "C53-1"),
        (fields.ex, "(     )", None),
        (fields.cx, "[3826]", "3826"),
        (fields.cx, "----", None),
        (fields.colour, " OliveDrab", "#6b8e23"),
        (fields.colour, "#F80", "#ff8800"),
        (fields.name, " Or\x00lith\u200b  Prime ", "Orlith Prime"),
        (fields.name, "n" * 200, "n" * 200),
    ],
)
def test_a_field_is_read_however_it_is_spelt(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("G2 V D", ["G2 V", "D"]),
        ("G2 D", ["D"]),
        ("G2V M4D", ["G2 V", "D"]),
        ("M4 VII DM MD DB", ["D"] * 4),
        ("m7v K1Iv", ["M7 V", "K1 IV"]),
        ("B4 Ia K0 Ib F1 II G3 III M0 VI", ["B4 Ia", "K0 Ib", "F1 II", "G3 III", "M0 VI"]),
        ("BD NS PSR BH", ["BD", "NS", "PSR", "BH"]),
        ("F7 V [M1 V]", ["F7 V", "M1 V"]),
        ("G2 V Un", ["G2 V", None]),
        ("D " * 9, ["D"] * 9),
    ],
)
def test_stars_come_out_in_their_t5_spelling(text, classes):
    assert [star.spectral for star in fields.stars(text)] == classes


@pytest.mark.parametrize(
    ("parse", "text", "said"),
    [
        (fields.hex, "0001", "outside"),
        (fields.hex, "0100", "outside"),
        (fields.hex, "3301", "outside"),
        (fields.hex, "0141", "outside"),
        (fields.hex, "../x", "not a hex"),
        (fields.uwp, "B57463-9", "not a UWP"),
        (fields.uwp, "Q574633-9", "starport Q"),
        (fields.uwp, "B57463I-9", "letter I"),
        (fields.uwp, "B57B633-9", "hydrographics B"),
        (fields.uwp, "B5G4633-9", "atmosphere G"),
        (fields.pbg, "41", "not a PBG"),
        (fields.bases, "NZ", "not a list of bases"),
        (fields.zone, "ambre", "Did you mean amber"),
        (fields.stars, "G2", "not a list of stars"),
        (fields.stars, "D " * 10, "limit of 9"),
        (fields.ex, "(95+1)", "economic"),
        (fields.cx, "[473]", "cultural"),
        (fields.colour, 'red"/><script>', "not a colour"),
        (fields.colour, "purpel", "Did you mean purple"),
        (fields.name, "n" * 201, "limit of 200"),
    ],
)
def test_a_wrong_value_is_refused_with_its_cause(parse, text, said):
    with pytest.raises(fields.FieldError, match=said):
        parse(text)
