"""Runs every example of isofront-cli in the manual, and so in the help, as it is written: commands.py CLI.

An example is an indented line, or a cell of the table of commands. One with capitals in place of arguments is a
synopsis. The examples for schedulers are run by the tests of cohorts.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from inputs import make_inputs

CLI = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]


def examples():
    found = {}
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text().replace("\\\n", " ")
        lines = re.findall(r"^(?: +|Example: )(?:isofront-cli|\./run cli) (.*)", text, re.MULTILINE)
        cells = [cell for _, cell in re.findall(r"^\| `([a-z]+)` \|[^|]*\| `(\1\b[^`]*)` \|", text, re.MULTILINE)]
        for line in lines + cells:
            if not re.search(r"\b(OPTION|IMAGE|COMMAND|ARGS|OUT)\b", line):
                found.setdefault(tuple(sorted(shlex.split(line, comments=True))), (page.name, line))
    return list(found.values())


def fault_of(line, inputs):
    words = shlex.split(line, comments=True)
    outputs = [word for flag, word in zip(words, words[1:], strict=False) if flag in ("-o", "--phi")]
    outputs += words[2:3] if words[0] == "convert" else []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in inputs.iterdir():
            if file.name not in outputs:
                (folder / file.name).symlink_to(file)
        # Tuning takes minutes, and a GPU may be absent. Without a driver, these stop once their arguments are accepted.
        driverless = words[0] == "tune" or "gpu" in words
        hidden = {"OCL_ICD_VENDORS": name, "OCL_ICD_FILENAMES": ""} if driverless else {}
        command = f"{shlex.quote(str(CLI))} {line}"
        done = subprocess.run(command, shell=True, cwd=folder, env=os.environ | hidden, capture_output=True, text=True)
        if driverless:
            return None if "No OpenCL driver" in done.stderr else done.stderr
        if done.returncode != 0:
            return f"status {done.returncode}: {done.stderr}"
        return next((f"{output} was not written" for output in outputs if not (folder / output).exists()), None)


def main():
    listed = examples()
    with tempfile.TemporaryDirectory() as inputs:
        os.chdir(inputs)
        make_inputs(CLI, ROOT)
        faults = [f"{page}: {line}\n  {fault}" for page, line in listed if (fault := fault_of(line, Path(inputs)))]
    commands = re.findall(r"^    isofront-cli (\w+)", (ROOT / "docs/reference.md").read_text(), re.MULTILINE)
    faults += [f"{name} has no example" for name in set(commands) - {line.split()[0] for _, line in listed}]
    print(f"{len(listed)} examples", *faults, sep="\n")
    return bool(faults)


sys.exit(main())
