"""NPP and CuPy as peers, with the arguments and output of main.cpp. Times are medians between CUDA events."""

import ctypes
import statistics
import sys

import cupy as cp
import numpy as np
from cuda.pathfinder import load_nvidia_dynamic_lib
from cupyx.scipy import ndimage

MASK_3X3, MASK_5X5, REPLICATE, SOBEL, NORM_L2 = 200, 201, 2, 0, 2


class Pair(ctypes.Structure):
    """NppiSize and NppiPoint."""

    _fields_ = [("x", ctypes.c_int), ("y", ctypes.c_int)]


class StreamContext(ctypes.Structure):
    """NppStreamContext, for the default stream."""

    _fields_ = [
        ("stream", ctypes.c_void_p),
        ("device_and_limits", ctypes.c_int * 4),
        ("shared_memory", ctypes.c_size_t),
        ("capability_and_flags", ctypes.c_int * 4),
    ]


def stream_context():
    card = cp.cuda.runtime.getDeviceProperties(0)
    limits = (0, card["multiProcessorCount"], card["maxThreadsPerMultiProcessor"], card["maxThreadsPerBlock"])
    return StreamContext(None, limits, card["sharedMemPerBlock"], (card["major"], card["minor"], 0, 0))


def npp_filter(name, image, *settings, scratch=None):
    library = ctypes.CDLL(load_nvidia_dynamic_lib("nppif").abs_path)
    size, result = Pair(*image.shape[::-1]), cp.empty_like(image)
    arguments = [ctypes.c_void_p(image.data.ptr), image.strides[0], size, Pair(0, 0)]
    arguments += [ctypes.c_void_p(result.data.ptr), result.strides[0], size, *settings, REPLICATE]
    if scratch:
        needed = ctypes.c_int()
        getattr(library, scratch)(size, ctypes.byref(needed))
        scratch = cp.empty(needed.value, cp.uint8)
        arguments.append(ctypes.c_void_p(scratch.data.ptr))
    function, context = getattr(library, name), stream_context()

    def run(_alive=(image, scratch)):
        if status := function(*arguments, context):
            raise RuntimeError(f"{name} returned {status}")
        return result

    return run


def with_npp(kind, value, image):
    if (kind, value) == ("gaussian", 0.6):
        return npp_filter("nppiFilterGaussBorder_32f_C1R_Ctx", image, MASK_5X5)
    if (kind, value) == ("laplacian", 0):
        return npp_filter("nppiFilterLaplaceBorder_32f_C1R_Ctx", image, MASK_3X3)
    if (kind, value) == ("canny", 0):
        settings = (SOBEL, MASK_3X3, ctypes.c_short(8 * 4), ctypes.c_short(8 * 10), NORM_L2)
        name = "nppiFilterCannyBorder"
        return npp_filter(f"{name}_8u_C1R_Ctx", image.astype(cp.uint8), *settings, scratch=f"{name}GetBufferSize")
    return None


def with_cupy(kind, value, image):
    border = {"mode": "nearest"}
    inside, outside = image > value, image <= value

    def difference(source, axis, output, mode, cval):
        return ndimage.correlate1d(source, slope, axis, output, mode, cval)

    def in_plane(mask, source):
        return ndimage.correlate(source, mask.reshape((1,) * (image.ndim - 2) + mask.shape), **border)

    def roberts():
        blur = ndimage.gaussian_filter(image, (0,) * (image.ndim - 2) + (value, value), **border)
        return cp.hypot(*(in_plane(mask, blur) for mask in diagonals))

    def kirsch():
        largest = in_plane(compass[0], image)
        for mask in compass[1:]:
            cp.maximum(largest, in_plane(mask, image), out=largest)
        return largest

    slope = cp.array([-0.5, 0, 0.5], cp.float32)
    diagonals = cp.array([[[0, 0, 0], [0, -1, 0], [0, 0, 1]], [[0, 0, 0], [0, 0, 1], [0, -1, 0]]], cp.float32)
    compass = np.zeros((8, 9), np.float32)
    compass[:, [0, 1, 2, 5, 8, 7, 6, 3]] = [np.roll([5] * 3 + [-3] * 5, turn) for turn in range(8)]
    compass = cp.array(compass.reshape(8, 3, 3))
    works = {
        "gaussian": lambda: ndimage.gaussian_filter(image, value, **border),
        "median": lambda: ndimage.median_filter(image, int(value), **border),
        "gradient": lambda: ndimage.generic_gradient_magnitude(image, difference, **border),
        "sobel": lambda: ndimage.generic_gradient_magnitude(image, ndimage.sobel, **border),
        "laplacian": lambda: ndimage.laplace(image, **border),
        "roberts": roberts,
        "kirsch": kirsch,
        "distance": lambda: ndimage.distance_transform_edt(outside, float64_distances=False),
        "components": lambda: ndimage.label(inside)[0],
    }
    if value > 0:
        works["gradient"] = lambda: ndimage.gaussian_gradient_magnitude(image, value, **border)
        works["laplacian"] = lambda: ndimage.gaussian_laplace(image, value, **border)
    return works.get(kind)


def median_seconds(run):
    times = []
    while len(times) < 5 or (len(times) < 100 and sum(times) < 0.1):
        start, end = cp.cuda.Event(), cp.cuda.Event()
        start.record()
        run()
        end.record()
        end.synchronize()
        times.append(cp.cuda.get_elapsed_time(start, end) / 1000)
    return statistics.median(times)


def main(path, width, height, depth, *jobs):
    image = cp.array(np.fromfile(path, np.uint8).reshape(int(depth), int(height), int(width)).squeeze(), cp.float32)
    for kind, value, output in zip(jobs[::3], map(float, jobs[1::3]), jobs[2::3], strict=True):
        try:
            npp = with_npp(kind, value, image) if image.ndim == 2 else None
            run = npp or with_cupy(kind, value, image)
            if run:
                scale = 2 * 4 ** (image.ndim - 1) if kind == "sobel" else 1
                (run().astype(cp.float32) / scale).get().tofile(output)
            print(f"{median_seconds(run)} {'NPP' if npp else 'CuPy'}" if run else "0 -")
        except (RuntimeError, OSError, ValueError) as error:
            print(f"{kind}: {error}", file=sys.stderr)
            print("0 -")


main(*sys.argv[1:])
