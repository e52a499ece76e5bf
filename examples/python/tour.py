"""The Python package in a few short scenes. docs/python.md quotes them."""

import pickle

import gymnasium
import numpy as np
from numpy.typing import NDArray

import camber
import camber.envs


def first_car() -> None:
    world = camber.World()
    car = world.spawn(camber.load_car("roadster"), camber.Spawn(model="full", speed_mps=20))
    world.set_controls(car, camber.Controls(throttle=1, steer=0.05))
    for _ in range(60):
        world.step(1 / 60)
    print(world.pose(car).position_m, world.telemetry(car).engine_rpm)

    twin = pickle.loads(pickle.dumps(world))
    twin.step(1)
    world.step(1)
    assert twin.hash() == world.hash()


def settings() -> None:
    car = camber.load_car("roadster")
    car["mass_kg"] = 1250
    car["axle[1].tires.friction"] = 0.9
    van = camber.Car({"mass_kg": 2100, "drive": "rear", "engine": {"power_kw": 110}})
    print(van["wheelbase_m"], van.complete()["wheelbase_m"])  # None, and then what was derived
    print(camber.measure(van).figures["zero_to_100_s"])  # On the proving ground


def many_cars() -> None:
    world = camber.World(threads=0)
    spawns = [camber.Spawn(model="planar", position_m=(0, 10 * i)) for i in range(1000)]
    ids = world.spawn(camber.load_car("hatchback"), spawns)

    controls = camber.Controls().array(len(ids))
    controls["throttle"] = np.linspace(0, 1, len(ids))
    world.set_controls(ids, controls)

    poses = camber.Pose().array(len(ids))
    for _ in range(60):
        world.step(1 / 60)
        world.pose(ids, out=poses)
    print(poses["position_m"][:, 0].max())


def a_race() -> None:
    track, car = camber.load_track("heron-park"), camber.load_car("rally")
    world = camber.World(camber.Ground.track(track))
    ids = world.spawn(car, [camber.Spawn(position_m=(10 * i, 0)) for i in range(4)])
    plan = camber.Plan(camber.driving_line(track), camber.Skill(car))
    drivers = camber.Drivers(ids)
    while drivers.progress()["laps"].max() < 1:
        drivers.drive(world, plan, 1 / 60)
        world.step(1 / 60)
    print(drivers.progress()["best_lap_s"].max())


def one_environment() -> None:
    env = gymnasium.make("camber.envs:Camber/Race-v0", car="rally", model="full", render_mode="rgb_array")
    observation, info = env.reset(seed=1)
    observation, reward, terminated, truncated, info = env.step([1.0, 0.0])
    frame = np.asarray(env.render())  # 400 by 400 pixels
    print(observation, reward, terminated, truncated, info, frame.shape)


def many_environments() -> None:
    def keep_to_the_middle(outcomes: NDArray[np.void], actions: NDArray[np.float32]) -> NDArray[np.float32]:
        cost = 0.01 * np.abs(outcomes["offset_m"]) + 0.01 * actions[:, 1] ** 2 + 10 * outcomes["crashed"]
        return np.asarray(outcomes["advance_m"] - cost)

    envs = camber.envs.RaceVectorEnv(
        1024,
        randomize={"mass_kg": (1000, 1400), "tires.friction": (0.8, 1.1)},
        action_repeat=4,
        reward=keep_to_the_middle,
    )
    observations, infos = envs.reset(seed=1)
    observations, rewards, terminated, truncated, infos = envs.step(envs.action_space.sample())
    print(observations.shape, rewards.mean(), terminated.any(), truncated.any(), infos["advance_m"].max())


if __name__ == "__main__":
    for scene in (first_car, settings, many_cars, a_race, one_environment, many_environments):
        scene()
