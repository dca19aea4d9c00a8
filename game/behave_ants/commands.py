"""What actors ask of the world. Commands are plain JSON data, and recordings hold them."""

from typing import Literal

Drop = tuple[Literal["leaf", "spider"], float, float]
"""A person's command: put a leaf or a spider at (x, y). On other ticks their command is None."""
