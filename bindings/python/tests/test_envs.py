import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import camber
from camber.envs import RaceEnv, RaceVectorEnv

RANGES = {"mass_kg": (900, 1500), "tires.friction": (0.7, 1.2)}


def track_through(points, half_width_m=5.0):
    return camber.Track(np.column_stack([points, np.full((len(points), 2), half_width_m)]).astype(float))


def ring(radius_m):
    angles = np.linspace(0, 2 * np.pi, 300, endpoint=False)
    return track_through(radius_m * np.column_stack([np.cos(angles), np.sin(angles)]))


def random_actions(steps, count):
    return np.random.default_rng(2).uniform((0, -1), (1, 1), (steps, count, 2)).astype(np.float32)


@pytest.mark.parametrize("model", camber.all_models())
def test_gymnasium_finds_no_fault(model):
    env = gymnasium.make("Camber/Race-v0", model=model, randomize=RANGES, render_mode="rgb_array")
    check_env(env.unwrapped)  # The project's settings make any warning an error.


def test_on_a_ring_the_observation_is_what_geometry_says():
    env = RaceEnv(track=ring(100), ray_spread_rad=2 * np.pi, ray_reach_m=40, start_speed_mps=5)
    seen = dict(zip(env.observation_names, env.reset(seed=3)[0], strict=True))

    toward_center_m = 100 * np.sin(((np.arange(16) + 0.5) / 16 - 0.5) * 2 * np.pi)
    outer_m = toward_center_m + np.sqrt(toward_center_m**2 + 105**2 - 100**2)
    gap_m2 = toward_center_m**2 + 95**2 - 100**2
    inner_m = np.where((gap_m2 > 0) & (toward_center_m > 0), toward_center_m - np.sqrt(abs(gap_m2)), np.inf)
    expected_m = np.minimum(np.minimum(outer_m, inner_m), 40)
    assert [40 * seen[f"ray_{i}"] for i in range(16)] == pytest.approx(expected_m, rel=0.01)
    assert [seen[f"turn_{i}"] for i in range(8)] == pytest.approx([20 / 100] * 8, rel=0.05)
    assert (50 * seen["forward_speed"], seen["offset"], seen["heading_error"]) == pytest.approx(
        (5, 0, 0), abs=1e-3
    )


def wiggly():
    angles = np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    return track_through(
        (80 + 25 * np.sin(9 * angles))[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]), 4
    )


@pytest.mark.parametrize(
    "track",
    [camber.load_track(), track_through([(0, 0), (90, 0), (90, 40), (50, 40), (0, 120)]), wiggly()],
    ids=["circuit", "corners", "bends tighter than the road is wide"],
)
def test_rays_and_crashes_agree_with_the_tracks_own_road(track):
    envs = RaceVectorEnv(
        40, track=track, rays=13, ray_spread_rad=2 * np.pi, start_speed_mps=8, action_repeat=20
    )
    envs.reset(seed=0)
    nearby = [0.25 * np.array([np.cos(angle), np.sin(angle)]) for angle in np.arange(0, 6.2, 0.4)]

    def road_near(at_m):
        return {track.on_road(at_m + offset_m) for offset_m in nearby}

    for actions in random_actions(5, 40):
        observations, _, _, _, infos = envs.step(actions)
        for i, crashed in enumerate(infos["crashed"]):
            at_m = np.array([infos["x_m"][i], infos["y_m"][i]])
            assert (not crashed) in road_near(at_m)
            for ray, share in enumerate([] if crashed else observations[i, :13]):
                angle = infos["heading_rad"][i] + ((ray + 0.5) / 13 - 0.5) * 2 * np.pi
                reach_m = 100 * share * np.array([np.cos(angle), np.sin(angle)])
                assert share == 1 or road_near(at_m + reach_m) == {True, False}
                assert True in road_near(at_m + reach_m / 2)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("model", ["planar", "full"])
def test_the_vector_is_bit_for_bit_gymnasiums_own_vector_of_single_environments(mode, model):
    tracks = [camber.load_track(), ring(30), ring(60)]
    rules = {
        "model": model,
        "randomize": RANGES,
        "action_repeat": 10,
        "max_episode_steps": 15,
        "start_speed_mps": 9,
    }
    ours = RaceVectorEnv(7, track=tracks, autoreset_mode=mode, **rules)
    theirs = SyncVectorEnv(
        [lambda i=i: RaceEnv(track=tracks[i % 3], **rules) for i in range(7)], autoreset_mode=mode
    )
    assert np.array_equal(ours.reset(seed=5)[0], theirs.reset(seed=5)[0])

    endings = np.zeros(2)
    for actions in random_actions(60, 7):
        (*results, infos), (*expected, expected_infos) = ours.step(actions), theirs.step(actions)
        assert all(map(np.array_equal, results, expected))
        assert infos.keys() == expected_infos.keys()
        assert np.array_equal(infos["driven_m"], expected_infos["driven_m"])
        if "final_obs" in infos:
            assert data_equivalence(infos["final_obs"], expected_infos["final_obs"], exact=True)
            over = infos["_final_info"]
            assert np.array_equal(
                infos["final_info"]["steps"][over], expected_infos["final_info"]["steps"][over]
            )
        endings += np.sum(results[2:], axis=1)
    assert endings.all()


def test_cars_on_one_spot_do_not_touch_on_any_number_of_threads():
    many, one = RaceVectorEnv(600, random_start=False, threads=0), RaceVectorEnv(random_start=False)
    many.reset(), one.reset()
    for actions in random_actions(30, 600):
        assert np.array_equal(many.step(actions)[0][-1:], one.step(actions[-1:])[0])


