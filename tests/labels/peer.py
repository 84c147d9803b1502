"""Makes and reads label files with pydicom, nibabel and numpy, independently of Isofront."""

import copy
import gzip
import pathlib
import re
import sys

import numpy as np
import pydicom
from pydicom.dataset import Dataset, FileMetaDataset
from pydicom.uid import generate_uid

ROWS, COLUMNS, SLICES = 23, 27, 8  # A frame is no whole number of bytes.
ALONG = np.array([0.8, 0.6, 0.0])
DOWN = np.array([-0.36, 0.48, 0.8])
NORMAL = np.cross(ALONG, DOWN)
ORIGIN = np.array([-40.5, 12.25, 100.0])
SPACING = (0.75, 1.25, 2.5)  # Along, down and between slices.


def item(**values):
    dataset = Dataset()
    for keyword, value in values.items():
        setattr(dataset, keyword, value)
    return dataset


def save(dataset, path, syntax=pydicom.uid.ExplicitVRLittleEndian):
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = syntax
    dataset.is_little_endian = True
    dataset.is_implicit_VR = syntax.is_implicit_VR
    dataset.save_as(path, write_like_original=False)


def position(i, j, k):
    point = ORIGIN + i * SPACING[0] * ALONG + j * SPACING[1] * DOWN + k * SPACING[2] * NORMAL
    return [f"{value:.6f}" for value in point]


def series(folder, kind):
    """An oblique CT series that is 'even', 'tilted' or 'uneven'. Prints its UIDs and positions."""
    pathlib.Path(folder).mkdir()
    shared = {key: generate_uid() for key in ("StudyInstanceUID", "SeriesInstanceUID", "FrameOfReferenceUID")}
    print(shared["SeriesInstanceUID"], shared["FrameOfReferenceUID"])
    for k in range(SLICES):
        image = item(**shared, SOPClassUID=pydicom.uid.CTImageStorage, SOPInstanceUID=generate_uid(), Modality="CT")
        image.update(item(SpecificCharacterSet="ISO_IR 100", PatientName="Müller^Test", PatientID="0"))
        image.update(item(StudyDate="20200101", StudyTime="120000", StudyID="1", InstanceNumber=k))
        image.ImagePositionPatient = position(
            0, 0.73 * k if kind == "tilted" else 0, k + max(0, k - 3) * (kind == "uneven")
        )
        image.ImageOrientationPatient = [*ALONG, *DOWN]
        image.update(item(PixelSpacing=[SPACING[1], SPACING[0]], SliceThickness=SPACING[2], Rows=ROWS, Columns=COLUMNS))
        image.update(item(SamplesPerPixel=1, PhotometricInterpretation="MONOCHROME2", PixelRepresentation=1))
        image.update(item(BitsAllocated=16, BitsStored=16, HighBit=15, PixelData=bytes(2 * ROWS * COLUMNS)))
        save(image, f"{folder}/{k}.dcm")
        print(image.SOPInstanceUID, *image.ImagePositionPatient)


def structures(folder, path):
    """On an even series: voxels [3, 13) x [2, 10) x [1, 5) with the hole [6, 9) x [4, 7), and a point."""

    def rectangle(left, top, right, bottom, k):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        data = [value for i, j in corners for value in position(i - 0.4, j - 0.6, k)]
        return item(ContourGeometricType="CLOSED_PLANAR", NumberOfContourPoints=4, ContourData=data)

    frame = pydicom.dcmread(f"{folder}/0.dcm").FrameOfReferenceUID
    ring = [rectangle(*box, k) for k in (3, 1, 4, 2) for box in ((3, 2, 13, 10), (6, 4, 9, 7))]
    point = item(ContourGeometricType="POINT", NumberOfContourPoints=1, ContourData=position(1, 1, 1))
    dataset = item(SOPClassUID=pydicom.uid.RTStructureSetStorage, SOPInstanceUID=generate_uid(), Modality="RTSTRUCT")
    dataset.SpecificCharacterSet = "ISO_IR 100"
    dataset.StructureSetROISequence = [
        item(ROINumber=number, ROIName=name, ReferencedFrameOfReferenceUID=frame)
        for number, name in ((4, "Côlon"), (0, "Isocentre"))
    ]
    dataset.ROIContourSequence = [
        item(ReferencedROINumber=0, ContourSequence=[point]),
        item(ReferencedROINumber=4, ROIDisplayColor=[9, 80, 200], ContourSequence=ring),
    ]
    dataset.RTROIObservationsSequence = [item(ObservationNumber=1, ReferencedROINumber=4)]
    save(dataset, path, pydicom.uid.ImplicitVRLittleEndian)


