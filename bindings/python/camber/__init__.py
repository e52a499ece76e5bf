"""Vehicle physics for games and reinforcement learning.

The names are those of the C++ library. Units are SI and radians; x is forward, y left and z up.
`camber.envs` has the Gymnasium environments.
"""

from importlib.metadata import version as _version
from typing import Literal as _Literal

from camber._core import *  # noqa: F403

__version__ = _version("camber")

type Model = _Literal[
    "kinematic", "bicycle", "arcade", "brick", "ship", "classic", "planar", "raycast", "full"
]
