"""Pan and zoom."""

from dataclasses import dataclass, field

from pygame import FRect, Vector2

_LEAST_ZOOM, _MOST_ZOOM, _NOTCH = 0.3, 2.5, 1.15


@dataclass
class Viewport:
    """Which part of a drawing is seen. It follows what is active until the user moves it."""

    corner: Vector2 = field(default_factory=Vector2)
    zoom: float = 1.0
    follows: bool = True
    fits: bool = True
    """The panel chooses the zoom."""

    def reset(self) -> None:
        self.corner, self.zoom, self.follows, self.fits = Vector2(), 1.0, True, True

    def pan(self, by: Vector2) -> None:
        self.corner -= by / self.zoom
        self.follows = False

    def magnify(self, notches: float, about: Vector2 | None = None) -> None:
        """Zoom, keeping still whatever lies under the point `about` of the panel."""
        before, self.zoom = self.zoom, min(max(self.zoom * _NOTCH**notches, _LEAST_ZOOM), _MOST_ZOOM)
        self.fits = False
        if about is not None:
            self.corner += about / before - about / self.zoom
            self.follows = False

    def seen(self, size: Vector2) -> FRect:
        return FRect(self.corner, size / self.zoom)

    def reveal(self, area: FRect, size: Vector2) -> None:
        """Move as little as will show `area`, or else its top left."""
        seen = self.seen(size)
        self.corner.x = min(max(seen.left, area.right - seen.width), area.left)
        self.corner.y = min(max(seen.top, area.bottom - seen.height), area.top)

    def confine(self, content: Vector2, size: Vector2, centred: bool = False) -> None:
        for axis, spare in enumerate(content - size / self.zoom):
            if spare > 0:
                self.corner[axis] = min(max(self.corner[axis], 0), spare)
            else:
                self.corner[axis] = spare / 2 if centred else 0
