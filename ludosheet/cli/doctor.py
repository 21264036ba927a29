"""ludosheet doctor"""

from argparse import ArgumentParser, Namespace

from ludosheet.cli import checks


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> int:
    problems = 0
    for title, findings in checks.GROUPS.items():
        print(title)
        for finding in checks.until_broken(findings()):
            print(f"  {finding.verdict:<8} {finding.text}", flush=True)
            problems += finding.verdict == "PROBLEM"
    print("\nMend each PROBLEM, then run this again." if problems else "\nNo problem found.")
    return 1 if problems else 0
