import os
import shutil

import pytest

from behave_studio.studio.page_build import PageBuildError, built_page
from studio_support import BOT, RunningStudio, StudioClient, StudioPage

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")


def skip_unless_required(reason):
    if os.environ.get("BEHAVE_STUDIO_REQUIRE_BROWSER"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def page_is_built():
    try:
        built_page()
    except PageBuildError as error:
        skip_unless_required(f"the Studio's tests need its page: {error}")


@pytest.fixture
def folder(tmp_path):
    """Holds `bot.yaml`."""
    folder = tmp_path.resolve() / "bots"
    folder.mkdir()
    (folder / "bot.yaml").write_bytes(BOT.encode())
    return folder


@pytest.fixture
def start_studio(page_is_built, folder):
    started = []

    def start(*words, **options):
        started.append(RunningStudio(folder, *words, **options))
        return started[-1]

    yield start
    for studio in started:
        studio.stop()


@pytest.fixture(scope="session")
def shared_studio(page_is_built, tmp_path_factory):
    """One server for all the tests that need none of their own, since starting one is slow."""
    folder = tmp_path_factory.mktemp("studio").resolve() / "bots"
    folder.mkdir()
    studio = RunningStudio(folder, settings=folder.parent / "settings")
    yield studio
    studio.stop()


@pytest.fixture
def served(shared_studio):
    """The shared server, with no drafts and no run, and only `bot.yaml` in its folder."""
    with shared_studio.connect() as socket:  # by its answer, it has dealt with the last test's requests
        StudioClient(socket).ask("stop_run")
    shutil.rmtree(shared_studio.folder.parent / "settings", ignore_errors=True)
    for each in shared_studio.folder.iterdir():
        shutil.rmtree(each) if each.is_dir() and not each.is_symlink() else each.unlink()
    (shared_studio.folder / "bot.yaml").write_bytes(BOT.encode())
    return shared_studio


@pytest.fixture
def client(served):
    with served.connect() as socket:
        yield StudioClient(socket)


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, no other test can start an event loop."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        skip_unless_required("the Studio's browser tests need Chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a running Studio in a new tab. An uncaught error in the page fails the test."""
    context, errors = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def visit(studio):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(studio.url)
        page.locator(".cm-gutters").wait_for()
        return StudioPage(page)

    yield visit
    context.close()
    assert not errors
