import copy
import pickle
import subprocess
import threading
import tomllib

import numpy as np
import pytest

import camber


def fleet(count, model="full", **options):
    world = camber.World(**options)
    spawns = [camber.Spawn(model, (0, 10 * i), speed_mps=10, tag=i) for i in range(count)]
    return world, world.spawn(camber.load_car("roadster"), spawns)


def test_every_model_and_a_crash_end_on_the_hash_of_the_program(project, native_program):
    file = project / "tests/data/every-model.toml"
    scene = tomllib.loads(file.read_text())
    world = camber.World()
    for wall in scene["wall"]:
        world.add_wall(camber.Wall(**wall))
    for vehicle in scene["vehicle"]:
        car, rows = camber.load_car(vehicle.pop("car")), vehicle.pop("controls", [])
        spawned = world.spawn(car, camber.Spawn(**vehicle))
        for row in rows:
            assert row.pop("t_s") == 0
            world.set_controls(spawned, camber.Controls(**row))
    struck = set()
    for _ in range(scene["duration_s"] * scene["rate_hz"]):
        world.step(1 / scene["rate_hz"])
        struck.update(world.contact_events()["other"])

    assert struck >= {camber.Obstacle.WALL, camber.Obstacle.VEHICLE}
    assert {vehicle["model"] for vehicle in scene["vehicle"]} == set(camber.all_models())
    assert world.hash() == int(subprocess.check_output([native_program, "run", "--hash", file]), 16)


def test_the_types_name_every_model():
    assert list(camber.Model.__value__.__args__) == camber.all_models()
    assert ", ".join(map(repr, camber.all_models())) in camber.all_models.__doc__


def assert_same(row, record):
    for name in row.dtype.names:
        value = getattr(record, name)
        if row[name].dtype.names:
            assert_same(row[name], value)
        else:
            assert np.array_equal(
                row[name], camber.all_models().index(value) if name == "model" else value
            ), name


def test_bulk_calls_give_what_single_calls_do():
    (world, ids), (twin, _) = fleet(5), fleet(5)
    controls = camber.Controls(throttle=0.5).array(5)
    controls["steer"] = np.linspace(-0.5, 0.5, 5)
    world.set_controls(ids, controls)
    for vehicle, steer in zip(ids, controls["steer"], strict=True):
        twin.set_controls(vehicle, camber.Controls(throttle=0.5, steer=steer))
    world.step(0.5)
    twin.step(0.5)

    assert world.hash() == twin.hash()
    for read in (world.pose, world.motion, world.telemetry):
        assert_same(read(ids)[3], read(ids[3]))
    assert_same(world.wheels(ids)[4 * 3 + 1], world.wheels(ids[3])[1])


def test_out_is_written_in_place():
    world, ids = fleet(3)
    poses = camber.Pose().array(5)
    middle = poses[1:4]
    assert world.pose(ids, out=middle) is middle
    assert poses["position_m"][:, 1].tolist() == [0, 0, 10, 20, 0]


def read_only(array):
    array.flags.writeable = False
    return array


