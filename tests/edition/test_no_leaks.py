"""Whatever a sector comes from, the players' edition is the same with a secret as without it."""

import pytest

from tests.support import load_edition, run, write_files

HEAD = 'name = "Varn"\nseed = "not to be guessed"\n'
ROLLED = HEAD + "density = 0.006\n"
HIDDEN_BODIES = """bodies = [
    {name = "Lurker", type = "gas giant", hidden = true},
    {name = "Ember", moon_of = "Lurker"},
    {name = "Dock", type = "habitat", uwp = "A000999-F", hidden = true},
    {type = "belt", hidden = true},
]"""


@pytest.fixture(scope="module", params=["rolled", "frozen", "tab", "json"])
def edition(request, tmp_path_factory):
    """Makes an edition of one kind of campaign, with a table for each system."""
    folder = write_files(tmp_path_factory.mktemp("campaign"), {"sector.toml": ROLLED})
    head, kind = ROLLED, request.param
    if kind == "frozen":
        assert run("freeze", folder).exit_code == 0
    elif kind != "rolled":
        assert run("export", folder, "--format", kind, "--referee", "-o", folder / f"varn.{kind}").exit_code == 0
        head = f'{HEAD}import = "varn.{kind}"\n'
    codes = [system.hex for system in load_edition(folder).sectors[0].systems]

    def make(table="", *, codes=codes, referee=False):
        tables = "".join(f"[systems.{code}]\n{table}\n" for code in codes)
        return load_edition(write_files(folder, {"sector.toml": head + tables}), referee).sectors[0]

    return make


@pytest.mark.parametrize("public", ["", 'name = "Tor"\nzone = "amber"\n', 'uwp = "A867???-?"\n'])
def test_hidden_bodies_and_bases_leave_no_trace(edition, public):
    secret = f'{public}hidden_bases = "C"\n{HIDDEN_BODIES}'
    plain = edition(public)
    assert edition(secret) == plain
    for whole, seen in zip(edition(secret, referee=True).systems, plain.systems, strict=True):
        assert {"Lurker", "Ember", "Dock"} < {body.name for body in whole.bodies if body.hidden}
        assert whole.worlds == sum(body.counted for body in whole.bodies)
        assert whole.counts.gas_giants == seen.counts.gas_giants + 1


def test_a_hidden_moon_of_the_mainworld_leaves_no_trace(edition):
    plain = edition('name = "Tor"')
    codes = [s.hex for s in plain.systems if s.mainworld.kind == "planet" and not s.mainworld.orbit_km]
    secret = 'name = "Tor"\nbodies = [{name = "Spy", moon_of = "Tor", hidden = true}]'
    assert edition(secret, codes=codes) == edition('name = "Tor"', codes=codes)
    whole = [system for system in edition(secret, codes=codes, referee=True).systems if system.hex in codes]
    assert {"Spy" in [moon.name for moon in system.mainworld.satellites] for system in whole} == {True}


def test_a_hidden_system_is_an_empty_hex_whatever_it_holds(edition):
    codes = [system.hex for system in edition().systems[::2]]
    values = 'visibility = "hidden"\nuwp = "A888A99-F"\nallegiance = "Zz"\nremarks = "Cx"'
    assert edition(values, codes=codes) == edition("empty = true", codes=codes)
    assert edition(values, codes=["0909"]) == edition()


def test_taking_a_hidden_body_from_a_frozen_system_leaves_the_rest(tmp_path):
    public = ROLLED + '[systems.0101]\nuwp = "A867???-?"\n'
    write_files(tmp_path, {"sector.toml": public + HIDDEN_BODIES})
    assert run("freeze", tmp_path).exit_code == 0
    before = load_edition(tmp_path)
    for secret in ("", HIDDEN_BODIES.replace("A000999-F", "B000111-9")):
        assert load_edition(write_files(tmp_path, {"sector.toml": public + secret})) == before


def test_a_rolled_body_can_be_hidden_by_its_name(edition):
    plain = next(system for system in edition().systems if system.worlds > 3)
    body = next(body for body in plain.stars[0].bodies if plain.mainworld not in (body, *body.satellites))
    seen = edition(f'bodies = [{{name = "{body.name}", hidden = true}}]', codes=[plain.hex])
    after = next(system for system in seen.systems if system.hex == plain.hex)
    assert after.bodies == [each for each in plain.bodies if each not in (body, *body.satellites)]


def test_no_exception_tells_of_a_hidden_body_among_worlds_that_are_all_typed(tmp_path):
    table = 'uwp = "C867333-9"\nworlds = 2\nbodies = [{uwp = "A400999-F", hidden = true}]'
    seen = load_edition(write_files(tmp_path, {"sector.toml": f"{HEAD}density = 0\n[systems.0101]\n{table}"}))
    assert [(system.worlds, system.exceptions) for system in seen.sectors[0].systems] == [(1, ())]


def test_the_referees_export_keeps_its_secrets_when_it_is_imported(tmp_path):
    files = {
        "a/sector.toml": ROLLED
        + 'subsectors.A = {name = "XYZZY", visibility = "hidden"}\nlabels = [{text = "XYZZY", hex = "0202"}]',
        "b/sector.toml": 'name = "XYZZY"\nseed = "other"\ndensity = 0.003\nposition = [1, 0]\nvisibility = "hidden"',
    }
    source = write_files(tmp_path / "content", files)
    assert run("export", source, "--format", "json", "--referee", "-o", tmp_path / "all.json").exit_code == 0
    imported = load_edition(tmp_path / "all.json")
    assert "XYZZY" not in repr(imported)
    assert imported.sectors == load_edition(source).sectors
