"""What came of loading a saved file again."""

from typing import NamedTuple

from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Behaviour, why_unplayable


class Reload(NamedTuple):
    file: str
    """The `Behaviour.file` that this replaces. As a rule `behaviour` has the same one."""
    behaviour: Behaviour | None
    """None if there are errors: the last good version plays on."""
    diagnostics: tuple[Diagnostic, ...]

    def refused(self, obstacle: Diagnostic | None) -> "Reload":
        """The same, or a failure if there is an obstacle."""
        return Reload(self.file, None, (obstacle,)) if obstacle else self

    def for_preset(self, preset: str | None) -> "Reload":
        """The same, or a failure if the new version has lost its root or that preset."""
        return self.refused(why_unplayable(self.behaviour, preset)) if self.behaviour else self
