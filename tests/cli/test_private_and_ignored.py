"""Nothing private is left in the players' folder, and nothing that the referee wrote is ignored in silence."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from tests.support import png, read_files, run, write_files

SECTOR = 'name = "Varn"\nseed = "not to be guessed"\ndensity = 0\nextent = "A"\n[systems.0101]\nname = "Orlith"\n'


def build(folder, files, *options):
    write_files(folder / "content", {"sector.toml": SECTOR} | files)
    return run("build", folder / "content", "--only", "site", "-o", folder / "pub", *options)


def scan(width, height):
    """A PNG that claims this size."""
    header = b"IHDR" + struct.pack(">II", width, height) + png()[24:29]
    return png()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png()[33:]


def test_the_players_edition_is_not_built_around_the_referees(tmp_path):
    assert build(tmp_path, {}, "--referee", "-o", tmp_path / "pub/deep/ref").exit_code == 0
    result = build(tmp_path, {})
    assert (result.exit_code, "holds the referee's edition" in result.stderr) == (1, True)


def test_a_file_written_into_the_players_folder_goes_at_the_next_build(tmp_path):
    build(tmp_path, {})
    assert run("handout", "system", "0101", tmp_path / "content", "-o", tmp_path / "pub/a/b.svg").exit_code == 0
    assert run("export", tmp_path / "content", "-o", tmp_path / "pub/all.csv").exit_code == 0
    assert build(tmp_path, {"sector.toml": SECTOR + 'visibility = "hidden"'}).exit_code == 0
    assert [name for name, data in read_files(tmp_path / "pub").items() if b"Orlith" in data] == []


@pytest.mark.parametrize(("name", "kind"), [("logo.PNG", "PNG"), ("Logo.jpeg", "JPEG")])
def test_a_logo_is_found_by_any_spelling_and_loses_its_camera_data(tmp_path, name, kind):
    exif = Image.Exif()
    exif[0x010F] = "XYZZY"
    Image.new("RGB", (40, 40)).save(logo := BytesIO(), kind, exif=exif)
    assert build(tmp_path, {f"theme/assets/{name}": logo.getvalue()}).exit_code == 0
    site = read_files(tmp_path / "pub")
    assert f'<img src="assets/{name}"'.encode() in site["index.html"]
    assert Image.open(BytesIO(site[f"assets/{name}"])).size == (40, 40)
    assert [name for name, data in site.items() if b"XYZZY" in data] == []


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("theme/assets/referee-map.txt", "XYZZY", "may mean that this is private"),
        ("theme/assets/logo.png", "no picture", "damaged"),
        ("theme/site/footer.html", "{{ nothing.here }}", "this template fails"),
        ("theme/words/site.toml", '[site]\ntitle = "{nothing}"', "a blank that cannot be filled"),
        ("a.svg", '<?xml version="1.0" encoding="ANSI"?><svg/>', "unknown encoding: ANSI"),
        ("a.jpg", b"\0\0\0\x18ftypheic", "HEIC format"),
        ("a.png", scan(11_000, 11_000), "over the limit of 50 megapixels"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_would_stop_a_build_fails_the_check(tmp_path, name, content, said):
    files = {name: content, "index.md": f"![]({name})" * name.startswith("a.")}
    result = run("check", write_files(tmp_path, {"sector.toml": SECTOR} | files))
    assert (result.exit_code, name in result.stderr, said in result.stderr) == (1, True, True)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("site.toml", '[nav]\nwrolds = "Ports"', "site.toml:2: warning: the theme has no phrase called nav.wrolds"),
        ("labels.toml", '[nav]\nworlds = "Ports"', "Move it to words/site.toml."),
        ("stie.toml", '[nav]\nworlds = "Ports"', "Did you mean words/site.toml"),
    ],
)
def test_a_misspelt_phrase_or_file_of_words_is_pointed_out(tmp_path, name, text, said):
    assert said in build(tmp_path, {f"theme/words/{name}": text}).stderr


def test_a_spreadsheets_comments_reach_no_player_and_its_private_rows_stop_the_build(tmp_path):
    def export(heading, cell):
        write_files(tmp_path, {"varn.csv": f"Hex,Name,UWP,{heading}\n101,Alder,A788899-C,{cell}\n"})
        return run("export", tmp_path / "varn.csv", "--format", "tab")

    assert "secret" not in (exported := export("Comments", '"secret base, as in the old days"').stdout)
    assert exported == export("GM notes", "x y").stdout
    assert "\tPh Pa Ri" in export("Comments", "as in the old days").stdout
    assert "varn.csv:2: the column" in export("Hidden", "x").stderr


def test_an_import_is_found_by_a_path_with_backslashes(tmp_path):
    files = {"sector.toml": "name = 'Varn'\nimport = 'data\\varn.tab'", "data/varn.tab": "Hex\tUWP\n0101\tA788899-C"}
    assert "1 system" in run("check", write_files(tmp_path, files)).stderr


@pytest.mark.parametrize("name", ["tables/goods.toml", "Theme/words/site.toml"])
def test_a_folder_beside_the_content_is_pointed_out(tmp_path, name):
    said = run("check", write_files(tmp_path, {"content/sector.toml": SECTOR, name: ""})).stderr
    assert f"{name.partition('/')[0]}: warning: this folder is not read" in said


def test_a_charted_system_is_not_found_by_a_name_with_a_digit(tmp_path):
    write_files(tmp_path, {"sector.toml": SECTOR + '[systems.0102]\nname = "Depot 7"\nvisibility = "charted"'})
    assert "Depot 7 is charted" in run("route", "0101", "Depot 7", tmp_path).stderr
    assert "is charted" not in run("route", "0101", "Varn 102", tmp_path).stderr
