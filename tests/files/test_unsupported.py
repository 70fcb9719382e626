import pytest

SCENE = b'{"name": "Inn", "width": 400, "height": 200, "grid": 100, "walls": []}\n'


@pytest.mark.parametrize(
    ("name", "content", "what", "instead"),
    [
        ("scenes.db", SCENE * 2, "a Foundry VTT database", "Export Data"),
        ("000005.ldb", b"\x00\xff", "a Foundry VTT database", "Export Data"),
        ("inn.dungeondraft_map", b'{"world": {}}', "a Dungeondraft working file", "Universal VTT"),
        ("inn.json", b'{\n\t"header": {\n"creation_build": "1.1"}}', "a Dungeondraft working file", "Universal VTT"),
        ("inn.ds", b"PK\x03\x04\xff", "a Dungeon Scrawl working file", "Universal VTT"),
        ("inn.dam", b"\xff", "a Dungeon Alchemist working file", "Universal VTT"),
        ("duel.toml", rb"{\rtf1\ansi seconds = 30}", "rich text (RTF)", "plain text"),
        ("duel.docx", b"PK\x03\x04\xff", "a word processor's document", "plain text"),
        ("maps.zip", b"PK\x03\x04\xff", "a ZIP archive", "unpack it"),
        ("inn.jfif", b"\xff\xd8\xff\xe0", "a picture under another ending", ".jpg"),
        ("inn.jpg", b"\0\0\0\x18ftypheic\xff", "a picture that is not a PNG", "save it as a JPEG"),
        ("inn.png", b"<!DOCTYPE html>", "a web page", "download the file itself"),
        ("inn.svg", b'<?xml version="1.0"?>\n<svg/>', "an SVG drawing", "PNG"),
        ("inn.dd2vtt", b"\n<!DOCTYPE html><html><br>", "a web page", "download the file itself"),
        ("inn.dd2vtt", b"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer", "git lfs pull"),
        ("land.world", b'{"maps": [], "type": "world"}', "a Tiled world", ".tmx"),
        ("post.tx", b"<template><object/></template>", "a Tiled object template", "the map that uses it"),
    ],
)
def test_a_file_that_cannot_be_opened_is_named_with_what_to_give(tactics, tmp_path, name, content, what, instead):
    (tmp_path / name).write_bytes(content)
    code, _, message = tactics("map", tmp_path / name)
    assert code == 2
    assert instead in message.partition(f"{name}: this is {what}")[2]


def test_foundrys_folder_of_scenes_is_named(tactics, tmp_path):
    (tmp_path / "scenes").mkdir()
    (tmp_path / "scenes/CURRENT").write_text("MANIFEST-000002")
    assert "a Foundry VTT database" in tactics("map", tmp_path / "scenes")[2]


def test_a_file_that_can_be_read_opens_whatever_its_name(source):
    assert source(SCENE.decode(), "scenes.db").as_map().title == "Inn"
