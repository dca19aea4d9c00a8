import pytest

from behave_studio.host import Host
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.match.game import WrongCallError
from behave_studio.match.seats import seat_names, take_seats
from match_support import write

BOT = "params: {nerve: 1}\npresets: {timid: {nerve: 0}}\ntree: {check: nerve > 0}\n"


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "bundled/guard.yaml", BOT)
    return Host("yard", behaviours=tmp_path / "bundled")


def test_a_bot_is_a_bundled_name_a_path_or_a_person_and_twins_are_numbered(host, tmp_path):
    write(tmp_path, "mine.yaml", BOT)
    seats = take_seats(["human", "guard", "mine.yaml@timid", "guard"], host)
    assert seat_names(seats) == ("human", "guard 1", "mine@timid", "guard 2")


@pytest.mark.parametrize("path", ["me@home/bot.yaml", "bot@2x.yaml"])
def test_an_at_sign_in_a_path_is_not_a_preset(host, tmp_path, path):
    write(tmp_path, path, BOT)
    assert [seat.preset for seat in take_seats([path, f"{path}@timid"], host)] == [None, "timid"]


@pytest.mark.parametrize(
    ("bot", "advice"),
    [
        ("gaurd", "did you mean `guard`?"),
        ("libary.yaml", "did you mean `library.yaml`?"),
        ("zzz", "the bundled bots are guard"),
        ("", "the bundled bots are guard"),
        ("x" * 5000, "the bundled bots are guard"),
        ("guard@timdi", "did you mean `timid`?"),
        ("guard@zzz", "its presets are timid"),
        ("library.yaml", "is a library"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bot_that_cannot_be_seated_is_a_wrong_call_with_advice(host, tmp_path, bot, advice):
    write(tmp_path, "library.yaml", "params: {nerve: 1}\n")
    with pytest.raises(WrongCallError) as refusal:
        take_seats([bot], host)
    assert advice in str(refusal.value)


def test_the_mistakes_of_all_the_bots_come_in_one_run(host, tmp_path):
    files = [str(write(tmp_path, name, "tree: nonsense\n")) for name in ("a.yaml", "b.yaml")]
    with pytest.raises(BehaviourError) as refusal:
        take_seats([*files, *files], host)
    assert [found.file for found in refusal.value.diagnostics] == files
