"""Gymnasium environments for racing. Importing this module registers `Camber/Race-v0`.

An action is throttle and steering, each from -1 to 1. The default reward is the meters gained along the
track, less a penalty for a crash. The rules are in C++, and both classes only speak Gymnasium's protocol.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from camber import Model
from camber._core import OBSERVATION_LIMIT, Car, Outcome, RaceOptions, Races, Track, load_car, load_track

__all__ = ["Outcome", "RaceEnv", "RaceRules", "RaceVectorEnv", "Reward"]

type Floats = NDArray[np.float32]
type Flags = NDArray[np.bool_]
type Info = dict[str, Any]
type File = str | os.PathLike[str]
type Reward = Callable[[NDArray[np.void], Floats], ArrayLike]
"""From a batch of `Outcome` records and the actions that led to them, a reward for each."""

_EPISODE_STEPS = 18_000
_FRAME_SIDE = 400
_INFO_KEYS = tuple(key for key in Outcome.__match_args__ if key not in ("reward", "terminated", "truncated"))


class RaceRules(TypedDict, total=False):
    """The keywords that both environments take."""

    model: Model
    randomize: Mapping[str, tuple[float, float]]
    rays: int
    ray_reach_m: float
    ray_spread_rad: float
    stretches: int
    stretch_m: float
    dt_s: float
    action_repeat: int
    random_start: bool
    start_speed_mps: float
    laps: int | None
    crash_penalty: float


class _Racing:
    """What one environment and a vector of them share."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 60}  # noqa: RUF012
    render_mode: str | None

    def __init__(
        self,
        count: int,
        car: Car | File,
        tracks: Sequence[Track | File],
        reward: Reward | None,
        render_mode: str | None,
        **rules: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode is {render_mode!r}; it must be 'rgb_array' or None")
        options = RaceOptions(
            car=car if isinstance(car, Car) else load_car(car),
            tracks=[track if isinstance(track, Track) else load_track(track) for track in tracks],
        )
        for name, value in rules.items():
            try:
                options = options.replace(**{name: value})
            except TypeError as error:
                raise TypeError(f"the environment does not take {name}={value!r}") from error
        self._races = Races(count, options)
        self._all = np.arange(count, dtype=np.int64)
        self._reward = reward
        self._is_seeded = False
        self.observation_names = self._races.observation_names
        self.render_mode = render_mode
        fps = max(round(1 / (options.dt_s * options.action_repeat)), 1)
        self.metadata = {**self.metadata, "render_fps": fps}

    def _spaces(self) -> tuple[Box, Box]:
        """Of one observation and of one action."""
        is_ray = np.arange(len(self.observation_names)) < self._races.options.rays
        low = np.where(is_ray, 0, -OBSERVATION_LIMIT).astype(np.float32)
        high = np.where(is_ray, 1, OBSERVATION_LIMIT).astype(np.float32)
        return Box(low, high), Box(-1, 1, (2,))

    def _restart(
        self, which: NDArray[np.int64], seeds: Sequence[int | None], entropy: np.random.Generator
    ) -> None:
        if not self._is_seeded:
            self._races.seed(self._all, entropy.integers(2**63, size=len(self._all)).tolist())
            self._is_seeded = True
        given = {index: int(seed) % 2**64 for index in which if (seed := seeds[index]) is not None}
        self._races.seed(np.array(list(given), np.int64), list(given.values()))
        self._races.reset(which)

    def _advance(self, actions: Floats, autoreset: bool) -> tuple[Floats, NDArray[np.void]]:
        observations, outcomes = self._races.step(actions, autoreset)
        if self._reward is not None:
            rewards = np.asarray(self._reward(outcomes, actions))
            if rewards.shape != outcomes.shape:
                raise ValueError(
                    f"the reward function gave shape {rewards.shape}; it must be {outcomes.shape}"
                )
            outcomes["reward"] = np.where(outcomes["steps"] > 0, rewards, 0)
        return observations, outcomes

    def car(self, index: int = 0) -> Car:
        """An environment's car, complete, with the settings that were drawn at its last reset."""
        return self._races.car(index)


class RaceEnv(_Racing, gymnasium.Env[Floats, Floats]):
    """One car on one track. `gymnasium.make` adds the time limit."""

    def __init__(
        self,
        car: Car | File = "roadster",
        track: Track | File = "heron-park",
        *,
        reward: Reward | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **rules: Unpack[RaceRules],
    ) -> None:
        super().__init__(1, car, [track], reward, render_mode, max_episode_steps=max_episode_steps, **rules)
        self.observation_space, self.action_space = self._spaces()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._restart(self._all, [seed], self.np_random)
        observations, outcomes = self._races.observe(self._all)
        return observations[0], self._outcome(outcomes)

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        actions = np.array([action], np.float32)
        if actions.shape != (1, 2):
            raise ValueError(f"the action has shape {actions.shape[1:]}; it must be throttle and steering")
        observations, outcomes = self._advance(actions, autoreset=False)
        reward, terminated, truncated = (
            outcomes[key].item() for key in ("reward", "terminated", "truncated")
        )
        return observations[0], reward, terminated, truncated, self._outcome(outcomes)

    def render(self) -> Any:
        """The view from above the car, as a uint8 array of rows, columns and colors."""
        return self._races.draw(0, _FRAME_SIDE) if self.render_mode else None

    @staticmethod
    def _outcome(outcomes: NDArray[np.void]) -> Info:
        values = dict(zip(Outcome.__match_args__, outcomes.item(), strict=True))
        return {key: values[key] for key in _INFO_KEYS}


class RaceVectorEnv(_Racing, VectorEnv[Floats, Floats, NDArray[Any]]):
    """Many races in one native call. Given several tracks, the environments take them in turn.

    With `reset(seed=s)`, environment `i` gives the very bits of a `RaceEnv` with `reset(seed=s + i)`.
    """

    def __init__(
        self,
        num_envs: int = 1,
        car: Car | File = "roadster",
        track: Track | File | Sequence[Track | File] = "heron-park",
        *,
        reward: Reward | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = _EPISODE_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        **rules: Unpack[RaceRules],
    ) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is {num_envs}; it must be at least 1")
        tracks = [track] if isinstance(track, Track | str | os.PathLike) else track
        super().__init__(
            num_envs,
            car,
            tracks,
            reward,
            render_mode,
            max_episode_steps=max_episode_steps,
            threads=threads,
            **rules,
        )
        self.num_envs = num_envs
        self.autoreset_mode = self.metadata["autoreset_mode"] = AutoresetMode(autoreset_mode)
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Resets every environment, or those in `options["reset_mask"]`."""
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be an array of {self.num_envs} bools")
        seeds: Sequence[int | None]
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = [None] * self.num_envs if seed is None else seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        self._restart(np.flatnonzero(mask), seeds, self.np_random)
        observations, outcomes = self._races.observe(self._all)
        return observations, self._infos(outcomes, mask.copy())

    def step(self, actions: Floats) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Takes a float32 array with a row for each environment. The arrays that it returns are new."""
        observations, outcomes = self._advance(actions, self.autoreset_mode is AutoresetMode.NEXT_STEP)
        rewards, terminated, truncated = (
            outcomes[key].copy() for key in ("reward", "terminated", "truncated")
        )
        infos = self._infos(outcomes, np.ones(self.num_envs, np.bool_))
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (over := terminated | truncated).any():
            which = np.flatnonzero(over)
            final_obs = np.full(self.num_envs, None)
            final_obs[which] = np.fromiter(observations[which], object)
            final_info = self._infos(outcomes.copy(), over)
            infos |= {
                "final_obs": final_obs,
                "_final_obs": over,
                "final_info": final_info,
                "_final_info": over,
            }
            self._races.reset(which)
            observations[which], outcomes[which] = self._races.observe(which)
        return observations, rewards, terminated, truncated, infos

    def render(self) -> tuple[Any, ...] | None:
        """A frame for each environment, as from `RaceEnv.render`."""
        return (
            tuple(self._races.draw(i, _FRAME_SIDE) for i in range(self.num_envs))
            if self.render_mode
            else None
        )

    @staticmethod
    def _infos(outcomes: NDArray[np.void], mask: Flags) -> Info:
        return {key: outcomes[key] for key in _INFO_KEYS} | {f"_{key}": mask for key in _INFO_KEYS}


gymnasium.register(
    "Camber/Race-v0",
    entry_point="camber.envs:RaceEnv",
    vector_entry_point="camber.envs:RaceVectorEnv",
    max_episode_steps=_EPISODE_STEPS,
)
