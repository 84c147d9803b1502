"""What the checks of faults share. With ISOFRONT_THOROUGH set, they try every case instead of a seeded few."""

import json
import os
import random
import subprocess
import sys
import tempfile
import unittest

import nibabel
import numpy as np

CLI, INJECTOR = map(os.path.abspath, sys.argv[1:3])
THOROUGH = bool(os.environ.get("ISOFRONT_THOROUGH"))


def some(cases, count, seed):
    cases = list(cases)
    return cases if THOROUGH or len(cases) <= count else random.Random(seed).sample(cases, count)


def ball(shape, radius=5):
    return sum((axis - length // 2) ** 2 for axis, length in zip(np.indices(shape), shape, strict=True)) < radius**2


def save(name, values, spacing=(1, 1, 1)):
    nibabel.save(nibabel.Nifti1Image(values, np.diag([*spacing, 1])), name)


def load(name):
    return np.array(nibabel.load(name).dataobj)


def save_recipe(name, **keys):
    with open(name, "w") as file:
        json.dump({"format": "isofront-recipe", "version": 1, **keys}, file)


def cli(command, fault=None):
    spoiling = {"LD_PRELOAD": INJECTOR, "ISOFRONT_FAULT": fault} if fault else {}
    arguments = [CLI, *command.split(), "--json"]
    return subprocess.run(arguments, env=os.environ | spoiling, capture_output=True, text=True, timeout=300)


class InScratchFolder(unittest.TestCase):
    def setUp(self):
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(os.chdir, "/")


def main():
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
