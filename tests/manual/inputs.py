"""Small phantoms under the file names that the manual's examples use."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import nibabel
import numpy as np
import pydicom
from osgeo import gdal, osr
from PIL import Image
from pydicom.dataset import Dataset, FileMetaDataset
from pydicom.uid import generate_uid

gdal.UseExceptions()
NOISE = np.random.default_rng(1)
FRAME = generate_uid()


def ball(shape, centre, radius, spacing=(1, 1, 1)):
    axes = np.ogrid[tuple(slice(size) for size in shape)]
    return sum((step * axis - at) ** 2 for axis, at, step in zip(axes, centre, spacing, strict=False)) < radius**2


def save_nifti(names, voxels, spacing=(1, 1, 1)):
    """The axes are those of LPS."""
    first, *others = (f"{name}.nii.gz" for name in names.split())
    nibabel.save(nibabel.Nifti1Image(voxels, np.diag([-spacing[0], -spacing[1], spacing[2], 1])), first)
    for other in others:
        shutil.copy(first, other)


def dicom_item(**values):
    item = Dataset()
    for keyword, value in values.items():
        setattr(item, keyword, value)
    return item


def save_dicom(path, **values):
    item = dicom_item(SOPInstanceUID=generate_uid(), PatientName="Phantom", PatientID="0", **values)
    item.file_meta = FileMetaDataset()
    item.file_meta.TransferSyntaxUID = pydicom.uid.ExplicitVRLittleEndian
    item.is_little_endian, item.is_implicit_VR = True, False
    item.save_as(path, write_like_original=False)


def save_series(folder, voxels, spacing):
    Path(folder).mkdir()
    shared = dict(StudyInstanceUID=generate_uid(), SeriesInstanceUID=generate_uid(), FrameOfReferenceUID=FRAME)
    shared |= dict(SOPClassUID=pydicom.uid.CTImageStorage, Modality="CT", ImageOrientationPatient=[1, 0, 0, 0, 1, 0])
    shared |= dict(PixelSpacing=[spacing[1], spacing[0]], SliceThickness=spacing[2])
    shared |= dict(Rows=voxels.shape[1], Columns=voxels.shape[0], SamplesPerPixel=1, PixelRepresentation=1)
    shared |= dict(PhotometricInterpretation="MONOCHROME2", BitsAllocated=16, BitsStored=16, HighBit=15)
    for k in range(voxels.shape[2]):
        pixels = voxels[:, :, k].T.tobytes()
        save_dicom(f"{folder}/{k}.dcm", ImagePositionPatient=[0, 0, k * spacing[2]], PixelData=pixels, **shared)


def make_heads():
    shape = (96, 144, 120)
    inside = ball(shape, (70, 120, 97), 16)
    for folder in ("scans", "rough"):
        Path(folder).mkdir()
    save_nifti("scan t1 scans/case01", (40 + 74 * inside + NOISE.integers(-4, 5, shape)).astype(np.uint8))
    save_nifti("rough rough/case01 mask", ball(shape, (71, 120, 97), 15).astype(np.uint8))
    save_nifti("probabilities", (0.1 + 0.8 * inside).astype(np.float32))
    Path("ch2.nii.gz").symlink_to("/usr/share/mricron/templates/ch2.nii.gz")


def make_bodies(cli):
    def body(shape, spacing):
        lungs = ball(shape, (75, 125, 120), 5, spacing) | ball(shape, (180, 125, 120), 5, spacing)
        voxels = np.where(lungs, -800, 40).astype(np.int16)
        voxels[:, :4] = -1000
        return voxels

    save_series("ct", body((376, 264, 84), (0.5, 0.5, 1.5)), (0.5, 0.5, 1.5))
    shape, spacing = (64, 48, 124), (2, 2, 1)
    spleen, rib = ball(shape, (40, 40, 40), 16, spacing), ball(shape, (40, 40, 120), 12, spacing)
    airways = np.zeros(shape, bool)
    airways[40:46, 20:26, 10:100] = True
    ct = body(shape, spacing) + np.int16(700) * (rib | ball(shape, (90, 60, 120), 12, spacing))
    save_nifti("ct pet", ct, spacing)
    save_series("dicom", ct[:, :, ::8], (2, 2, 8))
    Path("chest").symlink_to("dicom")
    save_nifti("organs truth", (spleen + 2 * airways).astype(np.uint8), spacing)
    for name, mask in (("spleen", spleen), ("aorta", airways), ("one_rib", rib)):
        save_nifti(name, mask.astype(np.uint8), spacing)
    Path("organs.label").write_text('1 200 0 0 1 1 1 "spleen"\n2 0 200 0 1 1 1 "airways"\n')
    subprocess.check_output([cli, "labels", "organs.nii.gz", "--table", "organs.label", "-o", "organs.seg.nrrd"])

    square = [value for x, y in ((20, 20), (40, 20), (40, 40), (20, 40)) for value in (x, y, 30)]
    contour = dicom_item(ContourGeometricType="CLOSED_PLANAR", NumberOfContourPoints=4, ContourData=square)
    save_dicom(
        "rtstruct.dcm",
        SOPClassUID=pydicom.uid.RTStructureSetStorage,
        Modality="RTSTRUCT",
        StructureSetROISequence=[dicom_item(ROINumber=1, ROIName="spleen", ReferencedFrameOfReferenceUID=FRAME)],
        ROIContourSequence=[dicom_item(ReferencedROINumber=1, ContourSequence=[contour])],
        RTROIObservationsSequence=[dicom_item(ObservationNumber=1, ReferencedROINumber=1)],
    )


def make_pictures():
    shape = (120, 160)
    discs = sum(ball(shape, centre, 10) for centre in ((30, 30), (80, 50), (60, 120)))
    discs[25:35, 30:50] = 1
    picture = Image.fromarray((40 + 150 * discs + NOISE.integers(0, 9, shape)).astype(np.uint8))
    for name in ("slice.png", "scene.png", "nuclei.tif"):
        picture.save(name)
    picture.crop((12, 12, 58, 48)).save("part.png")


def make_scenes():
    shape = (448, 192)
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(32631)
    fields = np.kron(NOISE.uniform(0.1, 0.4, (28, 12)), np.ones((16, 16)))
    lake = ball(shape, (400, 100), 40)
    for name, water in (("scene", lake), ("january", lake), ("march", lake | ball(shape, (200, 90), 45))):
        file = gdal.GetDriverByName("GTiff").Create(f"{name}.tif", shape[1], shape[0], 2, gdal.GDT_Float32)
        file.SetGeoTransform((500000, 10, 0, 4600000, 0, -10))
        file.SetSpatialRef(crs)
        for number, (band, gain) in enumerate((("VV", 1), ("VH", 0.2)), 1):
            file.GetRasterBand(number).SetDescription(band)
            file.GetRasterBand(number).WriteArray(gain * np.where(water, 0.005, fields) * NOISE.gamma(5, 0.2, shape))
        del file
    ring = [[2.9, 41.4], [3.1, 41.4], [3.1, 41.54], [2.9, 41.54], [2.9, 41.4]]
    Path("basin.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))


def make_recipes(page):
    """The recipe and the table of seeds are the page's own."""
    recipe = re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]
    for name in ("recipe.json", "liver.json", "snap.json"):
        Path(name).write_text(recipe)
    Path("seeds.csv").write_text(re.search(r"^    image;.*?\n\n", page, re.DOTALL | re.MULTILINE)[0].replace(" ", ""))


def make_inputs(cli, root):
    """In the working folder."""
    make_heads()
    make_bodies(cli)
    make_pictures()
    make_scenes()
    make_recipes((root / "docs/projects.md").read_text())
