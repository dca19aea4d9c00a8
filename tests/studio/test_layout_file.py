"""The file beside a behaviour that holds where its states were dragged to."""

import json
from pathlib import Path

import pytest

from studio_support import RefusedError

FROZEN = Path(__file__).parents[1] / "frozen" / "layout-1.layout.json"
LAYOUT = json.loads(FROZEN.read_bytes())["machines"]["machine"]


@pytest.fixture
def beside(served):
    return served.folder / "bot.layout.json"


def save(client, layout=LAYOUT, machine="machine", replaces=None, file="bot.yaml"):
    client.ask("save_layout", file=file, machine=machine, layout=layout, replaces=replaces or machine)


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_the_frozen_sample_opens_whole_and_is_not_listed(client, beside, mark):
    beside.write_bytes(mark + FROZEN.read_bytes())
    assert client.ask("read_layout", file="bot.yaml") == {"machine": LAYOUT}
    assert [each["name"] for each in client.ask("list") if not each["bundledWith"]] == ["bot.yaml"]


def test_each_place_is_written_on_a_line_of_its_own(client, beside):
    save(client)
    assert beside.read_text().splitlines() == FROZEN.read_text().splitlines()


def test_a_machine_is_saved_beside_the_others_and_the_file_goes_with_the_last(client, beside):
    save(client)
    save(client, machine="trees/old/machine")
    save(client, machine="trees/new/machine", replaces="trees/old/machine")
    assert list(client.ask("read_layout", file="bot.yaml")) == ["machine", "trees/new/machine"]
    save(client, None)
    save(client, None, "trees/new/machine")
    assert not beside.exists()


@pytest.mark.parametrize(
    "damage",
    [b"<<<<<<< HEAD", b"\xff\x00", b"[" * 9999, FROZEN.read_bytes().replace(b"400", b"1e99")],
    ids=len,
)
def test_a_damaged_file_has_no_places_and_is_left_as_it_is(client, beside, damage):
    beside.write_bytes(damage)
    assert client.ask("read_layout", file="bot.yaml") == {}
    for layout in (LAYOUT, None):
        with pytest.raises(RefusedError, match=r"bot.layout.json is damaged .*(line \d|flee > 0)"):
            save(client, layout)
    assert beside.read_bytes() == damage


def test_an_empty_file_is_filled_by_the_next_drag(client, beside):
    beside.touch()
    save(client)
    assert client.ask("read_layout", file="bot.yaml") == {"machine": LAYOUT}


def test_a_newer_file_is_left_as_it_is(client, beside):
    beside.write_text('{"format": 2}')
    assert client.ask("read_layout", file="bot.yaml") == {}
    with pytest.raises(RefusedError, match="newer"):
        save(client)
    assert beside.read_text() == '{"format": 2}'


def test_nothing_is_written_outside_the_folder(client, beside, tmp_path):
    outside = tmp_path / "other.json"
    outside.write_bytes(FROZEN.read_bytes())
    with pytest.raises(RefusedError, match="not-allowed"):
        save(client, file=str(tmp_path / "bot.yaml"))
    try:
        beside.symlink_to(outside)
    except OSError:
        pytest.skip("this account cannot make links")
    assert client.ask("read_layout", file="bot.yaml") == {}
    with pytest.raises(RefusedError, match="not-allowed"):
        save(client, None)
    assert outside.read_bytes() == FROZEN.read_bytes()
