"""Checks the labels that isofront-cli finds in what Pillow and SciPy make. Usage: pictures.py CLI"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import nibabel
import numpy as np
from PIL import Image
from scipy import ndimage

CLI = sys.argv.pop(1)
MAP = np.zeros((9, 12), np.uint8)
MAP[1:4, 2:7], MAP[5:8, 6:11] = 1, 2
BLACK, WHITE, BLUE, RED = (0, 0, 0), (255, 255, 255), (0, 0, 200), (200, 0, 0)


def painted(*colours):
    return Image.fromarray(np.array(colours, np.uint8)[MAP])


def indexed(indices, palette):
    picture = painted(*indices)
    picture.putpalette([part for colour in palette for part in colour])
    return picture


def ball(radius, side):
    """The signed distance to a sphere."""
    return np.linalg.norm(np.indices([side] * 3) - (side / 2 - 0.3), axis=0) - radius


class Labels(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_on(self, source, name, **options):
        if isinstance(source, np.ndarray):
            nibabel.Nifti1Image(source.astype(np.float32), np.eye(4)).to_filename(self.folder / name)
        else:
            source.save(self.folder / name, **options)
        line = [CLI, "labels", self.folder / name, "-o", self.folder / "out.nii", "--json"]
        return subprocess.run(line, capture_output=True, text=True, check=False)

    def check(self, source, expected, name="a.png", warning="", **options):
        done = self.run_on(source, name, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn(warning, " ".join(json.loads(done.stdout)["warnings"]))
        found = np.array(nibabel.load(self.folder / "out.nii").dataobj).squeeze()
        np.testing.assert_array_equal(found, expected if name.endswith(".nii") else np.array(expected)[MAP].T)

    def test_transparent_is_background(self):
        for name in ("a.png", "a.tif"):
            self.check(painted((*WHITE, 0), (*BLUE, 255), (*RED, 60)), [0, 1, 2], name)
            self.check(painted((255, 0), (7, 255), (9, 255)), [0, 7, 9], name)
            self.check(painted((*WHITE, 0), (*WHITE, 255), (*WHITE, 0)), [0, 255, 0], name)
            self.check(painted((*RED, 0), (*RED, 0), (*RED, 0)), [0, 0, 0], name)
        self.check(painted(WHITE, BLUE, RED), [0, 1, 2], transparency=WHITE)
        self.check(painted(200, 7, 9), [0, 7, 9], transparency=200)

    def test_black_is_a_label_only_where_nothing_else_shows(self):
        self.check(painted((*BLACK, 0), (*BLACK, 255), (*BLACK, 0)), [0, 1, 0])
        self.check(painted((*BLACK, 255), (*BLACK, 255), (*BLACK, 255)), [0, 0, 0])
        self.check(painted((*BLACK, 255), (*RED, 255), (*BLUE, 0)), [0, 1, 0], warning="black and the transparent")

    def test_a_palette_in_any_order(self):
        for name in ("a.png", "a.tif", "a.bmp"):
            self.check(indexed([2, 0, 1], [BLUE, RED, BLACK]), [0, 1, 2], name)
        self.check(indexed([1, 0, 2], [BLUE, WHITE, RED]), [0, 1, 2], transparency=1)
        self.check(indexed([1, 0, 1], [BLACK, WHITE]), [0, 1, 0], transparency=1)

    def test_a_palette_over_values_keeps_them(self):
        for name in ("a.png", "a.tif"):
            self.check(indexed([0, 3, 1], [BLACK, BLUE, WHITE, RED]), [0, 3, 1], name)
            self.check(indexed([0, 2, 1], [WHITE, BLUE, RED, BLACK]), [0, 2, 1], name)
            self.check(indexed([0, 255, 0], [[255 - n] * 3 for n in range(256)]), [0, 255, 0], name)
        self.check(indexed([0, 3, 2], [BLACK, BLUE, WHITE, RED]), [0, 3, 0], transparency=2)

    def test_an_interpolated_mask_is_no_level_set(self):
        for radius, side in ((2, 20), (7, 24), (7, 17)):
            for order, zoom in ((2, 1.3), (3, 2), (5, 0.8)):
                mask = ndimage.zoom(1.0 * (ball(radius, side) < 0), zoom, order=order)
                self.check(mask, mask.astype(np.float32) >= 0.5, "a.nii", warning="interpolated")
        mixed = ndimage.zoom(1.0 * (ball(7, 24) < 0) + (ball(4, 24) < 0), 1.5)
        self.assertIn("nearest neighbour", self.run_on(mixed, "a.nii").stderr)

    def test_a_level_set_is_one_at_any_scale(self):
        for radius, side in ((1.2, 30), (4, 30), (9, 20)):
            distance = ball(radius, side)
            for phi in (distance, np.clip(distance, -4, 4) / 4, np.tanh(distance / 3), distance / 50):
                self.check(phi, phi < 0, "a.nii", warning="φ")


if __name__ == "__main__":
    unittest.main()
