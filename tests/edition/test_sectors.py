import pytest

from atlas.diagnostics import AtlasError
from atlas.hexes import Hex
from tests.support import load_edition, write_files

TABLE = """Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\tW
0101\tOrlith\tB574633-9\tNS\tAg Ni O:0505\t\t412\tLe\tG2 V\t9
0102\tBrellin\tC565638-7\t\tAg Ni Ri O:0101\t\t404\tLe\tK1 V\t8
0505\tShade\tA867977-D\tN\tHi\tR\t703\tCu\tF5 V M2 V\t10
1212\tFar\tC565638-7\t\t\t\t404\tLe\tK1 V\t8
"""
METADATA = """<Sector><Name>Varn</Name>
<Subsectors><Subsector Index="A">Tessel</Subsector><Subsector Index="F">Beyond</Subsector></Subsectors>
<Allegiances><Allegiance Code="Le">League</Allegiance><Allegiance Code="Cu">The Cult</Allegiance>
<Allegiance Code="Ol">Old Empire</Allegiance></Allegiances>
<Borders><Border Allegiance="Cu">0505</Border><Border Allegiance="Le">0101 0102 0101</Border></Borders>
<Routes><Route Start="0101" End="0102"/><Route Start="0102" End="0505"/></Routes>
<Labels><Label Hex="0505">Lair</Label></Labels></Sector>"""


def sector(folder, edits, referee=False, seed='seed = "not to be guessed"'):
    definition = f'name = "Varn"\n{seed}\nimport = "varn.tab"\n{edits}'
    write_files(folder, {"sector.toml": definition, "varn.tab": TABLE, "varn.xml": METADATA})
    return load_edition(folder, referee).sectors[0]


def test_a_hidden_system_takes_its_border_polity_route_label_and_owner_code_with_it(tmp_path):
    seen = sector(tmp_path, 'systems.0505.visibility = "hidden"')
    assert [system.hex for system in seen.systems] == ["0101", "0102", "1212"]
    assert [border.allegiance for border in seen.borders] == [polity.code for polity in seen.polities] == ["Le"]
    assert [(route.start, route.end) for route in seen.routes] == [(Hex(1, 1), Hex(1, 2))]
    assert seen.labels == ()
    assert [system.remarks[-1] for system in seen.systems[:2]] == ["Ni", "O:0101"]
    assert "0505" not in repr(seen)


def test_a_hidden_system_looks_just_like_an_empty_hex(tmp_path):
    assert sector(tmp_path, 'systems.0505.visibility = "hidden"') == sector(tmp_path, "systems.0505.empty = true")


def test_the_referee_sees_everything(tmp_path):
    seen = sector(tmp_path, 'systems.0505.visibility = "hidden"', referee=True)
    assert (seen.systems[2].name, seen.systems[2].visibility) == ("Shade", "hidden")
    assert (len(seen.borders), len(seen.routes), len(seen.labels)) == (2, 2, 1)


def test_a_charted_system_shows_only_stars_and_gas_giants(tmp_path):
    charted = sector(tmp_path, 'systems.0505.visibility = "charted"').systems[2]
    assert (charted.name, charted.uwp, charted.pbg, charted.zone, charted.bases) == (
        "",
        "???????-?",
        "??3",
        "green",
        "",
    )
    assert [star.spectral for star in charted.stars] == ["F5 V", "M2 V"]
    assert [body.kind for body in charted.bodies] == ["gas_giant"] * 3
    assert "Shade" not in repr(charted)


def test_a_hidden_sector_opens_hex_by_hex(tmp_path):
    seen = sector(tmp_path, 'visibility = "hidden"\nsystems.0101.visibility = "known"')
    assert [system.name for system in seen.systems] == ["Orlith"]
    assert seen.subsectors == {"A": "Tessel"}
    assert seen.routes == ()


def test_hidden_bases_and_bodies_are_left_out_of_the_counts(tmp_path):
    edits = """[systems.0101]
hidden_bases = "N"
bodies = [{name = "Lurker", type = "gas giant", hidden = true}]
"""
    seen, whole = (sector(tmp_path, edits, referee).systems[0] for referee in (False, True))
    assert (seen.bases, seen.hidden_bases, whole.bases) == ("S", "", "NS")
    assert "Lurker" in repr(whole)
    assert "Lurker" not in repr(seen)
    assert seen.worlds == sum(body.counted for body in seen.bodies) == whole.worlds - 1
    assert seen.counts.gas_giants == sum(body.kind == "gas_giant" for body in seen.bodies)


@pytest.mark.parametrize("seed", ["", 'seed = "varn"'])
def test_hiding_needs_a_seed_that_players_cannot_guess(tmp_path, seed):
    with pytest.raises(AtlasError, match=r"sector.toml:4: 0505 is hidden, but the seed is the sector's name"):
        sector(tmp_path, 'systems.0505.visibility = "hidden"', seed=seed)


def test_a_hidden_system_added_to_an_import_changes_nothing(tmp_path):
    plain = sector(tmp_path, "")
    assert "Ol" in [polity.code for polity in plain.polities]
    assert sector(tmp_path, 'systems.0909 = {visibility = "hidden", allegiance = "Ol"}') == plain


def test_a_hidden_body_leaves_the_exceptions_of_the_rest(tmp_path):
    odd = '[systems.0101]\nuwp = "B070633-9"\n'
    plain = sector(tmp_path, odd)
    assert plain.systems[0].exceptions
    assert sector(tmp_path, odd + 'bodies = [{name = "Lurker", hidden = true}]') == plain


@pytest.mark.parametrize(
    ("veil", "shown"),
    [
        ('systems.1212.visibility = "hidden"', False),
        ('subsectors.F.visibility = "hidden"', False),
        ('subsectors.F.visibility = "charted"', True),
        ("systems.1212.empty = true", True),
    ],
)
def test_a_typed_label_does_not_mark_hidden_space(tmp_path, veil, shown):
    seen = sector(tmp_path, veil + '\nlabels = [{text = "Wreck", hex = "1212"}]')
    assert ("Wreck" in [label.text for label in seen.labels]) == shown


def test_a_hidden_subsector_with_no_systems_keeps_its_name_secret(tmp_path):
    assert "P" not in sector(tmp_path, 'subsectors.P = {name = "Void", visibility = "hidden"}').subsectors


def test_an_atlas_is_not_named_after_a_sector_that_players_have_not_found(tmp_path):
    common = 'seed = "hush"\ndensity = 0\nvisibility = "hidden"\n'
    found = 'name = "Ost"\nposition = [1, 0]\nsystems.0101 = {name = "Tor", visibility = "known"}'
    write_files(tmp_path, {"a/sector.toml": common + 'name = "Varn"', "b/sector.toml": common + found})
    assert "Varn" not in repr(load_edition(tmp_path))
