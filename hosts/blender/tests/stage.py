"""A Blender with the extension packaged and installed as a user's would be."""

import json
import os
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path
from typing import Any

import bpy as bpy

# A temporary folder from test.sh, so that the tests leave the user's own settings alone.
FOLDER = Path(os.environ["ANYUP_TEST_FOLDER"])
ANYUP = os.environ["ANYUP"]
MODULE = "bl_ext.user_default.anyup"


def _install() -> None:
    tool = next(Path(bpy.utils.resource_path("LOCAL")).glob("scripts/*/bl_pkg/cli/blender_ext.py"))
    source, package = Path(__file__).parents[1] / "anyup", FOLDER / "anyup.zip"
    build = ["build", "--source-dir", str(source), "--output-filepath", str(package)]
    subprocess.run([sys.executable, tool, *build], check=True, capture_output=True)
    with zipfile.ZipFile(package) as archive:
        archive.extractall(FOLDER / "extensions/user_default/anyup")


_install()


class Stage(unittest.TestCase):
    """Each test starts from an empty file."""

    def setUp(self) -> None:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        bpy.ops.preferences.addon_enable(module=MODULE)
        bpy.context.preferences.addons[MODULE].preferences.command = ANYUP

    def tearDown(self) -> None:
        bpy.ops.preferences.addon_disable(module=MODULE)


def cube(name: str, location: tuple[float, float, float] = (0, 0, 0)) -> bpy.types.Object:
    """Two metres wide, of 12 triangles."""
    bpy.ops.mesh.primitive_cube_add(location=location)
    bpy.context.object.name = name
    return bpy.context.object


def empty(name: str, location: tuple[float, float, float] = (0, 0, 0)) -> bpy.types.Object:
    bpy.ops.object.empty_add(location=location)
    bpy.context.object.name = name
    return bpy.context.object


def exported(verb: str, *options: str) -> str:
    """What the command prints for the scene, once the button has exported it."""
    level = FOLDER / "level.glb"
    bpy.ops.anyup.export(filepath=str(level))
    run = subprocess.run([ANYUP, verb, level, *options], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def info() -> Any:
    return json.loads(exported("info", "--json"))
