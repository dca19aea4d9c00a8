"""Tells YAML files and test files by their names, in upper or lower case."""

from pathlib import Path

_YAML_SUFFIXES = (".yaml", ".yml")
_TEST_SUFFIXES = (".test.yaml", ".test.yml")


def is_yaml_name(file: str | Path) -> bool:
    return str(file).lower().endswith(_YAML_SUFFIXES)


def is_test_name(file: str | Path) -> bool:
    return str(file).lower().endswith(_TEST_SUFFIXES)


def yaml_files_by_stem(folder: Path) -> dict[str, Path]:
    """Sorted, and without test files. Of two files with one stem, the one that ends in `.yaml` is given."""
    files = yaml_files_in(folder)
    return {file.stem: file for file in files} | {file.stem: file for file in files if file.suffix == ".yaml"}


def yaml_files_in(folder: Path) -> list[Path]:
    """Sorted, and without test files."""
    return sorted(file for file in folder.glob("*") if is_yaml_name(file) and not is_test_name(file))


def split_preset(bot: str) -> tuple[str, str | None]:
    """Splits `raider@timid` into bot and preset. An @ in a folder's or file's name is part of the path."""
    name, _, preset = bot.rpartition("@")
    is_path = Path(preset).name != preset or is_yaml_name(preset)
    return (name, preset) if name and not is_path else (bot, None)
