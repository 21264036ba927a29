"""pyproject.toml describes the package. This lists its folders, and explains one refusal."""

import shutil
import sys
import sysconfig

from setuptools import find_packages, setup

# formualizer has no wheel for these, so pip would go on to fail while looking for a Rust compiler.
if sysconfig.get_platform() in ("win32", "win-arm64") and not shutil.which("cargo"):
    sys.exit(
        "ludosheet cannot be installed with 32-bit or ARM64 Python. From python.org, get the "
        '"Windows installer (64-bit)", also on an ARM PC and for 32-bit Excel. Uninstall this '
        "Python, delete the folder ludosheet-python, and start again."
    )

# Only folders with an __init__.py: the page's source and its node_modules stay out.
folders = ("core", "udfs", "workbooks")
ours = find_packages(include=[f"{folder}*" for folder in folders])
setup(packages=["ludosheet", "ludosheet.cli", *(f"ludosheet.{package}" for package in ours)])
