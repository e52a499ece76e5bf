# shellcheck shell=bash
# Source this from the project's root. It puts environment-python.yml's tools on the path, and first creates
# that environment beside the native one if it is missing or out of date.

native_environment=$(./dev exec printenv CONDA_PREFIX)
python_environment=$(dirname "$native_environment")/python
if ! cmp -s environment-python.yml "$python_environment/environment.yml"; then
    micromamba create --quiet --yes --prefix "$python_environment" --file environment-python.yml
    cp environment-python.yml "$python_environment/environment.yml"
fi
export PATH=$python_environment/bin:$PATH

# Runs a command with the project's compiler and C++ libraries, and this environment's Python.
with_compiler() { ./dev exec "$(command -v "$1" || echo "$1")" "${@:2}"; }
