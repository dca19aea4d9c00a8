"""Which panels there are, and where each goes."""

from collections.abc import Sequence

import pygame
from pygame import Vector2

from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.bars.bots import BotsPanel
from behave_studio.overlay.panels.bars.census import CensusPanel
from behave_studio.overlay.panels.bars.legend import LegendPanel
from behave_studio.overlay.panels.bars.notices import NoticesPanel
from behave_studio.overlay.panels.bars.tabs import TabsPanel
from behave_studio.overlay.panels.bars.timeline import TimelinePanel
from behave_studio.overlay.panels.bars.transport import TransportPanel
from behave_studio.overlay.panels.base import BasePanel
from behave_studio.overlay.panels.breakpoints import BreakpointsPanel
from behave_studio.overlay.panels.detail import DetailPanel
from behave_studio.overlay.panels.keys import HintsPanel, KeysPanel
from behave_studio.overlay.panels.log import LogPanel
from behave_studio.overlay.panels.machine import FullMachinePanel, MachinePanel
from behave_studio.overlay.panels.maps import MapsPanel
from behave_studio.overlay.panels.memory import MemoryPanel
from behave_studio.overlay.panels.params import ParamsPanel
from behave_studio.overlay.panels.profile import ProfilePanel
from behave_studio.overlay.panels.queries import QueriesPanel
from behave_studio.overlay.panels.tree import TreePanel
from behave_studio.overlay.panels.why import WhyPanel
from behave_studio.overlay.view_state import (
    BREAKS_TAB,
    KEYS_TAB,
    MEMORY_TAB,
    QUERIES_TAB,
    TUNE_TAB,
    WHY_TAB,
    ViewState,
)

TABS: dict[str, tuple[type[BasePanel], ...]] = {
    "Mind": (MachinePanel, TreePanel, DetailPanel),
    WHY_TAB: (WhyPanel,),
    QUERIES_TAB: (QueriesPanel,),
    "States": (FullMachinePanel, DetailPanel),
    "Tree": (TreePanel, DetailPanel),
    "Maps": (MapsPanel,),
    MEMORY_TAB: (MemoryPanel, LogPanel),
    TUNE_TAB: (ParamsPanel,),
    BREAKS_TAB: (BreakpointsPanel,),
    "Profile": (ProfilePanel, DetailPanel),
    KEYS_TAB: (KeysPanel,),
}

_SIDEBAR_SHARE, _NARROWEST_SIDEBAR, _WIDEST_SIDEBAR = 0.38, 340, 600
_SHORTEST_TAB = 130


def scale_for(size: tuple[int, int]) -> float:
    """Pixels to a layout unit. A larger window gets both larger text and more of it."""
    growth = min(size[0] / 1280, size[1] / 720)
    return max(1.0, round((0.5 + growth / 2) * 8) / 8)


class PanelLayout:
    def __init__(self) -> None:
        self.board = pygame.Rect()
        self.visible: list[BasePanel] = []
        self.tab_strip = TabsPanel()
        self._above_tab: list[BasePanel] = [CensusPanel(), BotsPanel(), self.tab_strip]
        self._tabs = {title: [kind() for kind in kinds] for title, kinds in TABS.items()}
        self._below_tab: list[BasePanel] = [NoticesPanel()]
        self.transport = TransportPanel()
        self._under_board: list[BasePanel] = [LegendPanel(), TimelinePanel(), self.transport, HintsPanel()]
        """As wide as the board, which gives up the height they ask for."""

    def arrange(self, screen: Canvas, state: ViewState) -> None:
        whole = screen.surface.get_rect()
        if not state.is_open:
            self.board, self.visible = whole, []
            return
        wanted = min(max(screen.width * _SIDEBAR_SHARE, _NARROWEST_SIDEBAR), _WIDEST_SIDEBAR)
        split = max(whole.width // 2, whole.width - round(wanted * screen.scale))
        tab = self._tabs[state.tab]
        sidebar = [*self._above_tab, *tab, *self._below_tab]
        _stack(sidebar, pygame.Rect(split + 1, 0, whole.width - split - 1, whole.height), screen, state)
        _stack(self._under_board, pygame.Rect(0, 0, split, whole.height), screen, state)
        self.board = pygame.Rect(0, 0, split, self._under_board[0].area.top)
        before, self.visible = self.visible, [panel for panel in (*sidebar, *self._under_board) if panel.area]
        for panel in set(before).difference(self.visible):
            panel.drop_picture()
        viewports = [panel.viewport for panel in tab if panel.viewport and panel.area]
        if viewports and not any(viewport is state.viewport for viewport in viewports):
            state.viewport = viewports[-1]

    def panel_at(self, position: tuple[int, int] | None) -> BasePanel | None:
        return next((panel for panel in self.visible if position and panel.area.collidepoint(position)), None)


def _stack(panels: Sequence[BasePanel], area: pygame.Rect, screen: Canvas, state: ViewState) -> None:
    """One above another, ending at the bottom of `area`. Those with no height of their own share the rest."""
    room = Vector2(area.size) / screen.scale
    wishes = [panel.height(state, screen, room) for panel in panels]
    if None in wishes:
        _make_room_for_tab(panels, wishes, room.y)
    fixed = sum(round(wish * screen.scale) for wish in wishes if wish)
    spare, sharing = max(0, area.height - fixed), wishes.count(None)
    top = area.top if sharing else area.top + spare
    for panel, wish in zip(panels, wishes, strict=True):
        if wish is None:
            height = spare // sharing
            spare, sharing = spare - height, sharing - 1
        else:
            height = round(wish * screen.scale)
        panel.area = pygame.Rect(area.left, top, area.width, max(0, min(height, area.bottom - top)))
        top += panel.area.height


def _make_room_for_tab(panels: Sequence[BasePanel], wishes: list[float | None], room: float) -> None:
    """Lowers the wishes of the panels that can do with less, from the top down."""
    lacking = sum(filter(None, wishes)) + _SHORTEST_TAB - room
    for index, (panel, wish) in enumerate(zip(panels, wishes, strict=True)):
        if wish and lacking > 0 and panel.least_height is not None:
            wishes[index] = lowered = max(min(wish, panel.least_height), wish - lacking)
            lacking -= wish - lowered
