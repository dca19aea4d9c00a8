import logging
import os
import shutil
import threading

import pytest

import toy_race
from behave_studio import Agent, Team, load
from behave_studio.runtime.watcher import Watcher, take_saves
from match_support import eventually, write


class OwnLoop:
    """A game's own loop, in which one runner's stride shows which version it runs."""

    def __init__(self, file, preset=None):
        self.behaviour = load(file, toy_race.host)
        self.runner = toy_race.Runner()
        self.agent = Agent(self.behaviour, self.runner, preset=preset)
        self.watcher = Watcher(self.behaviour)
        self.news = []

    def frame(self):
        self.news += self.watcher.update([self.agent])
        self.agent.tick(0)
        return self.runner.stride

    def until_stride(self, stride):
        eventually(lambda: self.frame() == stride)

    def until_error(self):
        return eventually(lambda: self.frame() and self.watcher.diagnostics)[0]


@pytest.fixture
def watch():
    loops = []

    def start(file, **options):
        loops.append(OwnLoop(file, **options))
        return loops[-1]

    yield start
    for loop in loops:
        loop.watcher.close()


def striding(stride):
    return f"tree: {{run: {stride}}}\n"


def library(stride):
    return f"params: {{pace: {stride}}}\n"


def save_in_place(file, text):
    file.write_text(text)


def save_by_rename(file, text):
    write(file.parent, ".draft", text).replace(file)


def save_after_moving_to_a_backup(file, text):
    file.replace(file.with_suffix(".bak"))
    file.write_text(text)


@pytest.mark.parametrize("save", [save_in_place, save_by_rename, save_after_moving_to_a_backup])
def test_each_of_many_saves_arrives_however_the_editor_writes(watch, tmp_path, save):
    file = write(tmp_path, "bot.yaml", striding(1))
    loop = watch(file)
    for stride in (2, 3, 1):
        save(file, striding(stride))
        loop.until_stride(stride)
    assert loop.watcher.diagnostics == ()


def test_a_save_between_loading_and_watching_is_not_missed(tmp_path):
    file = write(tmp_path, "bot.yaml", striding(1))
    behaviour = load(file, toy_race.host)
    file.write_text("name: renamed\n" + striding(1))
    with Watcher(behaviour) as watcher:
        (reload,) = eventually(lambda: take_saves(watcher))
    assert reload.behaviour.name == "renamed"


def test_a_save_that_changes_nothing_is_not_handed_over(tmp_path):
    same, edited = (write(tmp_path, name, striding(1)) for name in ("same.yaml", "edited.yaml"))
    with Watcher(load(same, toy_race.host), load(edited, toy_race.host)) as watcher:
        save_by_rename(same, striding(1))
        save_by_rename(edited, striding(2))
        assert [reload.file for reload in eventually(lambda: take_saves(watcher))] == [str(edited)]


def test_a_typo_is_reported_once_and_the_last_good_version_plays_until_it_is_fixed(watch, tmp_path):
    file = write(tmp_path, "bot.yaml", striding(1))
    loop = watch(file)
    save_by_rename(file, "name: bot\ntree: {runn: 2}\n")
    mistake = loop.until_error()
    assert (mistake.line, mistake.help, loop.frame()) == (2, "did you mean `run`?", 1)
    save_by_rename(file, striding(2))
    loop.until_stride(2)
    assert (loop.news, loop.watcher.diagnostics) == ([mistake], ())


@pytest.mark.parametrize("lose", [lambda file: file.write_text(""), lambda file: file.unlink()])
def test_a_file_that_is_emptied_or_deleted_plays_on_and_can_come_back_unchanged(watch, tmp_path, lose):
    file = write(tmp_path, "bot.yaml", striding(1))
    loop = watch(file)
    lose(file)
    assert loop.until_error().file == str(file)
    file.write_text(striding(1))
    eventually(lambda: loop.frame() == 1 and not loop.watcher.diagnostics)


def test_a_whole_folder_can_go_and_come_back(watch, tmp_path):
    loop = watch(write(tmp_path, "bots/bot.yaml", striding(1)))
    shutil.rmtree(tmp_path / "bots")
    assert loop.until_error().code == "missing-file"
    write(tmp_path, "bots/bot.yaml", striding(2))
    loop.until_stride(2)


def test_files_that_are_extended_or_used_are_watched_in_their_own_folders(watch, tmp_path):
    used = write(tmp_path, "lib/pace.yaml", library(1))
    parent = write(tmp_path, "base/parent.yaml", "use: [../lib/pace.yaml]\n" + striding("pace"))
    loop = watch(write(tmp_path, "bots/bot.yaml", "extends: ../base/parent.yaml\n"))
    used.write_text(library(2))
    loop.until_stride(2)
    parent.write_text("use: [../lib/pace.yaml]\n" + striding("pace * 2"))
    loop.until_stride(4)


def test_a_new_use_is_watched_even_before_its_file_and_folder_exist(watch, tmp_path):
    file = write(tmp_path, "bot.yaml", striding(1))
    loop = watch(file)
    save_by_rename(file, "use: [new/lib/pace.yaml]\n" + striding("pace"))
    assert "pace.yaml" in loop.until_error().message
    used = write(tmp_path, "new/lib/pace.yaml", library(2))
    loop.until_stride(2)
    used.write_text(library(3))
    loop.until_stride(3)


def test_an_agent_made_later_from_the_first_version_catches_up(watch, tmp_path):
    file = write(tmp_path, "bot.yaml", striding(1))
    loop = watch(file)
    file.write_text(striding(2))
    loop.until_stride(2)
    loop.agent = Agent(loop.behaviour, loop.runner)
    loop.runner.stride = 0
    assert loop.frame() == 2


