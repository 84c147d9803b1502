"""Checks isofront-cli on the public radar files against GDAL's bindings and the chips' water labels.

Usage: public_scenes.py CLI DATA_FOLDER
"""

import os
import sys
import unittest
from pathlib import Path

import numpy as np
from osgeo import gdal
from scenes import SceneCase, dice, read, write

DATA = Path(os.environ.get("ISOFRONT_DATA", sys.argv[2])).resolve() / "sar"


class PublicScenes(SceneCase):
    def test_each_format_has_gdals_values_and_its_mask_keeps_its_place(self):
        files = sorted(path for path in DATA.glob("formats/*/*") if path.suffix in (".tif", ".img", ".bin"))
        self.assertGreaterEqual(len(files), 20)
        for path in files:
            with self.subTest(path.name):
                file = gdal.Open(str(path))
                values = file.ReadAsArray()
                gaps = np.isnan(values)
                if (tag := file.GetRasterBand(1).GetNoDataValue()) is not None:
                    gaps |= values == np.array(tag).astype(values.dtype)
                data = (np.abs(values) if np.iscomplexobj(values) else values)[~gaps].astype(float)
                report = self.report("info", path)
                self.assertEqual(report["size"], [file.RasterXSize, file.RasterYSize, 1])
                self.assertEqual(report.get("nan_voxels", 0), gaps.sum())
                if data.size == 0:
                    continue
                found = [report[key] for key in ("min", "max", "mean")]
                np.testing.assert_allclose(found, [data.min(), data.max(), data.mean()], rtol=1e-6)
                self.report("water", path, "--band=1", "--threshold=0", "--sigma=0", "--smoothness=0", "-o", "m.tif")
                self.check_same_place(path, "m.tif")
                self.assertTrue((read("m.tif")[gaps if gaps.ndim == 2 else gaps[0]] == 255).all())

    def test_full_size_products_have_gdals_values_and_their_masks_keep_their_place(self):
        for name, units in (("s1b-iw-grd-vv.tiff", "amplitude"), ("s1b-iw1-slc-vv.tiff", "complex")):
            path = DATA / "formats/s1_containers" / name
            file = gdal.Open(str(path))
            # Their pixels are dummies, so some rows hold every value.
            rows = np.abs([file.ReadAsArray(0, y, file.RasterXSize, 1) for y in range(0, file.RasterYSize, 499)])
            report = self.report("info", path)
            self.assertEqual(report["size"], [file.RasterXSize, file.RasterYSize, 1])
            self.assertEqual(report["units"], units)
            found = [report[key] for key in ("min", "max", "mean")]
            np.testing.assert_allclose(found, [rows.min(), rows.max(), rows.mean()], rtol=1e-6)
            self.report("water", path, "--area=100,100,300,200", "--threshold=10", "--smoothness=0", "-o", "m.tif")
            self.check_same_place(path, "m.tif")

    def test_water_agrees_with_the_labels(self):
        for chip, least in (("India_900498", 0.76), ("Spain_7370579", 0.60), ("Sri-Lanka_534068", 0.98)):
            self.report("water", DATA / "flood" / chip / "s1.tif", "-o", "m.tif")
            water, labels = read("m.tif") == 1, read(DATA / "flood" / chip / "label.tif")
            self.assertGreaterEqual(
                (water & (labels == 1)).sum() / (water & (labels == 0) | (labels == 1)).sum(), least
            )
        self.assertLess(self.report("water", DATA / "flood/Ghana_53713/s1.tif", "-o", "m.tif")["voxels"], 512**2 / 100)
        self.refused("no data", "water", DATA / "flood/Paraguay_34417/s1.tif", "-o", "m.tif")

    def test_units_tiles_and_unnamed_bands_leave_water_as_it_is(self):
        chip = DATA / "flood/Spain_7370579/s1.tif"
        self.report("water", chip, "-o", "db.tif")
        self.report("water", chip, "--tile=150", "-o", "m.tif")
        self.assertGreater(dice(read("m.tif") == 1, read("db.tif") == 1), 0.999)
        for units, divisor in (("power", 10), ("amplitude", 20)):
            self.report("water", write("s.tif", 10 ** (read(chip)[::-1] / divisor)), "--units", units, "-o", "m.tif")
            self.assertGreater(dice(read("m.tif") == 1, read("db.tif") == 1), 0.999)


if __name__ == "__main__":
    if not DATA.is_dir() and not os.environ.get("CI"):
        sys.exit(77)
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
