"""Drives the language server's Project with plain calls. In a text, `§` stands for the cursor."""

from functools import cache

from behave_studio.cli.file_check import check_file
from behave_studio.cli.lineup import named_host
from behave_studio.cli.schemas import schemas_by_kind
from behave_studio.lsp.project import Project

_schemas = cache(schemas_by_kind)


def new_project(host=None, check=check_file):
    return Project(host, lambda: named_host(None), check, _schemas)


def place_cursor(project, path, text):
    """Opens the text, and returns the arguments that ask about the cursor's place."""
    before, after = text.split("§")
    project.edit(str(path), before + after)
    return str(path), before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
