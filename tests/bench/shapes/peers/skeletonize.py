"""Times scikit-image's thinning: skeletonize.py RAW WIDTH HEIGHT DEPTH prints the seconds and the voxels left."""

import importlib
import sys
import time


def main() -> None:
    numpy = importlib.import_module("numpy")
    morphology = importlib.import_module("skimage.morphology")
    mask = numpy.fromfile(sys.argv[1], "uint8").reshape([int(length) for length in sys.argv[:1:-1]])
    start = time.perf_counter()
    skeleton = morphology.skeletonize(mask, method="lee")
    print(time.perf_counter() - start, numpy.count_nonzero(skeleton))


main()
