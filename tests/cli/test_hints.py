"""A command that fails says what was probably meant, and only then."""

import pytest

from cli_support import studio
from match_support import write

ADD_HOST = "help: for the game `ants`, add `--host ants`"


@pytest.fixture(autouse=True)
def files(tmp_path):
    write(tmp_path, "patio.yaml", "host: ants\nants: 20\ngoal: 5\n")
    write(tmp_path, "mine.yaml", "params: {care: 1}\ntree: take_cover\n")
    write(tmp_path, "typo.yaml", "host: bomberman\ntree: take_cuver\n")
    write(tmp_path, "empty.yaml", "")


@pytest.mark.parametrize(
    ("words", "status", "ending"),
    [
        ("play ant", 2, ADD_HOST),
        ("arena ant spider", 2, ADD_HOST),
        ("graph ant", 2, ADD_HOST),
        ("play --level meadow", 2, ADD_HOST),
        ("play --level patio.yaml", 1, ADD_HOST),
        ("reference on_duty", 2, "`--host ants` has it"),
        ("play patio.yaml classic", 1, "help: `patio.yaml` looks like a level, not a behaviour"),
        ("play --level mine.yaml", 1, "help: `mine.yaml` looks like a behaviour, not a level"),
        ("play --host ants --rules patio.yaml", 1, "help: `patio.yaml` looks like a level, not a rules file"),
        ("test mine.yaml", 2, "looks like a behaviour, not a file of tests, whose name ends in `.test.yaml`"),
    ],
)
def test_the_last_line_says_what_was_meant(words, status, ending):
    result = studio(*words.split())
    assert result.exit_code == status
    assert result.stderr.rstrip().endswith(ending)


@pytest.mark.parametrize(
    "words",
    [
        "play human",
        "play clasic classic",
        "play typo.yaml classic",
        "play --level empty.yaml",
        "play ant spider --host bomberman",
    ],
)
def test_an_ordinary_mistake_gets_no_guess(words):
    result = studio(*words.split())
    assert result.stderr.startswith("error")
    assert "\nhelp: " not in result.stderr
