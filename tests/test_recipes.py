"""Each recipe is taken from the manual's page, and put through its scenarios in tests/recipes/."""

import re
import shutil

import pytest

from behave_studio import load
from cli_support import ROOT, studio

PAGE = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
RECIPES = {
    title.lower().replace(" ", "_"): text
    for title, text in re.findall(r"^## (.*?)\n.*?^```yaml\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
}
SCENARIOS = ROOT / "tests/recipes"


def test_every_listing_has_scenarios():
    assert len(RECIPES) == PAGE.count("```yaml")
    assert {f"{name}.test.yaml" for name in RECIPES} == {file.name for file in SCENARIOS.glob("*.test.yaml")}


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_loads_with_no_warning_and_does_what_the_page_says(name, tmp_path):
    bot = tmp_path / "mine.yaml"
    bot.write_text(RECIPES[name], encoding="utf-8")
    assert load(bot).warnings == ()
    shutil.copytree(SCENARIOS, tmp_path, dirs_exist_ok=True)
    result = studio("test", tmp_path / f"{name}.test.yaml")
    assert result.exit_code == 0, result.output
