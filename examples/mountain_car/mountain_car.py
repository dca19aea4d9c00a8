"""Gymnasium's MountainCar, driven by driver.yaml. Open the address that it prints, and edit the driver."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import gymnasium

from behave_studio import Agent, Host, Studio, Watcher, load

STEP_SECONDS = 1 / 30
LEFT, COAST, RIGHT = range(3)

host = Host("mountain_car")


@dataclass
class Car:
    """Senses read the latest observation here, and actions choose what the next `step` is given."""

    position: float
    velocity: float
    action: int = COAST


@host.sense
def position(me: Car) -> float:
    """From -1.2 at the left wall to 0.5 at the flag. The valley's floor is near -0.5."""
    return me.position


@host.sense
def speed(me: Car) -> float:
    """From -70 to 70. Above zero is to the right."""
    return 1000 * me.velocity


@host.action
def push_left(me: Car) -> None:
    """For one step."""
    me.action = LEFT


@host.action
def push_right(me: Car) -> None:
    """For one step."""
    me.action = RIGHT


def main() -> None:
    env = gymnasium.make("MountainCar-v0", render_mode="rgb_array")
    driver = load(Path(__file__).with_name("driver.yaml"), host)
    with env, Watcher(driver) as watcher, Studio(watcher) as studio:
        print(studio.url, flush=True)
        while True:
            car = Car(*map(float, env.reset()[0]))
            agent, steps, has_arrived, is_out_of_time = Agent(driver, car), 0, False, False
            while not (has_arrived or is_out_of_time):
                watcher.update([agent])
                studio.update([agent], picture=env.render())
                if not studio.is_paused:
                    car.action = COAST
                    agent.tick(steps * STEP_SECONDS)
                    observation, _, has_arrived, is_out_of_time, _ = env.step(car.action)
                    car.position, car.velocity = map(float, observation)
                    steps += 1
                time.sleep(STEP_SECONDS)
            print(f"{'Reached the flag' if has_arrived else 'Gave up'} after {steps} steps.", flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
