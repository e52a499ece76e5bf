import json
import pickle
import subprocess
import tomllib

import pytest

import camber


@pytest.mark.parametrize("name", camber.bundled_cars())
def test_a_car_survives_pickling_toml_and_a_dict(name, project):
    car = camber.load_car(name)
    assert camber.Car(tomllib.loads((project / f"assets/cars/{name}.toml").read_text())) == car
    for each in (car, car.complete()):
        assert pickle.loads(pickle.dumps(each)) == each
        assert camber.parse_car(each.to_toml()) == each


def test_every_setting_can_be_read_and_written():
    whole = camber.load_car("truck").complete()
    keys = [field.key for field in camber.car_fields()]
    keys += [f"axle[1].{field.key}" for field in camber.axle_fields()]
    car = camber.Car()
    for key in keys:
        car[key] = whole[key]
        assert car[key] == whole[key]


def test_none_leaves_a_setting_to_be_derived():
    car = camber.load_car("roadster")
    car["wheelbase_m"] = None
    assert car["wheelbase_m"] is None
    assert 2 < car.complete()["wheelbase_m"] < 3


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"mas_kg": 1}, camber.Error, "did you mean mass_kg"),
        ({3: 1}, camber.Error, "3 is not a setting"),
        ({"mass_kg": -1}, camber.Error, "mass_kg"),
        ({"mass_kg": "heavy"}, camber.Error, "mass_kg"),
        ({"tires": {"friction": object()}}, TypeError, "tires.friction"),
        ({"axle[99].track_m": 1}, camber.Error, "limit"),
    ],
)
def test_a_wrong_setting_is_named(settings, error, words):
    with pytest.raises(error, match=words):
        camber.Car(settings)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(camber.Error, match=r"nowhere\.toml"):
        camber.load_car(tmp_path / "nowhere.toml")


def test_measure_gives_the_figures_of_the_program(native_program):
    expected = json.loads(subprocess.check_output([native_program, "measure", "tipper", "--json"]))
    measured = camber.measure(camber.load_car("tipper"))
    for key in ("top_speed_kmh", "braking_100_to_0_m", "skidpad_g"):
        assert measured.figures[key] == pytest.approx(expected[key], rel=0.02)
    assert all(problem and cure for problem, cure in measured.findings)


def test_settings_that_hold_themselves_are_refused():
    settings = {}
    settings["tires"] = settings
    with pytest.raises(ValueError, match="nested deeper"):
        camber.Car(settings)