def test_an_agent_whose_preset_has_gone_plays_on_and_is_told_once(watch, tmp_path):
    file = write(tmp_path, "bot.yaml", library(1) + "presets: {fast: {pace: 3}}\n" + striding("pace"))
    loop = watch(file, preset="fast")
    save_by_rename(file, striding(2))
    assert loop.until_error().code == "unknown-preset"
    assert (loop.frame(), len(loop.news)) == (3, 1)


def test_closing_leaves_no_thread_behind(tmp_path):
    before = set(threading.enumerate())
    with Watcher(load(write(tmp_path, "bot.yaml", striding(1)), toy_race.host)):
        (thread,) = set(threading.enumerate()) - before
    assert not thread.is_alive()


def test_the_file_of_an_agent_that_comes_later_is_watched_too(watch, tmp_path):
    loop = watch(write(tmp_path, "first.yaml", striding(1)))
    (tmp_path / "later").mkdir()
    file = write(tmp_path / "later", "second.yaml", striding(2))
    loop.agent = Agent(load(file, toy_race.host), loop.runner)
    loop.until_stride(2)
    file.write_text(striding(3))
    loop.until_stride(3)


def point(link, target):
    """Makes or repoints a symlink in one step."""
    draft = link.with_name(".link")
    try:
        draft.symlink_to(target, target_is_directory=target.is_dir())
    except OSError:
        pytest.skip("this account may not make symlinks")
    if link.is_dir() and os.name == "nt":
        link.unlink()
    draft.replace(link)
    return link


@pytest.mark.parametrize("linked", ["bot", "folder", "library", "library folder"])
def test_a_repointed_link_is_followed_and_so_are_saves_behind_it(watch, tmp_path, linked):
    for stride in (1, 2):
        write(tmp_path, f"v{stride}/bot.yaml", "use: [pace.yaml]\n" + striding("pace"))
        write(tmp_path, f"v{stride}/pace.yaml", library(stride))
    name, inside, bot = {
        "bot": ("now.yaml", "bot.yaml", "now.yaml"),
        "folder": ("now", "", "now/bot.yaml"),
        "library": ("now.yaml", "pace.yaml", "use: [now.yaml]\n"),
        "library folder": ("now", "", "use: [now/pace.yaml]\n"),
    }[linked]
    link = point(tmp_path / name, tmp_path / "v1" / inside)
    loop = watch(write(tmp_path, "own.yaml", bot + striding("pace")) if "use" in bot else tmp_path / bot)
    point(link, tmp_path / "v2" / inside)
    loop.until_stride(2)
    write(tmp_path, "v2/pace.yaml", library(3))
    loop.until_stride(3)
    point(link, tmp_path / "missing" / inside)
    assert loop.until_error().code == "missing-file"
    point(link, tmp_path / "v1" / inside)
    loop.until_stride(1)
    assert (loop.agent.behaviour.file, loop.watcher.diagnostics) == (loop.behaviour.file, ())


def test_repointing_a_link_leaves_alone_an_agent_that_names_its_old_target(watch, tmp_path):
    first, second = (write(tmp_path, f"v{stride}.yaml", striding(stride)) for stride in (1, 2))
    loop = watch(point(tmp_path / "now.yaml", first))
    direct = Agent(load(first, toy_race.host), toy_race.Runner())
    assert loop.behaviour.name == "v1"
    point(tmp_path / "now.yaml", second)
    loop.until_stride(2)
    loop.watcher.update([loop.agent, direct])
    assert (loop.agent.behaviour.name, direct.behaviour.name) == ("v2", "v1")


def test_a_folder_that_another_is_renamed_over_goes_on_reloading(watch, tmp_path):
    loop = watch(write(tmp_path, "bots/bot.yaml", striding(1)))
    for stride in (2, 3):
        write(tmp_path, "new/bot.yaml", striding(stride))
        (tmp_path / "bots").rename(tmp_path / f"old{stride}")
        (tmp_path / "new").rename(tmp_path / "bots")
        loop.until_stride(stride)
    write(tmp_path, "bots/bot.yaml", striding(1))
    loop.until_stride(1)


def test_watching_writes_nothing_to_a_games_log_beside_its_bot(watch, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    file = write(tmp_path, "bot.yaml", striding(1))
    loop = watch(file)
    for stride in (2, 3):
        write(tmp_path, "game.log", f"frame {stride}")
        file.write_text(striding(stride))
        loop.until_stride(stride)
    logging.getLogger("watchfiles.main").info("the game's own")
    assert caplog.messages == ["the game's own"]


def test_a_save_that_gives_a_shared_key_another_type_is_reported_once_and_waits_for_the_clash_to_end(
    tmp_path,
):
    def sharing(default, stride):
        return f"memory: {{n: {{default: {default}, shared: true}}}}\n" + striding(stride)

    files, team = [write(tmp_path, name, sharing(0, 1)) for name in ("one.yaml", "two.yaml")], Team()
    one, two = agents = [Agent(load(file, toy_race.host), toy_race.Runner(), team=team) for file in files]
    before = one.behaviour
    with Watcher(one.behaviour, two.behaviour) as watcher:
        files[0].write_text(sharing("word", 2))
        errors = eventually(lambda: [each for each in watcher.update(agents) if each.severity == "error"])
        assert [error.code for error in errors] == ["shared-type"]
        assert (watcher.update(agents), one.behaviour) == ([], before)
        assert errors[0] in watcher.diagnostics
        two.stop()
        watcher.update([one])
        assert one.memory["n"] == "word"
        assert errors[0] not in watcher.diagnostics
