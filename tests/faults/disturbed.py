"""Commands that are killed, interrupted, or left without disk or device memory at one call after another."""

import os
import random
import re
import shutil
import signal
from pathlib import Path

import numpy as np
from commands import InScratchFolder, ball, cli, main, save, save_recipe, some
from osgeo import gdal, gdal_array

gdal.UseExceptions()

SAVES = [
    *(f"convert ../ball.nii out{suffix}" for suffix in ".nii.gz .nii .nrrd .nhdr .mha .mhd .tif".split()),
    *(f"labels ../mask.nii -o out{suffix}" for suffix in [".seg.nrrd", ".nii.gz"]),
    *(f"labels ../lake.tif -o out{suffix}" for suffix in [".png", ".tif", ".geojson", ".gpkg"]),
    *(f"mesh ../mask.nii -o out{suffix}" for suffix in [".stl", ".vtp"]),
    "labels ../mask.nii --save-table out.label",
    "measure ../mask.nii -o out.csv",
    "centerline ../tube.nii -o out.vtp",
]
COHORT = "run ../recipe.json ../ball.nii ../other.nii -o ."
WORK = [
    *(
        f"segment ../ball.nii --seed 12,12,12 --model {model} -o out.nii"
        for model in ["auto", "threshold --lower 50", "edge", "region", "local", "speckle", "map --level 50"]
    ),
    *(f"filter ../ball.nii {name} -o out.nii" for name in "gaussian median diffusion dct canny vesselness".split()),
    "filter ../before.tif refined-lee -o out.tif",
    "water ../after.tif --threshold -15 -o out.tif",
    "change ../before.tif ../after.tif --refine -o out.tif",
    "change ../before.tif ../after.tif --method plog-flicm -o out.tif",
    "detect ../ball.nii --spheres -o out.nii",
    "detect ../ball.nii --slice 12 --box 4,4,12:20,20,12 -o out.nii",
    "centerline ../tube.nii -o out.csv",
    "radiograph ../ball.nii --hounsfield --pixels 32 -o out.nii",
    "measure ../mask.nii --image ../ball.nii --against ../tube.nii -o out.csv",
]


def save_scene(name, values):
    corners = [500000, 4600640, 500640, 4600000]
    gdal.Translate(name, gdal_array.OpenArray(values), outputSRS="EPSG:32631", outputBounds=corners)


def outputs():
    """What a user sees in the folder. A header counts with its data file, whatever that is called."""
    found = {}
    for path in Path().glob("[!.]*"):
        found[path.name] = path.read_bytes()
        if data := re.search(rb"out(-\d+)?\.raw", found[path.name]):
            found[path.name] = found[path.name].replace(data[0], Path(data[0].decode()).read_bytes())
        if path.suffix == ".gpkg":  # It holds the time of day.
            found[path.name] = re.sub(rb"\d\d:\d\d:\d\d\.\d+Z", b"", found[path.name])
    return {name: contents for name, contents in found.items() if not name.endswith(".raw")}


def strays():
    return [*Path().rglob(".isofront-*")]