def misaligned(dtype, count):
    return np.zeros(count * dtype.itemsize + 1, np.uint8)[1:].view(dtype)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda w, ids: w.pose(ids.astype(np.int64)), TypeError, "must be uint64"),
        (lambda w, ids: w.pose(ids.astype(">u8")), TypeError, "must be uint64"),
        (lambda w, ids: w.pose(ids.reshape(2, 2)), ValueError, "shape"),
        (lambda w, ids: w.pose(ids[::2]), ValueError, "ascontiguousarray"),
        (lambda w, ids: w.pose(ids[::-1]), ValueError, "ascontiguousarray"),
        (lambda w, ids: w.pose(list(ids)), TypeError, "incompatible"),
        (lambda w, ids: w.pose(ids + np.uint64(1)), camber.StaleIdError, "entry 3"),
        (lambda w, ids: w.pose(0), camber.StaleIdError, "not in this world"),
        (lambda w, ids: w.pose(-1), TypeError, "incompatible"),
        (lambda w, ids: w.pose(2**64), TypeError, "incompatible"),
        (lambda w, ids: w.pose(float(ids[0])), TypeError, "incompatible"),
        (lambda w, ids: w.pose(None), TypeError, "incompatible"),
        (lambda w, ids: w.pose(ids, out=camber.Motion().array(4)), TypeError, r"camber\.Pose\.dtype"),
        (lambda w, ids: w.pose(ids, out=camber.Pose().array(3)), camber.Error, "one value for each"),
        (lambda w, ids: w.pose(ids, out=read_only(camber.Pose().array(4))), ValueError, "read-only"),
        (lambda w, ids: w.pose(ids, out=misaligned(camber.Pose.dtype, 4)), ValueError, "aligned"),
        (lambda w, ids: w.wheels(ids, out=camber.Wheel().array(15)), camber.Error, "wheels"),
        (lambda w, ids: w.set_controls(ids, np.zeros((4, 7), np.float32)), TypeError, "Controls"),
        (lambda w, ids: w.set_controls(ids, camber.Controls(np.nan).array(4)), camber.Error, "throttle"),
        (lambda w, ids: w.set_velocity(ids, np.zeros((4, 3))), TypeError, "must be float32"),
        (lambda w, ids: w.set_velocity(ids, np.zeros((4, 2), np.float32)), ValueError, r"\(n, 3\)"),
        (lambda w, ids: w.set_velocity(ids, np.zeros((3, 4), np.float32).T), ValueError, "memory"),
        (lambda w, ids: w.set_velocity(ids[0], (1, 2)), TypeError, "incompatible"),
        (lambda w, ids: w.set_model(ids[0], "tank"), TypeError, "'planar'"),
        (lambda w, ids: w.set_state(ids[0], camber.VehicleState()), camber.Error, "state"),
        (lambda w, ids: w.remove_wall(camber.ZoneId(0, 1)), TypeError, "incompatible"),
        (lambda w, ids: w.remove_wall(camber.WallId(0, 1)), camber.StaleIdError, "wall"),
        (lambda w, ids: w.restore(camber.Snapshot()), camber.Error, "empty"),
        (lambda w, ids: w.restore(w.to_bytes()[:-9]), camber.Error, "snapshot"),
        (lambda w, ids: w.step(-1), camber.Error, "dt_s"),
    ],
)
def test_a_wrong_argument_raises_and_changes_nothing(call, error, words):
    world, ids = fleet(4)
    before = world.hash()
    with pytest.raises(error, match=words):
        call(world, ids)
    assert world.hash() == before


def test_out_may_not_be_the_input():
    world, ids = fleet(4)
    poses = camber.Pose().array(4)
    inside = poses.view(np.uint64)[:4]
    inside[:] = ids
    with pytest.raises(ValueError, match="shares memory"):
        world.pose(inside, out=poses)


def test_no_vehicles_make_empty_arrays():
    world = camber.World()
    assert len(world.telemetry(world.vehicles())) == len(world.wheels(world.vehicles())) == 0


def test_a_removed_vehicle_is_stale():
    world, ids = fleet(2)
    world.remove(ids[0])
    assert (ids[0] in world, ids[1] in world, world.vehicle_count) == (False, True, 1)
    with pytest.raises(camber.StaleIdError):
        world.telemetry(ids[0])


def test_python_runs_during_a_step_and_is_turned_away_from_that_world():
    world, ids = fleet(2000)
    stepper = threading.Thread(target=world.step, args=(3,))
    refusals = 0
    stepper.start()
    while stepper.is_alive() and not refusals:
        try:
            world.pose(ids[0])
        except RuntimeError as error:
            refusals += "another thread" in str(error)
    stepper.join()
    assert refusals == 1
    assert world.time_s == 3


def test_threads_and_instruction_sets_change_no_bit():
    worlds = [fleet(600, threads=0)[0], *(fleet(600, simd=simd)[0] for simd in camber.available_simd())]
    for world in worlds:
        world.step(0.1)
    assert len({world.hash() for world in worlds}) == 1


def grounds():
    rng = np.random.default_rng(1)
    corners = np.array([[-99.0, -99, 0], [99, -99, 2], [0, 99, 1]])
    return [
        camber.Ground.plane(slope_rad=0.1),
        camber.Ground.track(camber.load_track()),
        camber.Ground.heightfield(rng.random((20, 30), np.float32), (5, 5), (-40, -40, 0)),
        camber.Ground.mesh(corners, np.array([[0, 1, 2]], np.uint32), [camber.Surface(friction=0.5)]),
    ]


