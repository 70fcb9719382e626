import json

import pytest
from PIL import Image

from tactics.files.scenario import load_scenario
from tactics.files.sources import read_source


def size_of(battle_map):
    return battle_map.terrain.plan.width, battle_map.terrain.plan.height


@pytest.mark.parametrize(
    ("name", "feet", "title"),
    [
        ("tower_30x20.jpg", (150, 100), "Tower"),
        ("Old Tower [12 x 8].JPEG", (60, 40), "Old Tower"),
        ("tower (8\N{MULTIPLICATION SIGN}12).webp", (60, 40), "Tower"),
        ("tower-2x2-15X10.PNG", (75, 50), "Tower"),
        ("tower_1920x1280_6x4.png", (30, 20), "Tower"),
        ("tower_70ppi.png", (15, 10), "Tower"),
        ("tower_210x140_35px.png", (30, 20), "Tower"),
        ("tower 90x60 ft.png", (90, 60), "Tower"),
        ("tower_10x10.png", (50, 50), "Tower"),
        ("tower_1920x1080.png", (150, 100), "Tower"),
        ("IMG_2041.jpg", (150, 100), "IMG 2041"),
    ],
)
def test_the_name_gives_the_scale_and_the_title(tmp_path, name, feet, title):
    Image.new("RGB", (210, 140), "tan").save(tmp_path / name)
    battle_map = read_source(tmp_path / name).as_map()
    assert (size_of(battle_map), battle_map.title, set("".join(battle_map.terrain.rows))) == (feet, title, {"."})


def test_a_phones_picture_is_measured_upright(tmp_path):
    exif = Image.Exif()
    exif[0x112] = 6
    Image.new("RGB", (300, 200), "tan").save(tmp_path / "hall_50ppi.jpg", exif=exif)
    assert size_of(read_source(tmp_path / "hall_50ppi.jpg").as_map()) == (20, 30)


@pytest.mark.parametrize(
    ("mode", "color", "seen"), [("I;16", 257 * 100, 100), ("LA", (255, 0), 58), ("1", 1, 255), ("L", 7, 7)]
)
def test_pictures_of_every_depth_keep_their_shade(tmp_path, mode, color, seen):
    Image.new(mode, (30, 20), color).save(tmp_path / "scan.png")
    assert read_source(tmp_path / "scan.png").as_map().picture.decoded(30).getpixel((3, 3))[0] == seen


@pytest.mark.parametrize(("kept", "cause"), [(0, "an empty file"), (3, "damaged"), (-300, "cut off")])
def test_a_damaged_picture_is_refused_with_the_cause(tactics, tmp_path, kept, cause):
    Image.effect_noise((60, 40), 50).save(path := tmp_path / "tower.jpg")
    path.write_bytes(path.read_bytes()[:kept])
    code, _, message = tactics("run", path)
    assert (code, "tower.jpg" in message, cause in message) == (2, True, True)


def test_a_picture_is_taken_wherever_a_map_is(tactics, tmp_path):
    Image.new("RGB", (60, 40), "tan").save(picture := tmp_path / "hut_6x4.png")
    (tmp_path / "fight.toml").write_text('map = "hut_6x4.png"\nfighter = [{ name = "A" }, { name = "B" }]')
    assert load_scenario(tmp_path / "fight.toml").map.picture.source == picture
    assert json.loads(tactics("map", picture, "--json", "--feet-per-square", 10)[1])["width"] == 60
    assert tactics("run", picture, "--seed", 1)[0] == 0
