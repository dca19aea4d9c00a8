import pytest

from behave_studio import BehaviourError, Host, load
from behave_studio.registry import bundled_behaviours

BOT = "tree: {wait: 1}\n"


def test_bundled_bots_may_end_in_any_yaml_suffix(tmp_path):
    (folder := tmp_path / "bundled").mkdir()
    for name in ("loud.YAML", "short.yml", "twin.yaml", "twin.yml", "loud.TEST.YAML", "notes.txt"):
        (folder / name).write_text(BOT)
    host = Host("yard", behaviours=folder)
    listed = {name: file.name for name, file in bundled_behaviours(host).items()}
    assert listed == {"loud": "loud.YAML", "short": "short.yml", "twin": "twin.yaml"}
    (heir := tmp_path / "heir.yaml").write_text("extends: loud\n")
    assert any(str(file).endswith("loud.YAML") for file in load(heir, host).files)


def test_a_misspelt_file_is_matched_with_one_whose_suffix_is_in_capitals(tmp_path):
    (tmp_path / "sentry.YAML").write_text(BOT)
    (heir := tmp_path / "heir.yaml").write_text("extends: sentri.YAML\n")
    with pytest.raises(BehaviourError, match=r"did you mean `sentry\.YAML`"):
        load(heir, Host("yard"))