class Disturbed(InScratchFolder):
    def setUp(self):
        super().setUp()
        noise = np.random.default_rng(1)
        inside = ball((24, 24, 24), 6)
        save("ball.nii", (100 * inside + noise.uniform(5, 15, inside.shape)).astype("f4"))
        shutil.copy("ball.nii", "other.nii")
        save("mask.nii", inside.astype("u1"))
        save("tube.nii", np.repeat(ball((24, 24, 1), 3), 24, 2).astype("u1"))
        lake = ball((64, 64), 15)
        save_scene("lake.tif", lake.astype("u1"))
        save_scene("before.tif", noise.gamma(5, 0.04, lake.shape))
        save_scene("after.tif", noise.gamma(5, 0.04, lake.shape) * np.where(lake, 0.02, 1))
        os.mkdir("old")
        os.mkdir("work")
        os.chdir("work")

    def restore(self):
        os.chdir("..")
        shutil.rmtree("work")
        os.chdir(shutil.copytree("old", "work"))

    def disturb(self, command, fault, count, most=1000):
        """Yields the outcome with each of some calls spoilt, and whether all outputs are the new ones."""
        for path in strays():
            path.unlink()
        old = outputs()
        shutil.rmtree("../old")
        shutil.copytree(".", "../old")
        clean = cli(command, f"{fault} 0")
        self.assertEqual(clean.returncode, 0, clean.stderr)
        new = outputs()
        calls = range(1, int(re.search(r"\[(\d+) calls]", clean.stderr)[1]) + 1)
        self.assertTrue(calls)
        for call in some(random.Random(command).sample(calls, min(most, len(calls))), count, fault):
            self.restore()
            done = cli(command, f"{fault} {call}")
            self.note = f"{command}, with {fault} {call}: status {done.returncode}, {done.stderr}"
            left = outputs()
            self.assertEqual(left.keys(), old.keys(), self.note)
            for name in old.keys() - {"summary.csv"}:
                self.assertTrue(left[name] in (old[name], new[name]), f"{name} is broken by {self.note}")
            self.assertTrue(done.returncode != 0 or left == new, self.note)
            self.assertTrue(fault == "kill" or not strays(), self.note)
            yield done, left == new

    def check(self, commands, fault, status, words, count, most=1000):
        for command in commands:
            with self.subTest(command):
                for path in Path().iterdir():
                    path.unlink()
                Path(command.split()[-1]).write_text("old")
                for done, finished in self.disturb(command, fault, count, most):
                    if done.returncode != 0 or not finished:
                        self.assertEqual(done.returncode, status, self.note)
                        self.assertRegex(done.stderr, words, self.note)
                        self.assertNotIn(".isofront-", done.stderr)
                        self.assertFalse(finished and fault != "kill", self.note)

    def test_a_kill_at_any_step_of_a_save(self):
        self.check(some(SAVES, 4, 1), "kill", -signal.SIGKILL, "^", 3, 25)

    def test_a_full_disk_at_any_step_of_a_save(self):
        self.check(some(SAVES, 4, 2), "full", 1, r"Cannot write 'out\.[\w.]+': the disk is full", 2, 15)

    def test_ctrl_c_at_any_moment(self):
        self.check(some(WORK, 3, 3) + some(SAVES, 1, 3), "interrupt", 130, "Cancelled", 3, 6)

    def test_no_device_memory_at_any_allocation(self):
        self.check(some(WORK, 3, 3), "memory", 1, "ran out of memory", 3)

    def test_no_device_memory_at_any_launch(self):
        self.check(some(WORK, 1, 3), "launch", 1, "ran out of memory", 2, 4)

    def test_a_cohort_keeps_its_masks_and_a_rerun_finishes_it(self):
        faults = {"kill": -signal.SIGKILL, "full": 1, "interrupt": 130, "memory": 1}
        for fault, status in faults.items():
            with self.subTest(fault):
                save_recipe("../recipe.json", parameters={"lower": 110}, seeds=[{"voxel": [12, 12, 12]}])
                self.assertEqual(cli(COHORT + " --overwrite").returncode, 0)
                save_recipe("../recipe.json", parameters={"lower": 50}, seeds=[{"voxel": [12, 12, 12]}])
                results = {}
                for done, _ in self.disturb(COHORT, fault, 12 if fault == "kill" else 2, 40):
                    self.assertIn(done.returncode, (0, status), self.note)
                    self.assertNotIn(".isofront-", done.stderr)
                    rerun = cli(COHORT)
                    self.assertEqual(rerun.returncode, 0, self.note + rerun.stderr)
                    results[self.note] = outputs()
                    self.assertEqual(results[self.note]["summary.csv"].count(b"\n"), 3, self.note)
                self.assertEqual(cli(COHORT + " --overwrite").returncode, 0)
                for note, result in results.items():
                    self.assertTrue(result == outputs(), note)

    def test_a_later_save_clears_what_a_kill_has_left(self):
        Path(".isofront-notes.txt").touch()
        for _ in range(2):
            self.assertEqual(cli(SAVES[0], "kill 2").returncode, -signal.SIGKILL)
        self.assertEqual(len(strays()), 3)
        young = max(strays(), key=lambda path: len(path.name))
        for path in set(strays()) - {young}:
            os.utime(path, (0, young.stat().st_mtime - 4000))
        self.assertEqual(cli(SAVES[1]).returncode, 0)
        self.assertEqual(set(strays()), {young, Path(".isofront-notes.txt")})


main()
