import re
import subprocess
import sys

import pytest


def run(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True, timeout=300)


def test_the_tour_runs(project):
    assert run("-W", "error", project / "examples/python/tour.py")


def test_a_policy_learns_to_lap(project):
    assert (
        "laps in" in run(project / "examples/python/learn_to_lap.py", "--generations", "15").splitlines()[-1]
    )


def test_ray_learns_what_one_process_does(project):
    def results(script, *options):
        return re.findall(
            "generation.*", run(project / "examples/python" / script, "--generations", "2", *options)
        )

    expected = results("learn_to_lap.py")
    assert expected
    assert results("ray_rollouts.py", "--workers", "2") == expected


def test_the_manual_quotes_the_examples(project):
    def flat(text):
        return "\n".join(line.strip() for line in text.splitlines())

    examples = [flat(file.read_text()) for file in (project / "examples/python").glob("*.py")]
    pages = [project / "README.md", *(project / "docs").glob("*.md")]
    blocks = [
        block for page in pages for block in re.findall("```python\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    assert blocks
    for block in blocks:
        assert any(flat(block) in example for example in examples), block


def test_the_program_comes_with_the_package_and_keeps_its_exit_status(native_program):
    assert run("-m", "camber", "cars") == subprocess.check_output([native_program, "cars"], text=True)
    failed = subprocess.run(
        [sys.executable, "-m", "camber", "run", "nowhere.toml"], capture_output=True, text=True
    )
    assert failed.returncode == 1
    assert "nowhere.toml" in failed.stderr


@pytest.mark.parametrize("first", ["import numpy", "ctypes.CDLL('libstdc++.so.6', ctypes.RTLD_GLOBAL)"])
def test_another_cpp_library_in_the_process_does_no_harm(first):
    run("-c", f"import ctypes; {first}; import camber; camber.World(threads=2); camber.load_car('roadster')")
