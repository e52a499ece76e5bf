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

POPULATION = 256
ELITE = 32
STARTS = 4  # Places on the track, each with a car of its own, that every policy is tried from.
TRIAL_STEPS = 300
ACTION_REPEAT = 4


def act(policies: Floats, observations: Floats) -> Floats:
    """Each environment's action, by its own weights. The last weight of each output is its bias."""
    sums = np.einsum("eao,eo->ea", policies[:, :, :-1], observations) + policies[:, :, -1]
    return np.asarray(np.tanh(sums), np.float32)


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


def learn(generations: int, score: Callable[[Floats, int], Floats] = score) -> Floats:
    """Returns the last generation's mean policy."""
    random = np.random.default_rng(0)
    mean: Floats = np.zeros((2, len(RaceVectorEnv().observation_names) + 1), np.float32)
    spread: Floats = np.full_like(mean, 0.5)
    began_s = time.monotonic()
    for generation in range(1, generations + 1):
        policies = mean + spread * random.standard_normal((POPULATION, *mean.shape), np.float32)
        returns = score(policies, generation)
        elite = policies[np.argsort(returns)[-ELITE:]]
        # The extra spread keeps the search from settling too soon.
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.03 * (1 - generation / generations)
        if generation % 10 == 0 or generation == generations:
            lap_s = lap_time_s(mean)
            result = f"laps in {lap_s:.1f} s" if lap_s else "does not get around yet"
            print(f"{time.monotonic() - began_s:4.0f} s: generation {generation} {result}", flush=True)
    return mean


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=100)
    learn(parser.parse_args().generations)
