"""Makes the manual's pictures: the first page of a report of each kind, as Calc prints it."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

ROOT = Path(__file__).parents[1]
REPORTS = {
    "game": "examples/penalty-kicks.csv",
    "odds": "--rate 1/6 --rolls 10",
    "pity": "--banner genshin-character --pulls 120 --pity 30 --price 2",
    "dice": "examples/two-dice.csv",
    "venture": "--ventures 4 --buys 9",
    "skill": "examples/queen-capture.csv --level 10",
    "roll": "4d6kh3 3d6 2d6+6 --target 15",
    "deck": 'examples/combo-deck.txt --need "each(starter, extender)" --turn 1',
    "chain": "examples/chains/upgrade.csv --start level=0 --goal level=5 --of gold",
}


def run(*command):
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def first_page(kind, scratch):
    stem = scratch / kind
    arguments = shlex.split(REPORTS[kind])
    run(sys.executable, "-m", "ludosheet", "report", kind, *arguments, "-o", f"{stem}.xlsx")
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    run("soffice", profile, "--convert-to", "pdf", "--outdir", scratch, f"{stem}.xlsx")
    run("pdftoppm", "-png", "-r", "110", "-singlefile", f"{stem}.pdf", stem)
    page = Image.open(f"{stem}.png").convert("RGB")
    return ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), 20, "white")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for kind in REPORTS:
            picture = first_page(kind, Path(temporary))
            picture.save(ROOT / "docs" / "images" / f"{kind}.png", optimize=True)
