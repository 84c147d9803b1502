"""Checks which bands and pixels of two dates isofront-cli compares.

Usage: dates.py CLI
"""

import sys
import unittest

import numpy as np
from osgeo import gdal
from scenes import SceneCase, dice, read, write

ROWS, COLUMNS = np.mgrid[:180, :240]
LAKES = [np.hypot(COLUMNS - x, ROWS - 90) < 35 for x in (60, 170)]
# Wind has roughened the top half of each lake in VV, and its left half in VH.
VV = [np.where(lake & (ROWS > 90), -21, -8).astype("f4") for lake in LAKES]
VH = [np.where(lake & (COLUMNS > x), -28, -15).astype("f4") for lake, x in zip(LAKES, (60, 170), strict=True)]
EXACT = ("--sigma=0", "--smoothness=0", "-o", "m.tif")


def speckled(power, seed):
    return (power * np.random.default_rng(seed).gamma(4.4, 1 / 4.4, power.shape)).astype("f4")


class Polarisations(SceneCase):
    def test_a_flood_compares_only_what_both_dates_have(self):
        write("dual.tif", np.stack([VV[0], VH[0]]), names=["VV", "VH"])
        write("swapped.tif", np.stack([VH[0], VV[0]]), names=["VH", "VV"])
        for name, values in (("a_VV.tif", VV), ("a_VH.tif", VH), ("unnamed.tif", VV)):
            write(name, values[0])
        for first, second, used, *options in (
            ("dual.tif", "swapped.tif", 2),
            ("dual.tif", "swapped.tif", 1, "--band=1"),
            *((lone, "dual.tif", 1) for lone in ("a_VV.tif", "a_VH.tif", "unnamed.tif")),
        ):
            for dates in ((first, "--before", second), (second, "--before", first)):
                report = self.report("water", *dates, *options, *EXACT)
                self.assertEqual(set(np.unique(read("m.tif"))), {0, 2}, dates)
                self.assertEqual([len(report[key]) for key in ("bands_used", "bands_used_before")], [used] * 2)
        self.refused("same polarisation", "water", "a_VV.tif", "--before=a_VH.tif", *EXACT)

    def test_the_dates_of_a_stack_are_not_mixed(self):
        both = (VH[0] < -22) | (VV[0] < -15)
        for names, bands, used in (
            (["VH_mst_01Jan2024", "VV_slv1_01Mar2024", "VH_slv2_01Mar2024", "VV_mst_01Jan2024"], "0110", [0, 3]),
            (["b1 VH", "b2 VH", "b3 VV", "b4 VV"], "0101", [0, 2]),
            (["VH_jan", "VH_mar", "VV_mar"], "011", [0]),
            (["VH_jan", "VV_mar"], "01", [0]),
            (["VH a", "VV b", "VV c"], "011", [0]),
        ):
            values = [(VH if "VH" in name else VV)[int(date)] for name, date in zip(names, bands, strict=True)]
            report = self.report("water", write("stack.tif", np.stack(values), names=names), *EXACT)
            self.assertEqual(report["bands_used"], [names[n] for n in used])
            np.testing.assert_array_equal(read("m.tif"), both if len(used) == 2 else VH[0] < -22)
        self.assertEqual(self.report("water", write("two.tif", np.stack(VV)), *EXACT)["bands_used"], ["1"])


class Pixels(SceneCase):
    def test_untagged_fill_values_are_no_data(self):
        border = COLUMNS < 130
        for fill in (-9999, -32768, -99):
            for scene in (
                (write("db.tif", np.where(border, fill, VH[1]), names=["VH"]),),
                (write("power.tif", np.where(border, fill, 10 ** (VH[1] / 10)), names=["VH"]),),
                (write("plain.tif", np.where(border, fill, VH[1]), transform=None), "--units=db"),
            ):
                self.report("water", *scene, *EXACT)
                np.testing.assert_array_equal(read("m.tif"), np.where(border, 255, VH[1] < -22))

    def test_a_straight_frame_of_zeros_is_no_data_and_a_black_sea_is_change(self):
        first, second = (np.sqrt(speckled(ROWS * 0 + 5000, seed)).round().astype("u1") for seed in (1, 2))
        frame = (COLUMNS < 20 + ROWS // 5) | (ROWS > 175)
        sea = COLUMNS < 50 + 20 * np.sin(ROWS / 9)
        for kind, options in (("u1", {}), ("u1", {"transform": None}), ("f4", {"no_data": np.nan})):
            pair = (write("a.tif", first.astype(kind), **options), "b.tif", "--units=amplitude", "-o", "m.tif")
            write("b.tif", np.where(frame, 0, second).astype(kind), **options)
            self.report("change", *pair)
            np.testing.assert_array_equal(read("m.tif"), np.where(frame, 255, 0))
            write("b.tif", np.where(sea, 0, second).astype(kind), **options)
            self.report("change", *pair)
            self.assertGreater(dice(read("m.tif") == 1, sea), 0.97)

    def test_coarser_pixels_are_no_change(self):
        # Bright buildings and dark ditches, which the coarse date smears.
        ground = np.where((ROWS % 20 < 2) & (COLUMNS % 20 < 2), 3, np.where(COLUMNS % 30 == 7, 0.002, 0.05))
        write("fine.tif", speckled(ground, 1))
        write("later.tif", speckled(ground * np.where(LAKES[0], 0.25, 1), 2))
        gdal.Warp("coarse.tif", "later.tif", xRes=30, yRes=30, resampleAlg="average")
        self.report("change", "fine.tif", "coarse.tif", "-o", "m.tif")
        self.assertGreater(dice(read("m.tif") != 0, LAKES[0]), 0.9)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
