"""Images of one voxel, row or slice, constant ones and those with NaN or infinities, through every command."""

import json
import os

import numpy as np
from commands import InScratchFolder, ball, cli, load, main, save, save_recipe, some

VOLUME, PLANE = (15, 15, 15), (47, 47, 1)
MODELS = ["auto", "threshold --lower 50", "edge", "region", "local", "speckle", "map --level 50"]
SMOOTHING = "gaussian median diffusion dct lee refined-lee frost gamma-map".split()
DERIVATIVES = "gradient sobel roberts kirsch laplacian vesselness".split()


def phantom(shape):
    return (np.where(ball(shape), 100, 10) + np.random.default_rng(1).random(shape)).astype("f4")


def sprinkled(shape, value):
    values = phantom(shape)
    values.flat[5::37], values.flat[12::53] = value, -value
    return values


IMAGES = {
    "voxel": phantom((1, 1, 1)),
    "row": phantom((41, 1, 1)),
    "pillar": phantom((1, 1, 41)),
    "slice": phantom(PLANE),
    "side": phantom((1, 23, 23)),
    **{
        f"{name}-{shape[2]}": values
        for shape in (VOLUME, PLANE)
        for name, values in {
            "constant": np.full(shape, 70, "f4"),
            "zero": np.zeros(shape, "f4"),
            "nan": np.full(shape, np.nan, "f4"),
            "infinite": np.full(shape, np.inf, "f4"),
            "with-nan": sprinkled(shape, np.nan),
            "with-infinities": sprinkled(shape, np.inf),
        }.items()
    },
}


class Degenerate(InScratchFolder):
    def each(self, choices, count):
        """Yields an image, which is saved with the mask of its bright part, and one of the choices."""
        for name, choice in some(((name, choice) for name in IMAGES for choice in choices), count, 1):
            self.case = f"{name}, {choice}"
            save("image.nii", IMAGES[name])
            save("mask.nii", (IMAGES[name] > 50).astype("u1"))
            yield IMAGES[name], choice

    def attempt(self, command, refusals="^$"):
        """The report, or None after one of the expected refusals."""
        if os.path.exists("out.nii"):
            os.remove("out.nii")
        done = cli(command)
        if done.returncode == 0:
            return json.loads(done.stdout)
        self.assertIn(done.returncode, (1, 2), done.stderr)
        self.assertRegex(done.stderr, refusals)
        self.assertFalse(os.path.exists("out.nii"))
        return None

    def test_info_and_convert(self):
        for image, suffix in self.each([".nrrd", ".mha", ".tif"], 3):
            with self.subTest(self.case):
                self.attempt(f"convert image.nii copy{suffix}")
                self.attempt(f"convert copy{suffix} out.nii")
                np.testing.assert_array_equal(load("out.nii").reshape(image.shape), image)

    def test_info_leaves_out_what_is_no_data(self):
        image = IMAGES["with-infinities-1"].copy()
        image[0, 0] = np.nan
        save("image.nii", image)
        report = self.attempt("info image.nii")
        self.assertAlmostEqual(report["mean"], image[np.isfinite(image)].mean(dtype="f8"))
        self.assertEqual(report["max"], image[np.isfinite(image)].max())
        self.assertEqual((report["nan_voxels"], report["infinite_voxels"]), (1, np.isinf(image).sum()))

    def test_every_model(self):
        for image, model in self.each(MODELS, 8):
            with self.subTest(self.case):
                seed = ",".join(str(length // 2) for length in image.shape) + ":3"
                report = self.attempt(f"segment image.nii --seed {seed} --model {model} -o out.nii", "holds no data")
                data = np.isfinite(image)
                if report is None:
                    self.assertFalse(data.any())
                    continue
                mask = load("out.nii").reshape(image.shape) > 0
                self.assertEqual(report["voxels"], mask.sum())
                self.assertFalse((mask & ~data).any())
                self.assertTrue(mask.any() or report["warnings"])
                if (image[data] > 50).any() and (image[data] < 50).any():
                    bright = data & (image > 50)
                    self.assertGreater(2 * (mask & bright).sum() / (mask.sum() + bright.sum()), 0.55)

    def test_every_filter(self):
        for image, name in self.each([*SMOOTHING, *DERIVATIVES, "canny"], 8):
            with self.subTest(self.case):
                self.attempt(f"filter image.nii {name} -o out.nii")
                result, data = load("out.nii").reshape(image.shape), np.isfinite(image)
                np.testing.assert_array_equal(np.isfinite(result), data | (name == "canny"))
                if name in SMOOTHING:
                    self.assertTrue(all(abs(result[data] - 55) <= 47) or not image.any())
                if len(np.unique(image[data])) == 1:
                    np.testing.assert_allclose(result[data], image[data] * (name in SMOOTHING), atol=1e-3)

    def test_every_other_command(self):
        refusals = {
            "change image.nii image.nii -o out.nii": "has one slice|No pixel has data",
            "water image.nii -o out.nii": "has one slice|is not calibrated|holds no data",
            "labels image.nii -o out.nii": "Cannot read labels",
            "detect image.nii --template image.nii": "is a volume|has no edges",
            "detect image.nii --circles": "is a volume",
            "detect image.nii --spheres": "2D|one slice",
            "centerline mask.nii -o out.csv": "no centreline",
            "radiograph image.nii --pixels 32 -o out.nii": "is not a CT",
            "mesh mask.nii -o out.stl": "Nothing is inside",
            "measure mask.nii --image image.nii --against mask.nii": "^$",
            "run recipe.json image.nii -o masks --overwrite": "^$",
        }
        save_recipe("recipe.json", seeds=[{"voxel": [0, 0, 0]}])
        for image, command in self.each(refusals, 12):
            with self.subTest(self.case):
                if (report := self.attempt(command, refusals[command])) is None:
                    continue
                self.assertNotRegex(json.dumps(report), r'(?<!"tortuosity": )null')  # A loop has none.
                if command.startswith("change"):
                    self.assertEqual(report["voxels"], 0)
                if command.startswith("detect") and len(np.unique(image)) == 1:
                    self.assertRegex(" ".join(report["warnings"]), "no edges")
                if command.startswith("mesh"):
                    self.assertAlmostEqual(report["volume"] / (image > 50).sum(), 1, delta=0.01)
                if command.startswith("measure"):
                    self.assertEqual(sum(label["voxels"] for label in report["labels"]), (image > 50).sum())

    def test_values_that_would_overflow_are_refused(self):
        for fill in (np.finfo("f4").min, np.float64(1e300)):
            save("image.nii", np.where(ball(VOLUME, 9), phantom(VOLUME).astype(fill.dtype), fill))
            self.assertIsNone(self.attempt("filter image.nii gradient -o out.nii", "replace it by NaN"))


main()
