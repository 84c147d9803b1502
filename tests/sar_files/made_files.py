"""Checks how isofront-cli reads, places and writes radar files, against GDAL's bindings.

Usage: made_files.py CLI
"""

import csv
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
import unittest
from pathlib import Path

import numpy as np
from osgeo import gdal, ogr, osr
from scenes import CLI, SceneCase, crs_of, dice, read, write

ROWS, COLUMNS = np.mgrid[:90, :120]
RADIUS = np.hypot(COLUMNS - 50, ROWS - 45)
LAKE = (RADIUS < 30) & (RADIUS > 10)
POND = (abs(COLUMNS - 100) < 3) & (abs(ROWS - 20) < 3)
WET = LAKE | POND
VH = np.where(WET, -28, -15).astype("f4")
RAW = np.where(WET, 20, 100).astype("u2")
# A swath that bends, which no affine transform describes.
POINTS = [(i, j, 12 + i * 1e-3 + j * j * 1e-6, 47 - j * 1e-3) for j in (0, 30, 60, 90) for i in (0, 60, 120)]
EXACT = ("--sigma=0", "--smoothness=0")


def equal_area_km2(shape, crs):
    """On the ellipsoid, by a projection that keeps areas."""
    shape = shape.Clone()
    shape.Transform(osr.CoordinateTransformation(crs, crs_of(6933)))
    return shape.GetArea() / 1e6


