"""The texts that isofront-cli --reference generates: reference.py CLI."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

CLI = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]


def output(*command, given=None):
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def reference(kind):
    return output(CLI, "--reference", kind)


def completed(*words):
    """What bash offers for the last word."""
    call = 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _isofront "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
    return output("bash", "-s", *words, given=reference("bash") + call).split()


def flags_in_help(*command):
    declared = re.findall(r"^  (-\S+)", output(*command, "--help"), re.MULTILINE)
    return {flag for names in declared for flag in re.findall(r"--[\w-]+", names)}


class Reference(unittest.TestCase):
    def test_the_page_is_current(self):
        current = (ROOT / "docs/reference.md").read_text() == reference("markdown")
        self.assertTrue(current, "Run: ./run cli --reference markdown > docs/reference.md")

    def test_every_flag_of_the_help_is_listed_and_completed(self):
        commands = completed("isofront-cli", "")
        self.assertIn("segment", commands)
        page, man, zsh = reference("markdown"), reference("man").replace("\\-", "-"), reference("zsh")
        for command in commands:
            flags = flags_in_help(CLI, command)
            self.assertEqual(set(completed("isofront-cli", command, "--")), flags)
            for flag in flags - {"--help"}:
                for text in (page, man, zsh):
                    self.assertRegex(text, flag + r"[ `\\\[]")
        self.assertEqual(set(completed("isofront", "--")), flags_in_help(CLI.with_name("isofront")))

    def test_bash_completes_words_and_leaves_files_to_the_shell(self):
        self.assertCountEqual(completed("isofront-cli", "se"), ["segment", "selftest"])
        self.assertEqual(completed("isofront-cli", "segment", "a.nii", "--model", "th"), ["threshold"])
        self.assertEqual(completed("isofront-cli", "filter", "a.nii", "gau"), ["gaussian"])
        for before in ([], ["--json"], ["-o", "b.nii"], ["--sigma", "=", "2"]):
            self.assertEqual(completed("isofront-cli", "filter", *before, "gau"), [])
            self.assertEqual(completed("isofront-cli", "filter", *before, "a.nii", "gau"), ["gaussian"])
        self.assertEqual(completed("isofront-cli", "segment", "--filter", "gau"), ["gaussian"])
        self.assertEqual(completed("isofront-cli", "filter", "a.nii", "median", "-o", "gau"), [])

    def test_links_among_the_pages_lead_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, file=file, anchor=anchor):
                    target = page.parent / (file or page.name)
                    self.assertTrue(target.exists())
                    if anchor:
                        titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles])


unittest.main(argv=sys.argv[:1] + sys.argv[2:])
