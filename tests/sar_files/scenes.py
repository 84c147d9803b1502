"""What the checks of radar files share: running isofront-cli, and making and reading scenes with GDAL's bindings."""

import json
import os
import subprocess
import sys
import tempfile
import unittest

import numpy as np
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
CLI = os.path.abspath(sys.argv[1])
UTM = (500000.0, 10.0, 0.0, 4600000.0, 0.0, -10.0)


def crs_of(code):
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(code)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


def write(name, bands, *, transform=UTM, code=32631, points=None, names=(), no_data=None, driver="GTiff"):
    bands = bands.reshape((-1, *bands.shape[-2:]))
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(bands.dtype)
    file = gdal.GetDriverByName(driver).Create(str(name), bands.shape[2], bands.shape[1], len(bands), kind)
    if points:
        file.SetGCPs([gdal.GCP(x, y, 0, column, row) for column, row, x, y in points], crs_of(4326).ExportToWkt())
    elif transform:
        file.SetGeoTransform(transform)
        file.SetSpatialRef(crs_of(code))
    for number, values in enumerate(bands, 1):
        file.GetRasterBand(number).WriteArray(values)
        if names:
            file.GetRasterBand(number).SetDescription(names[number - 1])
        if no_data is not None:
            file.GetRasterBand(number).SetNoDataValue(no_data)
    return name


def read(name):
    return gdal.Open(str(name)).ReadAsArray()


def dice(first, second):
    return 2 * (first & second).sum() / (first.sum() + second.sum())


class SceneCase(unittest.TestCase):
    """Each case runs in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def report(self, *arguments):
        done = subprocess.run([CLI, *map(str, arguments), "--json"], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, f"{arguments}: {done.stderr}")
        return json.loads(done.stdout)

    def refused(self, cause, *arguments):
        done = subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True, check=False)
        self.assertIn(done.returncode, (1, 2), arguments)
        self.assertIn(cause, done.stderr)

    def check_same_place(self, source, result):
        first, second = gdal.Open(str(source)), gdal.Open(str(result))
        np.testing.assert_allclose(second.GetGeoTransform(), first.GetGeoTransform(), rtol=1e-14, atol=0)
        points = [[(p.GCPPixel, p.GCPLine, p.GCPX, p.GCPY, p.GCPZ) for p in f.GetGCPs()] for f in (first, second)]
        self.assertEqual(*points)
        systems = [file.GetSpatialRef() or file.GetGCPSpatialRef() for file in (first, second)]
        same = ["IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS"]
        self.assertTrue(systems[1] and systems[0].IsSame(systems[1], same) if systems[0] else not systems[1])