class Reading(SceneCase):
    def test_nothing_that_a_file_points_at_is_opened(self):
        requests = []

        class Listener(http.server.BaseHTTPRequestHandler):
            def handle(self):
                requests.append(self.rfile.readline())

        server = http.server.HTTPServer(("127.0.0.1", 0), Listener)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        address = f"http://127.0.0.1:{server.server_port}/scene.tif"
        write("scene.tif", VH)
        for target in (os.path.abspath("scene.tif"), "/vsicurl/" + address):
            Path("disguised.tif").write_text(
                '<VRTDataset rasterXSize="120" rasterYSize="90"><VRTRasterBand dataType="Float32" band="1">'
                f"<SimpleSource><SourceFilename>{target}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"
            )
            self.refused("VRT", "info", "disguised.tif")
            self.refused("VRT", "water", "disguised.tif", "-o", "m.tif")
            self.refused("VRT", "water", "scene.tif", "--exclude=disguised.tif", "-o", "m.tif")
        shutil.copy("disguised.tif", "scene.tif.ovr")
        shutil.copy("disguised.tif", "scene.tif.msk")
        self.report("info", "scene.tif")
        link = {"type": "link", "properties": {"href": address, "type": "proj4"}}
        box = [[[0, 0], [9, 0], [9, 60], [0, 60], [0, 0]]]
        Path("area.geojson").write_text(json.dumps({"type": "Polygon", "crs": link, "coordinates": box}))
        subprocess.run(
            [CLI, "water", "scene.tif", "--area=area.geojson", "-o", "m.tif"], capture_output=True, check=False
        )
        Path("scene.tif.aux.xml").write_text(
            '<PAMDataset><Metadata domain="OVERVIEWS">'
            f'<MDI key="OVERVIEW_FILE">/vsicurl/{address}</MDI></Metadata></PAMDataset>'
        )
        self.refused("points at another file", "info", "scene.tif")
        self.refused("Cannot read", "info", "/vsicurl/" + address)
        self.assertEqual(requests, [])

    def test_overviews_and_masks_beside_a_file_lead_no_further(self):
        other = os.path.abspath(write("other.tif", VH))
        for number, suffixes in enumerate(([".ovr"], [".OVR"], [".msk"], [".ovr", ".ovr.ovr"])):
            scene = write(f"s{number}.tif", VH)
            for suffix in suffixes:
                last = write(scene + suffix, VH[::2, ::2])
            self.report("info", scene)
            gdal.Open(last, gdal.GA_Update).SetMetadataItem("OVERVIEW_FILE", other, "OVERVIEWS")
            self.refused(f"'{last}' beside it points at another file", "info", scene)

    def test_calibrated_amplitudes_do_not_pass_for_dry_land(self):
        amplitudes = write("a.tif", 10 ** (VH / 20), names=["VH"])
        self.refused("--units", "water", amplitudes, "-o", "m.tif")
        for scene in ((amplitudes, "--units=amplitude"), (write("p.tif", 10 ** (VH / 10), names=["VH"]),)):
            self.assertEqual(self.report("water", *scene, *EXACT, "-o", "m.tif")["voxels"], WET.sum())

    def test_truncated_files_are_refused(self):
        for name, driver in (("a.tif", "GTiff"), ("a.img", "ENVI")):
            os.truncate(write(name, VH, driver=driver), 30000)
            self.refused("damaged", "info", name)

    def test_zero_borders_are_no_data_and_other_zeros_are_water(self):
        raw = np.where(WET | (COLUMNS < 3 + ROWS // 9) | (ROWS > 86), 0, RAW)
        for tiles in ([], ["--tile=32"]):
            self.report("water", write("raw.tif", raw, points=POINTS), "--threshold=30", *EXACT, *tiles, "-o", "m.tif")
            np.testing.assert_array_equal(read("m.tif"), np.where(WET, 1, np.where(raw == 0, 255, 0)))
        self.check_same_place("raw.tif", "m.tif")

    def test_a_safe_product_opens_as_a_folder_and_zipped(self):
        product = Path("S1A_IW_GRDH_1SDV_x.SAFE")
        (product / "measurement").mkdir(parents=True)
        (product / "manifest.safe").write_text("<XFDU/>")
        image = write(product / "measurement/s1a-iw-grd-vh-x-002.tiff", RAW, points=POINTS)
        write(product / "measurement/s1a-iw-grd-vv-x-001.tiff", RAW * 3, points=POINTS)
        for path in (product / "manifest.safe", shutil.make_archive("zipped é", "zip", base_dir=product), product):
            report = self.report("info", path, "--band=VH")
            self.assertEqual([report[key] for key in ("bands", "max", "looks")], [["VV", "VH"], 100, 4.4])
        self.report("water", product, "--threshold=33", *EXACT, "-o", "m.tif")
        np.testing.assert_array_equal(read("m.tif"), WET)
        self.check_same_place(image, "m.tif")
        self.refused("replace an input", "water", product, "-o", image)

    def test_a_dimap_product_gives_its_units_gaps_and_complex_bands(self):
        Path("p.data").mkdir()
        bands = {"Sigma0_VH": (np.where(COLUMNS == 60, 0, VH), "intensity_db"), "i_VV": (VH * 0 + 3, "real")}
        bands["q_VV"] = (VH * 0 - 4, "imaginary")
        header = ""
        for name, (values, unit) in bands.items():
            write(f"p.data/{name}.img", values, driver="ENVI")
            header += (
                f"<Spectral_Band_Info><BAND_NAME>{name}</BAND_NAME><PHYSICAL_UNIT>{unit}</PHYSICAL_UNIT>"
                "<NO_DATA_VALUE_USED>true</NO_DATA_VALUE_USED><NO_DATA_VALUE>0.0</NO_DATA_VALUE></Spectral_Band_Info>"
            )
        Path("p.dim").write_text(
            f"<Dimap_Document><Image_Interpretation>{header}</Image_Interpretation></Dimap_Document>"
        )
        report = self.report("info", "p.dim", "--band=vh")
        self.assertEqual([report[key] for key in ("units", "units_guessed", "nan_voxels")], ["db", False, 90])
        report = self.report("info", "p.dim", "--band=VV")
        self.assertEqual([report[key] for key in ("units", "mean")], ["complex", 5])
        self.refused("Sigma0_VH, VV", "info", "p.dim", "--band=HH")


class Writing(SceneCase):
    def test_polygons_have_holes_and_geodesic_areas(self):
        places = ({}, {"points": POINTS}, {"transform": (179.9, 1e-2, 0, 70, 0, -1e-2), "code": 4326})
        for place, suffix in zip((*places, {}), ("gpkg", "geojson", "gpkg", "geojson"), strict=True):
            report = self.report("water", write("s.tif", VH, names=["VH"], **place), *EXACT, "-o", "p." + suffix)
            file = ogr.Open("p." + suffix)
            lake, pond = sorted(file.GetLayer(), key=lambda feature: -feature["pixels"])
            self.assertEqual([lake["pixels"], pond["pixels"], lake["name"]], [LAKE.sum(), POND.sum(), "Water"])
            self.assertEqual(lake.geometry().GetGeometryCount(), 2)
            self.assertTrue(lake.geometry().IsValid())
            area = equal_area_km2(lake.geometry(), file.GetLayer().GetSpatialRef())
            self.assertAlmostEqual(lake["area_km2"] / area, 1, delta=2e-4)
            self.assertAlmostEqual(report["area_km2"], lake["area_km2"] + pond["area_km2"], delta=1e-6)
            self.report("water", "s.tif", *EXACT, "--area", "p." + suffix, "-o", "m.tif")
            np.testing.assert_array_equal(read("m.tif"), np.where(WET, 1, 255))
        self.refused("longitudes", "water", write("plain.tif", VH, transform=None), "-o", "p.geojson")

    def test_limits_bound_a_result(self):
        scene = (write("s.tif", VH, names=["VH"]), *EXACT, "-o", "m.tif")
        for smallest, left in (("26", LAKE), ("0.24 ha", WET), ("0.0026km2", LAKE)):
            self.assertEqual(self.report("water", *scene, "--min-area", smallest)["voxels"], left.sum())
        self.report("water", *scene, "--area=500000,4599500,500600,4600000")
        np.testing.assert_array_equal(read("m.tif"), np.where((COLUMNS < 60) & (ROWS < 50), WET, 255))
        self.assertEqual(self.report("water", *scene, "--area=2,41,4,42")["voxels"], WET.sum())
        coarse = write("coarse.tif", np.ones((9, 3), "u1"), transform=(500000, 100, 0, 4600000, 0, -100))
        self.report("water", *scene, "--exclude", coarse)
        np.testing.assert_array_equal(read("m.tif"), np.where(COLUMNS < 30, 255, WET))
        self.refused("holds no pixel", "water", *scene, "--area=10,10,11,11")
        self.refused("smallest area", "water", *scene, "--min-area=3 acres")

    def test_a_box_in_degrees_is_excluded_from_an_area(self):
        scene = (write("s.tif", VH, names=["VH"]), *EXACT, "-o", "m.tif")
        # The scene's west edge is its zone's meridian, 3 degrees, and 600 m are 0.00719 degrees there.
        self.report("water", *scene, "--area=500000,4599500,501200,4600000", "--exclude=2.99,41.5,3.00719,41.6")
        np.testing.assert_array_equal(read("m.tif"), np.where((COLUMNS >= 60) & (ROWS < 50), WET, 255))

    def test_polygon_files_are_placed_or_refused(self):
        scene = (write("s.tif", VH, names=["VH"]), *EXACT)
        plain = (write("plain.tif", VH, names=["VH"], transform=None), *EXACT, "-o", "m.tif")
        self.report("water", *scene, "-o", "p.gpkg")
        for name, driver in (("p.shp", "ESRI Shapefile"), ("p.kml", "KML"), ("p.geojson", "GeoJSON")):
            gdal.VectorTranslate(name, "p.gpkg", format=driver, dstSRS="EPSG:4326", reproject=True)
            self.report("water", *scene, "--exclude", name, "-o", "m.tif")
            np.testing.assert_array_equal(read("m.tif"), np.where(WET, 255, 0))
            self.refused("not georeferenced", "water", *plain, "--exclude", name)
        os.remove("p.prj")
        self.refused(".prj", "water", *scene, "--exclude=p.shp", "-o", "m.tif")
        self.refused("Unpack", "water", *scene, "--area", shutil.copy("p.kml", "p.kmz"), "-o", "m.tif")
        self.report("water", *plain, "--area=0,0,60,50")
        np.testing.assert_array_equal(read("m.tif"), np.where((COLUMNS < 60) & (ROWS < 50), WET, 255))
        self.report("water", *plain[:-1], "pixels.gpkg")
        self.assertEqual(self.report("water", *plain, "--exclude=pixels.gpkg")["voxels"], 0)

    def test_other_dates_are_warped_onto_the_first(self):
        write("now.tif", VH, names=["VH"])
        write("then.tif", np.roll(VH, 10, axis=1), names=["VH"])
        gdal.Warp("degrees.tif", "then.tif", dstSRS="EPSG:4326", dstNodata=np.nan, xRes=2e-5, yRes=2e-5)
        self.report("water", "now.tif", "--before=degrees.tif", *EXACT, "--threshold=-18", "-o", "m.tif")
        then = np.roll(WET, 10, axis=1)
        for value, wanted in enumerate((WET & ~then, WET & then, ~WET & then), 1):
            self.assertGreater(dice(read("m.tif") == value, wanted), 0.98)
        gdal.Translate("part.tif", "then.tif", srcWin=[7, 5, 90, 80])
        self.report("convert", "now.tif", "stack.tif", "--stack=part.tif")
        np.testing.assert_array_equal(read("stack.tif")[1, 5:85, 7:97], read("part.tif"))
        self.assertEqual(self.report("info", "stack.tif", "--band=all")["size"], [120, 90, 2])
        far = write("far.tif", VH, transform=(900000, 10, 0, 4600000, 0, -10))
        self.refused("do not overlap", "water", "now.tif", "--before", far, "-o", "m.tif")

    def test_a_stack_reads_all_dates_in_the_same_units(self):
        # Alone, the later would be taken for power.
        for name, level in (("now.tif", 4), ("then.tif", 2)):
            write(name, np.full((20, 30), level, "f4"))
        self.report("convert", "now.tif", "stack.tif", "--stack=then.tif")
        self.assertEqual(read("stack.tif")[1].max(), 2)

    def test_other_commands_keep_the_georeference_and_the_gaps(self):
        speckle = 10 * np.log10(np.random.default_rng(1).gamma(4, 1 / 4, VH.shape)).astype("f4")
        bands = np.where(ROWS < 4, -99, np.stack([VH + 7, VH + speckle])).astype("f4")
        write("s.tif", bands, points=POINTS, names=["VV", "VH"], no_data=-99)
        self.report("convert", "s.tif", "copy.tif")
        np.testing.assert_array_equal(read("copy.tif"), bands)
        self.report("filter", "s.tif", "lee", "--band=VH", "-o", "lee.tif")
        np.testing.assert_array_equal(np.isnan(read("lee.tif")), ROWS < 4)
        self.assertLess(read("lee.tif")[80:].std(), speckle.std() / 2)
        segmented = self.report("segment", "s.tif", "--band=VH", "--seed=30,45", "-o", "m.tif")
        self.assertEqual(segmented["parameters"]["model"], "speckle")
        self.assertGreater(dice(read("m.tif") == 1, LAKE), 0.95)
        np.testing.assert_array_equal(read("m.tif") == 255, ROWS < 4)
        for result in ("copy.tif", "lee.tif", "m.tif"):
            self.check_same_place("s.tif", result)
        (row,) = self.report("measure", "m.tif", "--image=s.tif", "--band=VV")["labels"]
        self.assertAlmostEqual(row["area_km2"], segmented["area_km2"])
        self.assertEqual(row["median"], -21)
        recipe = {"format": "isofront-recipe", "version": 1, "seeds": [{"voxel": [30, 45, 0]}]}
        Path("recipe.json").write_text(json.dumps(recipe))
        for _ in range(2):
            self.report("run", "recipe.json", "s.tif", "--band=VH", "-o", "masks")
            (row,) = csv.DictReader(Path("masks/summary.csv").read_text().splitlines())
            self.assertAlmostEqual(float(row["area_km2"]), segmented["area_km2"], places=5)
        self.assertIn("map", self.report("convert", "s.tif", "s.nrrd", "--band=1")["warnings"][0])

    def test_a_large_scene_is_filtered_in_strips_without_seams(self):
        power = np.tile(np.random.default_rng(2).gamma(4, 0.02, (130, 4100)).astype("f4"), (32, 1))
        self.report("filter", write("large.tif", power), "lee", "--looks=4", "-o", "strips.tif")
        self.report("filter", write("part.tif", power[3700:]), "lee", "--looks=4", "-o", "whole.tif")
        np.testing.assert_array_equal(read("strips.tif")[3703:], read("whole.tif")[3:])
        self.check_same_place("large.tif", "strips.tif")

    def test_a_failed_write_leaves_the_old_file(self):
        write("s.tif", np.random.default_rng(3).random((300, 300), "f4"))
        Path("out.tif").write_text("old")
        limited = 'trap "" XFSZ; ulimit -f 100; exec "$0" convert s.tif out.tif'
        done = subprocess.run(["sh", "-c", limited, CLI], capture_output=True, text=True, check=False)
        self.assertIn("Cannot write 'out.tif'", done.stderr)
        self.assertEqual(sorted(os.listdir()), ["out.tif", "s.tif"])
        self.assertEqual(Path("out.tif").read_text(), "old")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
