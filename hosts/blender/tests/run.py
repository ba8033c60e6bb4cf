"""Runs the tests. test.sh calls this."""

import os
import unittest
from pathlib import Path

tests = unittest.defaultTestLoader.discover(str(Path(__file__).parent))
result = unittest.TextTestRunner(buffer=True).run(tests)
# Blender 4.2's module crashes as Python shuts down after any glTF export, so that is skipped.
os._exit(0 if result.wasSuccessful() and result.testsRun else 1)
