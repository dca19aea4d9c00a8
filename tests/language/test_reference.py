"""The language reference is true: its examples load, and it names every word of the language."""

import re
from pathlib import Path

import pytest

from behave_studio import load
from behave_studio.language import models
from behave_studio.language.expressions.functions import CLOCKS, FUNCTIONS
from behave_studio.language.kinds import KINDS, OPTION_KEYS
from behave_studio.language.shapes import Section, shapes_of
from language_support import write

PAGE = (Path(__file__).parents[2] / "docs/language.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_loads_with_no_warning(tmp_path, example):
    loaded = load(write(tmp_path, example))
    assert loaded.root is not None
    assert loaded.warnings == ()


def test_the_page_names_every_kind_key_and_function():
    sections = [
        found for found in vars(models).values() if isinstance(found, type) and issubclass(found, Section)
    ]
    words = {
        *KINDS,
        *OPTION_KEYS,
        *FUNCTIONS,
        *CLOCKS,
        *(key for model in sections for key in shapes_of(model)),
    }
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", PAGE))))
    assert words - in_code == set()
