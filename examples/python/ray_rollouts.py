"""learn_to_lap.py, with each generation's rollouts spread over Ray's workers.

By default it starts Ray on this machine, and contacts no other. Give --address to use a cluster whose
nodes have Camber installed. The results are the same bits however the work is split.
"""

import argparse
import os
from unittest import mock

import numpy as np

import learn_to_lap
from learn_to_lap import Floats


def start_local_ray(workers: int) -> None:
    # Ray reads these as it is imported. The second keeps it on loopback, on Linux too.
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    os.environ["RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO"] = "0"  # Silences a notice about GPUs.
    import ray

    # Even with the dashboard and usage statistics off, Ray's API server asks the cloud providers' metadata
    # addresses where it runs. No option stops that, and tasks do not need the server. Looking for TPUs
    # may ask too.
    with mock.patch("ray._private.node.Node.start_api_server"):
        ray.init(address="local", num_cpus=workers, num_gpus=0, resources={"TPU": 0}, include_dashboard=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--address", help="of a running cluster")
    options = parser.parse_args()
    if options.address is None:
        start_local_ray(options.workers)
    import ray

    if options.address is not None:
        ray.init(options.address)

    ray.cloudpickle.register_pickle_by_value(learn_to_lap)  # So that other machines need no copy of it.
    score_remotely = ray.remote(learn_to_lap.score)

    def score(policies: Floats, seed: int) -> Floats:
        shares = np.array_split(policies, min(options.workers, len(policies)))
        return np.concatenate(ray.get([score_remotely.remote(share, seed) for share in shares]))

    learn_to_lap.learn(options.generations, score)


if __name__ == "__main__":
    main()