def recode(source, folder):
    """The same segmentation as other programs store it, and with headers that lie."""
    original = pydicom.dcmread(source)
    pixels = original.pixel_array
    save(copy.deepcopy(original), f"{folder}/deflated.dcm", pydicom.uid.DeflatedExplicitVRLittleEndian)
    seg = copy.deepcopy(original)
    seg.PerFrameFunctionalGroupsSequence = list(seg.PerFrameFunctionalGroupsSequence)[::-1]
    seg.update(
        item(
            SegmentationType="FRACTIONAL",
            MaximumFractionalValue=200,
            BitsAllocated=8,
            BitsStored=8,
            HighBit=7,
        )
    )
    seg.PixelData = np.where(pixels[::-1], 100, 99).astype(np.uint8).tobytes()
    del seg.SharedFunctionalGroupsSequence[0].PixelMeasuresSequence[0].SpacingBetweenSlices
    seg.SharedFunctionalGroupsSequence[0].PixelMeasuresSequence[0].SliceThickness = 4
    save(seg, f"{folder}/fractional.dcm", pydicom.uid.ImplicitVRLittleEndian)
    original.update(item(Rows=65535, Columns=65535))
    save(original, f"{folder}/huge.dcm")


def seg_points(path):
    seg = pydicom.dcmread(path)
    assert seg.PatientName == "Müller^Test"
    shared = seg.SharedFunctionalGroupsSequence[0]
    axes = np.array(shared.PlaneOrientationSequence[0].ImageOrientationPatient, float).reshape(2, 3)
    steps = axes[::-1] * np.array(shared.PixelMeasuresSequence[0].PixelSpacing, float)[:, None]
    sources = [pydicom.dcmread(file) for file in pathlib.Path(path).parent.glob("series/*.dcm")]
    corners = {source.SOPInstanceUID: np.array(source.ImagePositionPatient, float) for source in sources}
    found = {}
    for groups, frame in zip(seg.PerFrameFunctionalGroupsSequence, seg.pixel_array, strict=True):
        corner = np.array(groups.PlanePositionSequence[0].ImagePositionPatient, float)
        source = groups.DerivationImageSequence[0].SourceImageSequence[0].ReferencedSOPInstanceUID
        assert np.allclose(corner, corners[source], atol=1e-4), "A frame does not lie on its source."
        number = groups.SegmentIdentificationSequence[0].ReferencedSegmentNumber
        found.setdefault(number, []).extend(corner + np.argwhere(frame) @ steps)
    return [np.array(found[number]) for number in sorted(found)]


def nifti_points(path):
    import nibabel

    image = nibabel.load(path)
    values = np.asanyarray(image.dataobj)
    return [
        nibabel.affines.apply_affine(image.affine, np.argwhere(values == value)) * [-1, -1, 1]
        for value in np.unique(values[values > 0])
    ]


def nrrd_points(path):
    header, data = pathlib.Path(path).read_bytes().split(b"\n\n", 1)
    keys = dict(re.split(":[= ]", line, maxsplit=1) for line in header.decode().splitlines()[1:] if line[0] != "#")
    assert keys["space"] == "left-posterior-superior" and keys["kinds"].startswith("list")
    vectors = np.array(
        [part.split(",") for part in re.findall(r"\((.*?)\)", keys["space origin"] + keys["space directions"])],
        float,
    )
    values = np.frombuffer(gzip.decompress(data), "<u2").reshape(
        [int(size) for size in keys["sizes"].split()], order="F"
    )
    found = []
    for number in range(sum(key.endswith("_ID") for key in keys)):
        voxels = np.argwhere(values[int(keys[f"Segment{number}_Layer"])] == int(keys[f"Segment{number}_LabelValue"]))
        if len(voxels) > 0:
            assert keys[f"Segment{number}_Extent"].split() == [
                str(end) for axis in voxels.T for end in (axis.min(), axis.max())
            ]
            found.append(vectors[0] + voxels @ vectors[1:])
    return found


def points(path):
    """Prints, for each label that has voxels, their number and their LPS positions."""
    reader = seg_points if path.endswith(".dcm") else nrrd_points if path.endswith(".nrrd") else nifti_points
    for positions in reader(path):
        print(len(positions), *positions.ravel())


if __name__ == "__main__":
    {"series": series, "structures": structures, "recode": recode, "points": points}[sys.argv[1]](*sys.argv[2:])