@pytest.mark.parametrize("ground", grounds())
def test_a_pickled_world_goes_on_with_the_same_bits(ground):
    world, ids = fleet(3, ground=ground, gravity_mps2=(0, 0, -5))
    world.add_wall(camber.Wall((15, -50), (15, 50)))
    world.step(0.5)
    twins = [pickle.loads(pickle.dumps(world)), copy.deepcopy(world)]
    for each in (world, *twins):
        each.step(1.5)
    assert [twin.hash(ids) for twin in twins] == [world.hash(ids)] * 2


def test_a_heightfield_is_indexed_by_y_then_x_and_keeps_its_own_copy():
    heights = np.array([[0, 1, 2], [10, 11, 12]], np.float32)
    ground = camber.Ground.heightfield(heights)
    heights[:] = 0
    for each in (ground, pickle.loads(pickle.dumps(ground))):
        assert each.sample((1.5, 0.5)).height_m == pytest.approx(6.5)


def test_a_snapshot_rolls_the_world_back():
    world, _ = fleet(3)
    snapshot, data, before = camber.Snapshot(), world.to_bytes(), world.hash()
    world.save(snapshot)
    for saved in (snapshot, data):
        world.step(1)
        world.restore(saved)
        assert world.hash() == before


def test_rays_find_walls_vehicles_and_ground():
    world, ids = fleet(1)
    world.add_wall(camber.Wall((30, -5), (30, 5), tag=7))
    rays = camber.Ray(from_m=(10, 0, 0.5)).array(4)
    rays["direction"] = [(1, 0, 0), (-1, 0, 0), (0, 0, -1), (0, 0, 1)]
    hits = world.cast_ray(rays)
    kinds = camber.HitKind
    assert hits["kind"].tolist() == [kinds.WALL, kinds.VEHICLE, kinds.GROUND, kinds.NOTHING]
    assert hits["distance_m"][[0, 2]] == pytest.approx([20, 0.5])
    assert (hits["tag"][0], hits["vehicle"][1]) == (7, ids[0])
    assert world.cast_ray(camber.Ray((10, 0, 0.5), (1, 0, 0))).kind is kinds.WALL


def test_scenery_is_felt_and_reported():
    world, ids = fleet(1)
    square = [(5, -5), (50, -5), (50, 5), (5, 5)]
    world.add_zone(camber.Zone(square, camber.Surface(tag=3)))
    world.add_sensor(camber.Sensor(np.array(square), tag=4))
    lift = world.add_platform(camber.Platform(camber.Pose((0, 99, 0)), velocity_mps=(0, 0, 2)))
    world.step(1)
    assert world.sensor_events()[["vehicle", "sensor_tag", "entered"]].tolist() == [(ids[0], 4, True)]
    assert world.wheels(ids[0])[0].surface_tag == 3
    assert world.platform(lift).pose.position_m == pytest.approx((0, 99, 2))


def test_an_impulse_changes_momentum_by_its_size():
    world, ids = fleet(1, "brick")
    world.apply_impulse(ids, camber.Impulse((0, 2240, 0), frame=camber.Frame.BODY).array(1))
    assert world.motion(ids[0]).velocity_mps[1] == pytest.approx(2240 / world.car(ids[0])["mass_kg"])


def test_records_are_frozen_values():
    spawn = camber.Spawn("Planar", z_m=2)
    assert pickle.loads(pickle.dumps(spawn)) == spawn != spawn.replace(z_m=None)
    assert hash(spawn) == hash(spawn.replace())
    assert repr(camber.Load(80)) == "Load(mass_kg=80.0, position_m=(0.0, 0.0, 0.0))"
    with pytest.raises(AttributeError):
        spawn.tag = 1


def test_a_driver_laps_near_its_plan_and_survives_pickling():
    track, car = camber.load_track(), camber.load_car("roadster")
    world, driver = camber.World(camber.Ground.track(track)), camber.Driver()
    vehicle = world.spawn(car, camber.Spawn("planar", (-5, 0)))
    plan = camber.Plan(camber.driving_line(track), camber.Skill(car, "planar"))
    while driver.progress.laps < 1 and world.time_s < 300:
        now = world.telemetry(vehicle)
        assert track.on_road(now.position_m[:2])
        world.set_controls(vehicle, driver.drive(plan, now, 1 / 60))
        world.step(1 / 60)
    assert pickle.loads(pickle.dumps(driver)).progress.last_lap_s == pytest.approx(plan.lap_time_s, rel=0.15)
