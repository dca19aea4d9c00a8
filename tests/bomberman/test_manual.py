import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/bomberman.md").read_text(encoding="utf-8")


def test_the_example_of_another_engine_runs():
    [example] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(example, names := {})
    assert names["order"].move == "down"
