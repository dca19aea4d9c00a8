import pytest

from behave_studio import Agent, Status
from language_support import Body, behaviour, errors_of, write


def doubling(section, first, doubled, root, steps=40):
    lines = [f"  n{step + 1}: {doubled.replace('@', f'n{step}')}" for step in range(steps)]
    return "\n".join([f"{section}:", f"  n0: {first}", *lines, f"tree: {root.replace('@', f'n{steps}')}"])


ALIASES = "trees:\n  n0: &n0 [idle]\n" + "".join(f"  n{n + 1}: &n{n + 1} [*n{n}, *n{n}]\n" for n in range(40))
ARGS = "trees:\n  n0: {args: {v: 0}, do: {wait: v}}\n" + "".join(
    f"  n{n + 1}: {{args: {{v: 0}}, do: {{n{n}: v + v}}}}\n" for n in range(25)
)
TOO_MUCH = {
    "128 KB": "tree: idle\n" + "# padding\n" * 14_000,
    "150 levels": "tree: " + "[" * 100_000,
    "2,000 characters": "tree: {wait: " + "1 + " * 600 + "1}",
    "60 levels": "tree: {wait: " + "(" * 900 + "1" + ")" * 900 + "}",
    "expand this past": ALIASES,
    "20,000 nodes": doubling("trees", "succeed", "[@, @]", "@"),
    "20,000 operations": doubling("terms", "x", "@ + @", "{wait: @}"),
    "operations": ARGS + "tree: n25",
    "200 nodes": doubling("trees", "succeed", "[@]", "@", steps=2_000),
    "maps are nested": "maps:\n  n0: {layers: [{from: coins}]}\n"
    + "".join(f"  n{n + 1}: {{layers: [{{from: n{n}}}]}}\n" for n in range(400)),
    "terms and maps": doubling("terms", "x", "@", "{wait: @}", steps=2_000),
}


@pytest.mark.parametrize("words", TOO_MUCH)
def test_a_file_past_a_limit_is_refused_with_that_limit(tmp_path, words):
    [error] = errors_of(write(tmp_path, TOO_MUCH[words]))
    assert error.code == "limit"
    assert words in error.message


def test_too_many_files_are_refused(tmp_path):
    for number in range(201):
        write(tmp_path, f"use: [{number + 1}.yaml]" if number < 200 else "params:", f"{number}.yaml")
    [error] = errors_of(tmp_path / "0.yaml")
    assert "200 files" in error.message
    assert len(behaviour(tmp_path, "use: [2.yaml]").files) == 200


@pytest.mark.parametrize(
    "text",
    [
        "tree: " + "[" * 149 + "succeed" + "]" * 149,
        "tree: {check: " + "1 + " * 498 + "1 > 0}",
        doubling("trees", "succeed", "[@, @]", "@", steps=12),
        doubling("trees", "succeed", "@", "@", steps=190),
        doubling("terms", "true", "@", "{check: @}", steps=55),
    ],
    ids=["deep", "long expression", "many nodes", "deep trees", "deep terms"],
)
def test_a_file_just_inside_the_limits_plays(tmp_path, text):
    assert Agent(behaviour(tmp_path, text), Body(), strict=True).tick(0) is Status.SUCCESS
