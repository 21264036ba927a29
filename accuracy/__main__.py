"""Prints each function's worst correct digits, and fails if one is under its goal."""

import importlib
import math
import pkgutil
import sys

import accuracy
from accuracy.measure import correct_digits


def main(names):
    found = [module.name for module in pkgutil.iter_modules(accuracy.__path__)]
    print("| Function | Against | Points | Worst correct digits | Goal |\n" + "|---" * 5 + "|")
    misses = []
    for name in names or [each for each in found if each != "measure" and each[0] != "_"]:
        for trial in importlib.import_module(f"accuracy.{name}").trials():
            scores = [(correct_digits(ours, true), at) for at, ours, true in trial.points]
            digits, at = min(scores, key=lambda score: score[0])
            worst = math.floor(digits * 10) / 10
            row = f"`{trial.function}` | {trial.oracle} | {len(scores):,} | {worst} | {trial.goal}"
            print(f"| {row} |", flush=True)
            if digits < trial.goal:
                misses.append(f"{trial.function} has {worst} digits at {at}")
    return "\n".join(misses) or None


sys.exit(main(sys.argv[1:]))
