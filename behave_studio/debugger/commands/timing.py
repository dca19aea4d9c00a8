"""Commands for the clock: pausing, speed, stepping, rewinding and playing on."""

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.clock.history import History
from behave_studio.debugger.clock.playback import SPEEDS
from behave_studio.debugger.session import Session


def pause(session: Session) -> None:
    session.playback.paused = True


def play(session: Session) -> None:
    session.playback.resume()


def set_speed(session: Session, speed: float | int) -> None:
    if speed not in SPEEDS:
        raise ValueError(f"the speed must be one of {', '.join(f'{each:g}' for each in SPEEDS)}")
    session.playback.speed = float(speed)


def change_speed(session: Session, notches: int) -> None:
    index = SPEEDS.index(session.playback.speed) + notches
    session.playback.speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]


def step_tick(session: Session) -> None:
    session.playback.step_tick()


def step_decision(session: Session, agent: TracedAgent | None) -> None:
    session.playback.step_decision(agent.key if agent else None)


def seek(session: Session, tick: int) -> None:
    history_of(session).seek(tick)
    pause(session)


def to_present(session: Session) -> None:
    history_of(session).seek(history_of(session).last)


def previous_decision(session: Session, agent: TracedAgent) -> None:
    history = history_of(session)
    seek(session, history.tick_at(agent.last_decision(history.seconds(history.shown - 1)).frame.time))


def next_decision(session: Session, agent: TracedAgent) -> None:
    history = history_of(session)
    later = agent.next_decision(history.seconds(history.shown))
    seek(session, history.tick_at(later.frame.time) if later else history.last)


def play_on(session: Session) -> None:
    """Makes the tick that is shown the present. The MatchTracker does the work, over several frames."""
    history_of(session).wants_to_play_on = True


def history_of(session: Session) -> History:
    if session.history is None:
        raise ValueError("only a match can be rewound")
    return session.history
