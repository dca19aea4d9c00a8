import re
from pathlib import Path

import behave_studio

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "python.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_manuals_guard_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("guard.yaml").write_text(blocks("yaml")[0])
    exec("\n".join(blocks("python")), names := {"__name__": __name__})
    assert names["agent"].active_states == ("alert",)


def test_every_public_name_exists_and_is_in_the_manual():
    for name in behave_studio.__all__:
        assert getattr(behave_studio, name).__name__.removeprefix("behave_studio.") == name
        assert re.search(rf"`\(?{name}\b|\({name}\(", PAGE), name


def test_the_examples_of_the_py_trees_page_run(capsys):
    page = (DOCS / "py-trees.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {"__name__": __name__})
    assert "2 m to go" not in (drawn := capsys.readouterr().out) and "1 m to go" in drawn
