"""Learns to lap a circuit, on one core and with NumPy alone.

The policy is one linear layer, and the cross-entropy method finds its weights: race many random policies
at once, and draw the next generation from around the best.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from camber.envs import RaceVectorEnv

type Floats = NDArray[np.float32]

POPULATION = 128
ELITE = 16
STARTS = 8  # Places on the track, each with a car of its own, that every policy is tried from.
TRIAL_STEPS = 300
ACTION_REPEAT = 4

NAMES = RaceVectorEnv().observation_names
PACE_INPUTS = [NAMES.index(name) for name in ("forward_speed", "lateral_speed", "ray_7", "ray_8")]
PACE_INPUTS += [NAMES.index(f"turn_{stretch}") for stretch in range(6)]
STEER_INPUTS = [NAMES.index(name) for name in ("lateral_speed", "yaw_rate", "offset", "heading_error")]
STEER_INPUTS += [NAMES.index(f"turn_{stretch}") for stretch in range(2)]
WEIGHTS = 1 + len(PACE_INPUTS) + len(STEER_INPUTS)


def act(policies: Floats, observations: Floats) -> Floats:
    """Each environment's throttle and steering, by its own row of weights."""
    bias, pace_weights, steer_weights = np.split(policies, [1, 1 + len(PACE_INPUTS)], axis=1)
    # A bend to the left calls for the same throttle as one to the right, and for the opposite steering.
    throttle = 4 * (bias[:, 0] + np.einsum("ei,ei->e", pace_weights, np.abs(observations[:, PACE_INPUTS])))
    steer = np.einsum("ei,ei->e", steer_weights, observations[:, STEER_INPUTS])
    return np.tanh(np.column_stack([throttle, steer]))


def score(policies: Floats, seed: int) -> Floats:
    """The mean return of each policy. All meet the same starts and cars, so luck does not rank them."""
    envs = RaceVectorEnv(
        len(policies) * STARTS,
        randomize={"mass_kg": (1050, 1250), "tires.friction": (0.95, 1.1)},
        action_repeat=ACTION_REPEAT,
        start_speed_mps=10,
        crash_penalty=300,
    )
    observations, _ = envs.reset(seed=[seed * STARTS + i % STARTS for i in range(envs.num_envs)])
    drivers = policies.repeat(STARTS, axis=0)
    returns = np.zeros(envs.num_envs, np.float32)
    running = np.ones(envs.num_envs, np.bool_)
    for _ in range(TRIAL_STEPS):
        observations, rewards, terminated, _, _ = envs.step(act(drivers, observations))
        returns += rewards * running
        running &= ~terminated
    return np.asarray(returns.reshape(-1, STARTS).mean(axis=1))


def lap_time_s(policy: Floats) -> float | None:
    """From a standing start; None if the car does not get around."""
    env = RaceVectorEnv(action_repeat=ACTION_REPEAT, random_start=False, max_episode_steps=6000)
    observations, _ = env.reset(seed=0)
    while True:
        observations, _, terminated, truncated, infos = env.step(act(policy[np.newaxis], observations))
        if terminated[0] or truncated[0]:
            return float(infos["time_s"][0]) if infos["finished"][0] else None


def learn(generations: int, score: Callable[[Floats, int], Floats] = score) -> Floats | None:
    """Returns the policy with the quickest lap. It need not be the last, which may overstep the limit."""
    random = np.random.default_rng(0)
    mean: Floats = np.zeros(WEIGHTS, np.float32)
    spread: Floats = np.full_like(mean, 0.5)
    by_lap_time: dict[float, Floats] = {}
    began_s = time.monotonic()
    for generation in range(1, generations + 1):
        policies = mean + spread * random.standard_normal((POPULATION, WEIGHTS), np.float32)
        returns = score(policies, generation)
        elite = policies[np.argsort(returns)[-ELITE:]]
        mean, spread = elite.mean(axis=0, dtype=np.float32), elite.std(axis=0, dtype=np.float32)
        spread += 0.04 * (1 - generation / generations)  # Or the search would settle too soon.
        if generation % 10 == 0 or generation == generations:
            lap_s = lap_time_s(mean)
            if lap_s:
                by_lap_time[lap_s] = mean
            result = f"laps in {lap_s:.1f} s" if lap_s else "does not get around"
            report = f"generation {generation} has a best return of {returns.max():.1f}, and {result}"
            print(f"{time.monotonic() - began_s:4.0f} s: {report}", flush=True)
    if not by_lap_time:
        return None
    print(f"The best policy laps in {min(by_lap_time):.1f} s")
    return by_lap_time[min(by_lap_time)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=100)
    learn(parser.parse_args().generations)
