"""Tells YAML files and test files by their names, in upper or lower case."""

from pathlib import Path

_YAML_SUFFIXES = (".yaml", ".yml")
_TEST_SUFFIXES = (".test.yaml", ".test.yml")


def is_yaml_name(file: str | Path) -> bool:
    return str(file).lower().endswith(_YAML_SUFFIXES)


def is_test_name(file: str | Path) -> bool:
    return str(file).lower().endswith(_TEST_SUFFIXES)


def yaml_files_in(folder: Path) -> list[Path]:
    """Sorted, and without test files."""
    return sorted(file for file in folder.glob("*") if is_yaml_name(file) and not is_test_name(file))
