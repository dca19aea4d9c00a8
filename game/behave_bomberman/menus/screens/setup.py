"""Match set-up: who plays, with what, on which team, and for how many rounds."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import pygame

from behave_bomberman.menus.choices.bots import BotList
from behave_bomberman.menus.choices.seats import Seating, stepped
from behave_bomberman.menus.screens.file_picker import FilePicker
from behave_bomberman.menus.screens.level_choice import LevelScreen
from behave_bomberman.menus.screens.seat_card import (
    CARDS,
    TeamButton,
    control,
    draw_mistakes,
    draw_readiness,
    draw_seat,
    draw_vacancy,
)
from behave_bomberman.menus.settings import LONGEST_NAME, MOST_ROUNDS, MOST_TEAMS, SeatChoice
from behave_bomberman.menus.toolkit.focus import MenuInput
from behave_bomberman.menus.toolkit.screen import Menus, Screen
from behave_bomberman.menus.toolkit.sheet import Sheet
from behave_bomberman.menus.toolkit.widgets import Button, CloseButton, Stepper, TextField, Widget
from behave_bomberman.menus.views import chosen_view
from behave_bomberman.rules.board_text import FEWEST_SEATS
from behave_bomberman.rules.settings import MOST_LIVES
from behave_bomberman.view.palette import ACCENT, DIM_TEXT
from behave_studio import BehaviourError

_PAD_EVENTS = (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED)


class SetupScreen(Screen):
    title = "Who is playing?"
    first_focus = "Next"

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus)
        self._match = menus.settings.match
        self._bot_list = BotList(self._match.files)
        self._seating = Seating(self._match.seats, self._bot_list, menus.ports)
        self._seating.repair()
        self._descriptions: list[str] = []

    def build(self) -> Sequence[Widget]:
        seats = len(self._match.seats)
        self._descriptions = [self._describe(seat) for seat in self._match.seats]
        widgets = [widget for index in range(seats) for widget in self._seat_widgets(index)]
        if seats < len(CARDS):
            x, y, width, _ = CARDS[seats]
            widgets.append(Button("Add a player", (x + 52, y + 150, width - 104, 42), self._add))
        return [
            *widgets,
            Button("Back", (48, 630, 150, 50), self.back),
            *self._rule_widgets(),
            Button("Next", (1012, 630, 220, 50), self._next, primary=True, enabled=self._can_start()),
        ]

    def draw(self, sheet: Sheet) -> None:
        seats = self._match.seats
        for index, card in enumerate(CARDS):
            if index < len(seats):
                has_focus = self.focus is not None and pygame.FRect(card).contains(self.focus.box)
                draw_seat(
                    sheet,
                    index,
                    team=seats[index].team,
                    is_bot=seats[index].bot is not None,
                    about=self._descriptions[index],
                    broken=bool(self._seating.error(index)),
                    seconds=self.menus.seconds if has_focus else 0,
                )
                if device := seats[index].device:
                    draw_readiness(sheet, index, ready=not self._seating.is_unplugged(device))
            else:
                draw_vacancy(sheet, index, is_next=index == len(seats))
        if error := self._first_error():
            draw_mistakes(sheet, error)
        elif self._is_one_team():
            sheet.text("Everyone is on one team. Move someone to another", 17, ACCENT, midright=(1232, 54))
        else:
            tip = "Drop a behaviour file on the window to seat your own bot"
            sheet.text(tip, 15, DIM_TEXT, bold=False, midright=(1232, 54))

    def handle(self, event: pygame.Event, move: MenuInput | None, sheet: Sheet) -> None:
        if event.type == pygame.DROPFILE:
            self._seat_file(self._seat_for_drop(), Path(event.file))
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._rescan()
        elif event.type in _PAD_EVENTS:
            self.menus.refresh()
        else:
            super().handle(event, move, sheet)

    def _rule_widgets(self) -> Iterator[Widget]:
        rounds, lives = self._match.rounds, self._match.lives
        yield Stepper("rounds", (270, 630, 190, 50), f"{rounds} round{'s' * (rounds > 1)}", self._step_rounds)
        yield Stepper(
            "lives",
            (476, 630, 170, 50),
            f"{lives} lives" if lives > 1 else "1 life",
            self._step_lives,
            hint="Lives in each round. A bot may bring its own",
        )
        yield Stepper(
            "friendly fire",
            (662, 630, 278, 50),
            f"Friendly fire {'on' if self._match.friendly_fire else 'off'}",
            self._switch_friendly_fire,
            enabled=self._match.teams is not None,
            hint="Whether an ally's flames hurt",
        )

    def _seat_widgets(self, index: int) -> Iterator[Widget]:
        seat, number = self._match.seats[index], index + 1
        yield TextField(
            f"name {number}",
            control(index, "name"),
            seat.name,
            partial(setattr, seat, "name"),
            LONGEST_NAME,
            blank=Path(seat.bot).stem if seat.bot else f"Player {number}",
            hint="Press Enter or click to type a name",
        )
        yield TeamButton(index, seat.team, partial(self._next_team, seat))
        if len(self._match.seats) > FEWEST_SEATS:
            remove = partial(self._remove, index)
            yield CloseButton(
                f"remove {number}",
                control(index, "remove"),
                remove,
                hint="Remove this player",
            )
        yield Stepper(
            f"player {number}",
            control(index, "player"),
            self._bot_list.title(seat.bot) if seat.bot else str(seat.device).title(),
            partial(self._step_player, index),
            hint="Left and right choose a keyboard, the mouse, a gamepad or a bot",
        )
        if seat.bot:
            yield Stepper(
                f"difficulty {number}",
                control(index, "difficulty"),
                (self._seating.preset(index) or "standard").replace("_", " ").capitalize(),
                partial(self._step_preset, index),
                enabled=len(self._seating.presets(index)) > 1,
                hint="Left and right choose the difficulty",
            )
            pick = partial(self._pick_file, index)
            yield Button(
                "File…",
                control(index, "file"),
                pick,
                name=f"file {number}",
                hint="Seat a behaviour file of your own",
            )

    def _describe(self, seat: SeatChoice) -> str:
        if seat.bot:
            summary = self._bot_list.summary(seat.bot)
            return (
                "This file cannot play. Fix it and come back to this window."
                if summary.error
                else summary.description
            )
        devices = [seat.device] if seat.device else []
        controls = chosen_view(devices, self.menus.settings.options, self.menus.ports).keys(0)
        return "\n".join(f"{key}: {use}" for key, use in controls)

    def _first_error(self) -> BehaviourError | None:
        return next(filter(None, map(self._seating.error, range(len(self._match.seats)))), None)

    def _is_one_team(self) -> bool:
        return len(set(self._match.teams or ())) == 1

    def _can_start(self) -> bool:
        return self._first_error() is None and not self._is_one_team()

    def _add(self) -> None:
        self._seating.add()
        self.menus.refresh(f"player {len(self._match.seats)}")

    def _remove(self, index: int) -> None:
        del self._match.seats[index]
        self.menus.refresh(f"player {min(index + 1, len(self._match.seats))}")

    def _step_player(self, index: int, step: int) -> None:
        self._seating.step_player(index, step)
        self.menus.refresh()

    def _step_preset(self, index: int, step: int) -> None:
        self._seating.step_preset(index, step)
        self.menus.refresh()

    def _step_rounds(self, step: int) -> None:
        self._match.rounds = stepped(range(1, MOST_ROUNDS + 1), self._match.rounds, step)
        self.menus.refresh()

    def _step_lives(self, step: int) -> None:
        self._match.lives = stepped(range(1, MOST_LIVES + 1), self._match.lives, step)
        self.menus.refresh()

    def _switch_friendly_fire(self, step: int) -> None:
        self._match.friendly_fire = not self._match.friendly_fire
        self.menus.refresh()

    def _next_team(self, seat: SeatChoice) -> None:
        seat.team = stepped([None, *range(1, MOST_TEAMS + 1)], seat.team, 1)
        self.menus.refresh()

    def _pick_file(self, index: int) -> None:
        self.menus.open(FilePicker(self.menus, partial(self._seat_file, index)))

    def _seat_for_drop(self) -> int:
        """A new seat, or the last bot's if all are taken."""
        seats = self._match.seats
        if len(seats) < len(CARDS):
            self._seating.add()
        return max((index for index, seat in enumerate(seats) if seat.bot), default=len(seats) - 1)

    def _seat_file(self, index: int, file: Path) -> None:
        self._seating.give_bot(index, self._bot_list.add(file))
        self.menus.refresh(f"player {index + 1}")

    def _rescan(self) -> None:
        self._bot_list.rescan()
        self._seating.repair()
        self.menus.refresh()

    def _next(self) -> None:
        self._rescan()
        if self._can_start():
            self.menus.open(LevelScreen(self.menus))