def test_without_autoreset_only_the_masked_start_again():
    envs = RaceVectorEnv(2, autoreset_mode="Disabled", max_episode_steps=1)
    envs.reset(seed=1)
    last, *_ = envs.step(np.ones((2, 2), np.float32))
    observations, infos = envs.reset(options={"reset_mask": np.array([True, False])})
    assert np.array_equal(observations[1], last[1])
    assert infos["steps"].tolist() == [0, 1]
    with pytest.raises(camber.Error, match="environment 1 is over"):
        envs.step(np.ones((2, 2), np.float32))


def test_a_lap_ends_the_episode_and_pays_its_length():
    env = RaceEnv(track=ring(50), action_repeat=4, max_episode_steps=2000)
    _, info = env.reset(seed=0)
    total, terminated, truncated = 0, False, False
    while not (terminated or truncated):
        action = 0.3 * (10 - info["forward_speed_mps"]), -0.1 * info["offset_m"] - info["heading_error_rad"]
        _, reward, terminated, truncated, info = env.step(action)
        total += reward
    assert (info["finished"], info["crashed"], truncated) == (True, False, False)
    assert total == pytest.approx(2 * np.pi * 50, abs=1)


def test_repeating_an_action_is_taking_it_again():
    once, repeated = RaceEnv(), RaceEnv(action_repeat=3)
    once.reset(seed=1), repeated.reset(seed=1)
    steps = [once.step((1, 0.1)) for _ in range(3)]
    observation, reward, *_ = repeated.step((1, 0.1))
    assert np.array_equal(observation, steps[-1][0])
    assert reward == pytest.approx(sum(step[1] for step in steps))


def test_settings_are_drawn_across_their_ranges_at_each_reset():
    envs = RaceVectorEnv(200, randomize=RANGES)
    draws = []
    for seed in (1, None, 1):
        envs.reset(seed=seed)
        draws.append(np.array([envs.car(i)["mass_kg"] for i in range(200)]))
    assert 900 <= draws[0].min() < 930 < 1470 < draws[0].max() <= 1500
    assert not np.any(draws[0] == draws[1])
    assert np.array_equal(draws[0], draws[2])


def test_unseeded_environments_differ():
    assert not np.array_equal(RaceEnv().reset()[0], RaceEnv().reset()[0])


def steering_plus_one(outcomes, actions):
    return actions[:, 1] + 1


def test_a_users_reward_replaces_the_default_but_a_reset_pays_nothing():
    envs = gymnasium.make_vec("Camber/Race-v0", 2, reward=steering_plus_one, max_episode_steps=2)
    envs = RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    steps = [envs.step(np.array([[0, 0.5], [0, 1]], np.float32)) for _ in range(3)]
    assert [step[1].tolist() for step in steps] == [[1.5, 2], [1.5, 2], [0, 0]]
    assert steps[1][4]["episode"]["r"].tolist() == [3, 4]


@pytest.mark.parametrize("count", [None, 5])
def test_a_pickled_environment_goes_on_with_the_same_bits(count):
    rules = {"randomize": RANGES, "action_repeat": 20, "reward": steering_plus_one}
    env = RaceVectorEnv(count, max_episode_steps=4, **rules) if count else RaceEnv(**rules)
    actions = random_actions(12, 5) if count else random_actions(4, 1)[:, 0]
    pickle.loads(pickle.dumps(env)).reset()
    env.reset(seed=1)
    env.step(actions[0])
    twin = pickle.loads(pickle.dumps(env))
    for action in actions[1:]:
        assert data_equivalence(env.step(action), twin.step(action), exact=True)
    assert np.array_equal(env.reset()[0], twin.reset()[0])


def test_a_frame_shows_a_red_car_on_gray_road_between_grass():
    envs = RaceVectorEnv(2, rays=0, random_start=False, render_mode="rgb_array")
    envs.reset()
    frames = envs.render()
    assert [(frame.shape, frame.dtype) for frame in frames] == [((400, 400, 3), np.uint8)] * 2
    car, road, grass = frames[0][(302, 100, 300), (200, 200, 20)].astype(int)
    assert (car.argmax(), np.ptp(road) < 20, grass.argmax()) == (0, True, 1)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"num_envs": 0}, ValueError, "num_envs"),
        ({"track": []}, ValueError, "tracks"),
        ({"rays": -1}, ValueError, "rays"),
        ({"dt_s": np.nan}, ValueError, "dt_s"),
        ({"model": "tank"}, TypeError, "model='tank'"),
        ({"ray": 3}, TypeError, "ray=3"),
        ({"randomize": {"mass": (1, 2)}}, ValueError, "did you mean mass_kg"),
        ({"randomize": {"mass_kg": (-1, 900)}}, ValueError, "mass_kg"),
        ({"render_mode": "human"}, ValueError, "rgb_array"),
    ],
)
def test_a_wrong_option_is_named(options, error, words):
    with pytest.raises(error, match=words):
        RaceVectorEnv(**options)


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        (np.zeros((3, 2)), TypeError, "float32"),
        (np.zeros((2, 2), np.float32), ValueError, "2 actions for 3"),
        (np.zeros(6, np.float32), ValueError, "shape"),
        (np.full((3, 2), np.nan, np.float32), ValueError, "throttle"),
    ],
)
def test_wrong_actions_raise_and_change_nothing(actions, error, words):
    envs = RaceVectorEnv(3)
    envs.reset()
    with pytest.raises(error, match=words):
        envs.step(actions)
    assert envs.step(np.zeros((3, 2), np.float32))[4]["steps"].tolist() == [1, 1, 1]


def test_a_step_before_the_first_reset_raises():
    with pytest.raises(camber.Error, match="call reset"):
        RaceEnv().step((0, 0))
