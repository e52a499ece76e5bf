"""Times the Python package on one core: a world beside C++, the program, and the vector environment."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import camber
from camber.envs import RaceVectorEnv

SIZES = (1, 8, 1024, 100_000)
BLOCK_STEPS = 24


def compare_with_cpp(twin_program: str, model: camber.Model, cars: int, blocks: int) -> None:
    world = camber.World()
    spawns = [camber.Spawn(model, (100 * (i % 64), 100 * (i // 64))) for i in range(cars)]
    ids = world.spawn(camber.Car(), spawns)
    controls, poses = camber.Controls(throttle=0.5).array(cars), camber.Pose().array(cars)

    def run_block_s() -> float:
        began_s = time.thread_time()
        for step in range(BLOCK_STEPS):
            controls["steer"] = step % 8 / 16
            world.set_controls(ids, controls)
            world.step(1 / 60)
            world.pose(ids, out=poses)
        return time.thread_time() - began_s

    times_s = []
    with subprocess.Popen([twin_program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as twin:
        assert twin.stdout is not None
        print(cars, model, file=twin.stdin)
        for _ in range(blocks):
            print(BLOCK_STEPS, file=twin.stdin, flush=True)
            cpp_s, cpp_hash = twin.stdout.readline().split()
            times_s.append((run_block_s(), float(cpp_s)))
            if int(cpp_hash) != world.hash():
                raise SystemExit("Python and C++ have parted ways; build both from the same sources.")
    python_ns, cpp_ns = np.median(times_s, axis=0) / (cars * BLOCK_STEPS) * 1e9
    ratio = statistics.median(python_s / cpp_s for python_s, cpp_s in times_s)
    goal = " (goal: within 10%)" if cars == 4096 else ""
    print(f"  {cars:6} {model:7} Python {python_ns:4.0f} ns, C++ {cpp_ns:4.0f} ns: {ratio - 1:+.1%}{goal}")


def time_program(cars: int) -> None:
    """The whole process: starting, reading a scenario, and playing it."""
    steps = max(60, 1_000_000 // cars)
    scenario = f"""duration_s = {steps / 60}
        [[vehicle]]
        count = {cars}
        spacing_m = 100
        controls = [{{ t_s = 0, throttle = 0.5, steer = 0.1 }}]"""
    program = Path(camber.__file__).with_name("bin") / "camber"
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as file:
        print(scenario, file=file, flush=True)

        def run_ns(*options: str) -> float:
            began_s = time.perf_counter()
            command: list[str | Path] = [program, "run", file.name, "--threads", "1", *options]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            return (time.perf_counter() - began_s) / (cars * steps) * 1e9

        hash_ns, csv_ns = run_ns("--hash"), run_ns()
    print(f"  {cars:6} cars, {steps:7} steps: {hash_ns:4.0f} ns to a hash, {csv_ns:4.0f} ns to CSV")


def time_environments(
    count: int, model: camber.Model, action_repeat: int, steps: int, goal: str = ""
) -> None:
    envs = RaceVectorEnv(
        count,
        model=model,
        rays=16,
        ray_reach_m=100,
        randomize={"mass_kg": (900, 1500), "tires.friction": (0.7, 1.2), "engine.power_kw": (130, 155)},
        action_repeat=action_repeat,
        start_speed_mps=15,
    )
    envs.reset(seed=0)
    # Each car holds a random action, as a policy does before it has learned, and so crashes soon.
    actions = np.random.default_rng(0).uniform((0, -0.2), (1, 0.2), (count, 2)).astype(np.float32)
    for _ in range(200):
        envs.step(actions)
    resets = 0
    began_s = time.thread_time()
    for _ in range(steps):
        _, _, terminated, truncated, _ = envs.step(actions)
        resets += int(np.count_nonzero(terminated | truncated))
    rate = count * steps / (time.thread_time() - began_s)
    print(
        f"  {count:5} {model:7} action_repeat={action_repeat}: {rate / 1e6:.2f} million steps a second,"
        f" with a reset in {count * steps / max(resets, 1):.0f}{goal}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twin", help="the program that CMake builds as camber_python_twin")
    parser.add_argument("--blocks", type=int, default=40, help=f"of {BLOCK_STEPS} steps each")
    options = parser.parse_args()
    steps = options.blocks * BLOCK_STEPS
    if hasattr(os, "sched_setaffinity"):  # The twin inherits it, so that both have the same core.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    print(f"On {camber.World().simd}: set all controls, step, and read all poses. For each car:")
    for cars in SIZES:
        compare_with_cpp(options.twin, "full", cars, options.blocks if cars < 10_000 else 4)
    models: tuple[camber.Model, ...] = ("full", "planar", "arcade")
    for model in models:
        compare_with_cpp(options.twin, model, 4096, options.blocks)
    print("`camber run`, on one thread. For each car and step:")
    for cars in SIZES:
        time_program(cars)
    print("The vector environment, with 16 rays of 100 m and a new car at each reset:")
    time_environments(1024, "planar", 1, steps, " (goal: 1 million)")
    time_environments(4096, "planar", 1, steps // 4, " (goal: 1 million)")
    time_environments(64, "planar", 1, steps)
    time_environments(1024, "planar", 4, steps // 4)
    time_environments(1024, "full", 1, steps)


if __name__ == "__main__":
    main()
