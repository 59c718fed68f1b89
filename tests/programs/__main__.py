"""Judge any number of generated programs, and show the smallest that go wrong."""

import argparse
import sys
from collections import Counter

from tests.programs.generator import program
from tests.programs.judging import Verdict, judged
from tests.programs.shrinking import smallest

parser = argparse.ArgumentParser(prog="python -m tests.programs", description=__doc__)
parser.add_argument("count", type=int, help="the number of programs")
parser.add_argument("--seed", type=int, default=0, help="the first program's seed")
parser.add_argument("--most", type=int, default=20, help="the failures to show of each kind")
parser.add_argument(
    "--show", nargs="*", choices=["silent", "loud", "untranslated"], default=["silent"]
)
arguments = parser.parse_args()

if sys.platform == "linux":  # Now and then a program asks for billions of values.
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (6 * 10**9, 6 * 10**9))

programs = [program(arguments.seed + number) for number in range(arguments.count)]
trials = judged([each.source for each in programs])
for kind in arguments.show:
    failures = [
        pair for pair in zip(programs, trials, strict=True) if pair[1].verdict.name == kind.upper()
    ]
    print(*smallest(failures[: arguments.most]), sep="\n")
counts = Counter(trial.verdict for trial in trials)
print(*(f"{verdict.value}: {counts[verdict]}" for verdict in Verdict), sep="\n")
failing = sum(trial.verdict is Verdict.EQUAL and bool(trial.r.error) for trial in trials)
print(f"of the equal, an error in both: {failing}")
sys.exit(bool(counts[Verdict.SILENT]))
