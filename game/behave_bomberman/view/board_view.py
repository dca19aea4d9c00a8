"""The Bomberman `View`."""

from collections.abc import Iterator, Mapping, Sequence
from time import perf_counter

import pygame

from behave_bomberman.rules.board import Tile
from behave_bomberman.rules.commands import STAY, Command, Direction
from behave_bomberman.rules.snapshot import Snapshot
from behave_bomberman.view.banner import draw_banner
from behave_bomberman.view.bubbles import draw_bubbles
from behave_bomberman.view.ground import Ground
from behave_bomberman.view.input.controls import PlayerControls
from behave_bomberman.view.input.devices import Device, Pixel
from behave_bomberman.view.input.mouse_walk import toward
from behave_bomberman.view.layout import arrange
from behave_bomberman.view.lettering import Lettering
from behave_bomberman.view.motion import BlendedSnapshot, between
from behave_bomberman.view.palette import BACKGROUND, SEAT_COLOURS, Colour
from behave_bomberman.view.panel import ScorePanel
from behave_bomberman.view.pieces import lift, likely_sprites, pieces
from behave_bomberman.view.sound import Speaker
from behave_studio.plugin import Happening

_PAINTING_AHEAD_SECONDS = 0.002


class BoardView:
    """`devices` has what each person plays with. `volume` is 0 to 1."""

    def __init__(self, devices: Sequence[Sequence[Device]] = (), volume: float = 0.5) -> None:
        self.speaker = Speaker(volume)
        self._controls = PlayerControls(devices)
        self._people: dict[int, int] = {}
        """The person in each seat that has one."""
        self._lettering = Lettering()
        self._ground = Ground()
        self._layout = arrange(pygame.Rect(), 1, 1, 1)
        self._panel: ScorePanel | None = None
        self._moment: BlendedSnapshot | None = None
        self._bubbles: dict[int, pygame.Rect] = {}
        self._unpainted: Iterator[pygame.Surface] = iter(())

    def draw(
        self,
        surface: pygame.Surface,
        area: pygame.Rect,
        snapshot: Snapshot,
        previous: Snapshot | None,
        blend: float,
    ) -> None:
        players = len(snapshot.players)
        layout = arrange(area, len(snapshot.rows[0]), len(snapshot.rows), players)
        if self._panel is None or layout != self._layout or players != self._panel.players:
            self._layout, self._panel = layout, ScorePanel(layout, players, self._lettering)
            self._unpainted = likely_sprites(layout.tile, players)
        last, moment = self._moment, between(previous, snapshot, blend)
        self._moment = moment
        if last and last.snapshot is snapshot and last.time < moment.time:
            self._paint_ahead()

        clip = surface.get_clip()
        surface.set_clip(clip.clip(area))
        surface.fill(BACKGROUND)
        surface.blit(self._panel.picture(snapshot), layout.panel)
        surface.blit(self._ground.picture(snapshot, layout.tile), layout.board)
        for sprite, x, y in pieces(moment, layout.tile, self._people):
            surface.blit(sprite, sprite.get_rect(center=layout.centre(x, y)))
        self._bubbles = draw_bubbles(surface, layout, moment, self._lettering)
        draw_banner(surface, layout, snapshot, self._lettering)
        surface.set_clip(clip)

        for player in snapshot.players:
            if player.seat in self._people and (snapshot.outcome is not None or player.dead_for is not None):
                self._controls.discard(self._people[player.seat])

    def board_rect(self) -> pygame.Rect:
        return self._layout.board

    def tile_rect(self, tile: Tile) -> pygame.Rect:
        return self._layout.tile_rect(tile)

    def actor_rects(self) -> Mapping[int, pygame.Rect]:
        """The living players, from their feet to the top of their headgear, or of a bubble above it."""
        size = self._layout.tile
        figure = pygame.Rect(0, 0, size, size * 1.25)
        if (moment := self._moment) is None:
            return {}
        rects = {
            player.seat: figure.move_to(
                center=self._layout.centre(player.x, player.y - 0.125 - lift(player, moment))
            )
            for player in moment.players
            if player.dead_for is None
        }
        for seat, bubble in self._bubbles.items():
            if rect := rects.get(seat):  # a label goes on top of this, and must not hide the words
                rect.union_ip((rect.left, min(rect.top, bubble.top), rect.width, 1))
        return rects

    def colour(self, seat: int) -> Colour:
        return SEAT_COLOURS[seat]

    def handle(self, event: pygame.Event) -> bool:
        return self._controls.handle(event)

    def command(self, person: int, actor: int) -> Command:
        self._people[actor] = person
        return self._controls.command(person, lambda pixel: self._steer(actor, pixel))

    def keys(self, person: int) -> Sequence[tuple[str, str]]:
        return self._controls.keys(person)

    def announce(self, happenings: Sequence[Happening]) -> None:
        self.speaker.play(happening.kind for happening in happenings)

    def _paint_ahead(self) -> None:
        """Fills the sprite caches in frames with time to spare, so that a blast's first frame is not late."""
        deadline = perf_counter() + _PAINTING_AHEAD_SECONDS
        for _ in self._unpainted:
            if perf_counter() > deadline:
                break

    def _steer(self, seat: int, pixel: Pixel) -> Direction:
        if self._moment is None:
            return STAY
        board, size, snapshot = self._layout.board, self._layout.tile, self._moment.snapshot
        goal = (pixel[0] - board.x) // size, (pixel[1] - board.y) // size
        return toward(snapshot.rows, snapshot.players[seat], goal)
