"""What actors ask of the world. Commands are plain JSON data, and recordings hold them."""

from typing import Any, Literal

Drop = tuple[Literal["leaf", "spider"], float, float]
"""A person's command: put a leaf or a spider at (x, y). On other ticks their command is None."""

Order = list[Any]
"""A bot's command, given only when it decides: `[x, y, *actions]`.

(x, y) is the velocity to hold until its next decision, in whole percent of its top speed. Each action is
done once: `["take", food]`, `["unload"]`, `["mark"]`, `["bite", creature]`, `["alarm", spider]` or
`["defend", count]`.
"""

FULL_SPEED = 100
