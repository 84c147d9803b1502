"""Checks isofront-cli against formats/expected.json, whose values come from other readers.

Usage: public_files.py CLI DATA_FOLDER
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np


def info(path, *options):
    done = subprocess.run([sys.argv[1], "info", path, "--json", *options], capture_output=True, check=False)
    return json.loads(done.stdout) if done.returncode == 0 else {"error": done.stderr.decode()}


def faults(path, expected, options):
    report = info(path, *options)
    if "refused" in expected:
        if "not a volume" not in report.get("error", ""):
            yield "was not refused"
        return
    if "error" in report:
        yield report["error"]
        return
    if expected.get("photometric") == "PALETTE COLOR" and report["type"] == "uint8":  # Of 16 bits, the top 8.
        expected |= {key: expected[key] / 256 for key in ("min", "max", "mean")}
        expected["probes"] = [probe | {"value": np.divide(probe["value"], 256)} for probe in expected["probes"]]
    axes = np.reshape(expected["direction"] or np.eye(3), (3, 3))
    irregular = not expected.get("even_spacing", True) or not np.allclose(axes.T @ axes, np.eye(3), atol=1e-3)
    size = (expected["size"] + [1, 1])[:4]
    wanted = {"resampled": irregular, "channels": expected["components"], "volumes": size[3]}
    wanted["spacing_known"] = expected["spacing"] is not None
    placed = expected["origin"] is not None and report["format"] != "Analyze"  # Analyze states no position.
    wanted["orientation_known"] = placed
    if not irregular:
        wanted |= {"size": size[:3]} | {key: expected[key] for key in ("min", "max", "mean")}
        if expected["spacing"]:
            wanted["spacing"] = (expected["spacing"] + report["spacing"][2:])[:3]
    for key, value in wanted.items():
        if not np.allclose(report[key], value, rtol=1e-4, atol=1e-5):
            yield f"{key} is {report[key]}, not {value}"
    # Interpolation may miss a probe, of which one is the sharpest peak, by a part of the range.
    tolerance = (0.1 if irregular else 1e-6) * (expected["max"] - expected["min"])
    for probe in expected["probes"]:
        index = (probe["index"] + [0, 0])[:4]
        position = probe["lps"] if placed else np.multiply(index[:3], report["spacing"])
        value = info(path, *options, f"--volume={index[3]}", "--probe=" + ",".join(map(str, position)))["probes"][0]
        if value is None or not np.allclose(value, probe["value"], rtol=0, atol=tolerance):
            yield f"the probe at {index} is {value}, not {probe['value']}"


def main():
    folder = Path(os.environ.get("ISOFRONT_DATA", sys.argv[2])) / "formats"
    if not folder.is_dir():
        return 1 if os.environ.get("CI") else 77
    found = []
    checked = 0
    for item in json.loads((folder / "expected.json").read_text())["items"]:
        path = folder / item["path"]
        cases = item.get("series") or ([item["expected"]] if "expected" in item else [])
        if len(cases) > 1 and {row["uid"] for row in info(path)["series"]} != {case["uid"] for case in cases}:
            found.append(f"{item['path']}: other series are listed")
        for case in cases:
            options = ["--series", case["uid"]] if len(cases) > 1 else []
            found += [f"{item['path']} {options}: {fault}" for fault in faults(path, case, options)]
            checked += 1
    print("\n".join([*found, f"{checked} images checked"]))
    return 1 if found or not checked else 0


if __name__ == "__main__":
    sys.exit(main())
