"""Checks isofront-cli against files that nibabel and pydicom write or read. Usage: peers.py CLI"""

import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import nibabel
import numpy as np
import pydicom

CLI = sys.argv.pop(1)
RANDOM = np.random.default_rng(3)


def run(*arguments):
    capped = '[[ -v ASAN_OPTIONS ]] || ulimit -d 2000000; exec "$0" "$@"'  # The sanitizer maps terabytes.
    line = ["bash", "-c", capped, CLI, *map(str, arguments), "--json"]
    return subprocess.run(line, capture_output=True, text=True, check=False)


def lossless_jpeg(pixels, precision, extra=b""):
    """As ITU-T T.81 annex H has it, predicted from the left, with a random table of codes of 2 to 16 bits."""
    lengths = [2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
    sizes = RANDOM.permutation(17).tolist()
    codes, code = {}, 0
    for size, length in zip(sizes, lengths, strict=True):
        codes[size] = f"{code:016b}"[:length]
        code += 1 << 16 - length
    predicted = np.c_[np.r_[1 << precision - 1, pixels[:-1, 0]], pixels[:, :-1]]
    bits = ""
    for difference in ((pixels - predicted + 32768) % 65536 - 32768).ravel().tolist():
        size = difference.bit_length()
        bits += codes[size] + (f"{(difference - (difference < 0)) % (1 << size):0{size}b}" if size % 16 else "")
    bits += "1" * (-len(bits) % 8)
    segments = (
        (0xFFC3, struct.pack(">B2H4B", precision, *pixels.shape, 1, 1, 0x11, 0)),
        (0xFFC4, bytes([0, *map(lengths.count, range(1, 17)), *sizes])),
        (0xFFDA, bytes([1, 1, 0, 1, 0, 0])),
    )
    header = b"".join(struct.pack(">2H", marker, len(body) + 2) + body for marker, body in segments)
    scan = int(bits, 2).to_bytes(len(bits) // 8).replace(b"\xff", b"\xff\0")
    return b"\xff\xd8" + extra + header + scan + b"\xff\xd9"


class Peers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def converted(self, path, *options, name="out.nii.gz"):
        done = run("convert", path, self.folder / name, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return nibabel.load(self.folder / name)

    def refused(self, path, cause):
        done = run("info", path)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1), done.stderr)
        self.assertRegex(done.stderr, cause)

    def slice(self, name, position, value, compress=False, **tags):
        data = pydicom.Dataset()
        data.file_meta = pydicom.dataset.FileMetaDataset()
        data.file_meta.TransferSyntaxUID = pydicom.uid.ExplicitVRLittleEndian
        data.is_little_endian, data.is_implicit_VR = True, False
        data.update(
            {
                "SOPClassUID": pydicom.uid.CTImageStorage,
                "SOPInstanceUID": pydicom.uid.generate_uid(),
                "SeriesInstanceUID": "2.25.1",
                "ImagePositionPatient": position,
                "PixelSpacing": [2, 1],
                "ImageOrientationPatient": [1, 0, 0, 0, 1, 0],
                "Rows": 20,
                "Columns": 30,
                "SamplesPerPixel": 1,
                "PhotometricInterpretation": "MONOCHROME2",
                "BitsAllocated": 16,
                "BitsStored": 16,
                "HighBit": 15,
                "PixelRepresentation": 0,
                "PixelData": np.full((20, 30), value, "<u2").tobytes(),
            }
            | tags
        )
        if compress:
            data.compress(pydicom.uid.RLELossless, np.full((20, 30), value, "<u2"))
        (self.folder / "series").mkdir(exist_ok=True)
        data.save_as(self.folder / "series" / name, write_like_original=False)
        return self.folder / "series" / name

    def test_nibabel_reads_what_is_written(self):
        for suffix in (".nrrd", ".mha", ".tif") * 2:
            affine = np.eye(4)
            affine[:3] = np.c_[np.linalg.qr(RANDOM.normal(size=(3, 3)))[0] * RANDOM.choice([-2, 0.7], 3), [9, -8, 7]]
            voxels = RANDOM.integers(0, 99, (101, 103, 67), np.int16)
            voxels[:, :, :55] = np.arange(55) % 2 * 257  # Runs, as in a mask, are packed in another way.
            nibabel.Nifti2Image(voxels, affine).to_filename(self.folder / "in.nii")
            run("convert", self.folder / "in.nii", self.folder / f"between{suffix}")
            image = self.converted(self.folder / f"between{suffix}")
            np.testing.assert_array_equal(image.dataobj, voxels)
            np.testing.assert_allclose([image.get_qform(), image.get_sform()], [affine] * 2, atol=1e-3)

    def test_both_forms_and_nan_are_carried_from_the_named_file(self):
        source = nibabel.Nifti1Image(np.full((3, 4, 5), np.nan, np.float32), np.diag([2, -2, 3, 1]))
        source.set_qform(np.diag([2, 2, 3, 1]), 1)
        source.to_filename(self.folder / "a.nii.gz")
        nibabel.Nifti1Image(np.ones((3, 4, 5), np.float32), np.eye(4)).to_filename(self.folder / "a.nii")
        image = self.converted(self.folder / "a.nii.gz")
        self.assertTrue(np.isnan(image.get_fdata()).all())
        np.testing.assert_equal(image.get_qform(True), source.get_qform(True))
        np.testing.assert_equal(image.get_sform(True), source.get_sform(True))

    def test_slices_are_placed_by_position_and_rescaled_one_by_one(self):
        for k in range(3):
            path = self.slice(f"{9 - k}", [0, 0, 3 * k], 10, k == 1, SpacingBetweenSlices=-3, RescaleSlope=1 + k)
        image = self.converted(path)
        np.testing.assert_array_equal(image.dataobj[0, 0], [10, 20, 30])
        np.testing.assert_array_equal(image.affine, np.diag([-1, -2, 3, 1]))

    def test_a_shift_past_16_bits_does_not_wrap(self):
        image = self.converted(self.slice("a", [0, 0, 0], 60000, RescaleIntercept=-1024))
        self.assertEqual(image.get_fdata().max(), 58976)

    def test_a_ramp_survives_tilt_and_uneven_gaps(self):
        for z in (0, 2, 3, 7):
            y, x = np.mgrid[:20, :30]
            path = self.slice(f"{z}", [0, z / 2, z], 1000 + 10 * x + 20 * (2 * y + z / 2) + 50 * z)
        image = self.converted(path.parent)
        index = np.mgrid[:30, 3:18, : image.shape[2]].reshape(3, -1)
        lps = nibabel.affines.apply_affine(image.affine, index.T) * [-1, -1, 1]
        np.testing.assert_allclose(image.get_fdata()[tuple(index)], 1000 + lps @ [10, 20, 50], atol=0.51)

    def test_suv_across_midnight(self):
        tracer = pydicom.Dataset()
        tracer.update(
            {"RadiopharmaceuticalStartTime": "233000", "RadionuclideTotalDose": 2e8, "RadionuclideHalfLife": 3600}
        )
        path = self.slice(
            "a",
            [0, 0, 0],
            5000,
            Modality="PT",
            Units="BQML",
            DecayCorrection="START",
            PatientWeight=80,
            SeriesDate="20200102",
            SeriesTime="003000",
            RadiopharmaceuticalInformationSequence=[tracer],
        )
        self.assertAlmostEqual(json.loads(run("info", path, "--suv").stdout)["max"], 5000 * 80000 / 1e8, 5)

    def test_a_truncated_slice_refuses_its_series(self):
        for compress in (False, True):
            path = [self.slice(f"I{k}", [0, 0, k], k, compress) for k in range(3)][-1]
            whole = path.read_bytes()
            for length in [*range(140, 700, 67), len(whole) - 9]:
                path.write_bytes(whole[:length])
                self.refused(path, "truncated")
                self.refused(path.parent, "truncated")

    def lossless_slice(self, stream, fragments=1, **tags):
        path = self.slice("a", [0, 0, 0], 0, **tags)
        data = pydicom.dcmread(path)
        data.file_meta.TransferSyntaxUID = "1.2.840.10008.1.2.4.70"
        data.PixelData = pydicom.encaps.encapsulate([stream], fragments)
        data.save_as(path)
        return path

    def test_lossless_jpeg_decodes_alike_with_and_without_gdcm(self):
        no_restarts = b"\xff\xdd\0\4\0\0"  # Changes nothing, but leaves the stream to GDCM.
        for precision, signed, fragments in ((16, 0, 1), (16, 1, 3), (12, 0, 2), (12, 1, 1)):
            pixels = RANDOM.integers(0, 1 << precision, (20, 30)) >> RANDOM.integers(0, precision, (20, 1))
            pixels[0, :3] = 0, 1 << precision - 1, 0
            expected = pixels - signed * (pixels >> precision - 1 << precision)
            tags = {"BitsStored": precision, "HighBit": precision - 1, "PixelRepresentation": signed}
            for extra in (b"", no_restarts):
                path = self.lossless_slice(lossless_jpeg(pixels, precision, extra), fragments, **tags)
                np.testing.assert_array_equal(self.converted(path).get_fdata().squeeze().T, expected)

    def test_lossless_jpeg_that_ends_early_is_refused(self):
        stream = lossless_jpeg(RANDOM.integers(0, 999, (20, 30)), 16)
        for end in (b"", stream[-2:]):
            self.refused(self.lossless_slice(stream[:-200] + end), "damaged")

    @unittest.skipIf("ASAN_OPTIONS" in os.environ, "GDCM survives a failed allocation here, and the sanitizer does not")
    def test_a_file_that_declares_explicit_types_and_has_none(self):
        jpeg = Path(pydicom.__file__).parent / "data/test_files/SC_rgb_jpeg.dcm"
        self.assertEqual(self.converted(jpeg).shape[:2], (256, 256))
        data = pydicom.dcmread(self.slice("a", [0, 0, 0], 7))
        data.is_implicit_VR = True
        body = pydicom.filebase.DicomBytesIO()
        body.is_little_endian = body.is_implicit_VR = True
        pydicom.filewriter.write_dataset(body, data)
        plain = self.folder / "series/a"
        plain.write_bytes(plain.read_bytes()[: 144 + data.file_meta.FileMetaInformationGroupLength] + body.getvalue())
        np.testing.assert_array_equal(self.converted(plain).dataobj, 7)
        for path in (jpeg, plain):
            (self.folder / "cut.dcm").write_bytes(path.read_bytes()[:-60])
            self.refused(self.folder / "cut.dcm", "truncated")

    def test_text_headers_with_any_line_end(self):
        voxels = bytes([10, 13, 10, 1, 2, 13])
        (self.folder / "a.raw").write_bytes(voxels)
        nrrd = "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 3 2\nencoding: raw\n"
        meta = "NDims = 2\nDimSize = 3 2\nElementType = MET_UCHAR\nElementDataFile = "
        for end in ("\n", "\r\n", "\r"):
            for name, header, data in (
                ("a.nrrd", nrrd + "\n", voxels),
                ("a.nhdr", nrrd + "data file: a.raw\n", b""),
                ("a.mha", meta + "LOCAL\n", voxels),
                ("a.mhd", meta + "a.raw\n", b""),
            ):
                (self.folder / name).write_bytes(header.replace("\n", end).encode() + data)
                self.assertEqual(np.asarray(self.converted(self.folder / name).dataobj).tobytes("F"), voxels)

    def test_other_formats_cut_short_or_claiming_terabytes(self):
        voxels = RANDOM.integers(0, 99, (9, 8, 7), np.uint8)
        nibabel.MGHImage(voxels, np.eye(4)).to_filename(self.folder / "a.mgz")
        nibabel.AnalyzeImage(voxels, np.eye(4)).to_filename(self.folder / "a.img")
        gipl = struct.pack(">5H3f", 9, 8, 7, 1, 8, 1, 1, 1).ljust(252, b"\0") + b"\xef\xff\xe9\xb0"
        (self.folder / "a.gipl").write_bytes(gipl + voxels.tobytes())
        bmp = struct.pack("<2s3I3I2H6I", b"BM", 558, 0, 54, 40, 8, 21, 1, 24, 0, 504, 0, 0, 0, 0)
        (self.folder / "a.bmp").write_bytes(bmp + voxels.tobytes())
        sample = pydicom.dcmread(Path(pydicom.__file__).parent / "data/test_files/SC_rgb_jpeg_dcmtk.dcm")
        (self.folder / "a.jpg").write_bytes(pydicom.encaps.defragment_data(sample.PixelData))
        for name in ("a.mgz", "a.img", "a.gipl", "a.bmp", "a.jpg"):
            path = self.folder / name
            mean = json.loads(run("info", path).stdout)["mean"]
            self.assertAlmostEqual(mean, 127.7 if name == "a.jpg" else voxels.mean(), delta=0.1)
            path.write_bytes(path.read_bytes()[:-60])
            self.refused(path, "truncated")
        header = nibabel.Nifti1Header()
        for side, cause in ((30000, "limit"), (900, "truncated|limit")):
            header.set_data_shape([side] * 3)
            (self.folder / "b.nii").write_bytes(header.binaryblock + bytes(99))
            self.refused(self.folder / "b.nii", cause)
        self.refused(self.slice("a", [0, 0, 0], 1, NumberOfFrames=2**30), "truncated")


if __name__ == "__main__":
    unittest.main()
