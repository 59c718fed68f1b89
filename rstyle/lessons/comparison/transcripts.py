"""Takes what R printed in an earlier run, in place of running it."""

import bisect
import itertools
import re
from dataclasses import replace

from rstyle.lessons.comparison.results import Outcome, Pair, aligned

_BREAK = "\0"  # Stands before a prompt in the middle of a line. No text that is read holds it.


def with_transcript(pairs: list[Pair], transcript: str, code: str) -> list[Pair]:
    """`pairs`, with R's outputs taken from its `transcript` of `code`."""
    outputs = [python.output for _, python in pairs if python.output]
    transcript = _without_echo(_with_line_ends(transcript, outputs), code)
    return _shared_out(pairs or [(Outcome(), Outcome())], transcript)


def _with_line_ends(transcript: str, outputs: list[str]) -> str:
    """Where R left a statement's last line open, part it from the output or prompt that follows."""
    text, printed = f"\n{transcript}", "".join(["\n", *outputs])
    for output, following in itertools.pairwise([*outputs, ""]):
        last = output.removesuffix("\n").rpartition("\n")[2]
        if not last:
            continue
        end = "\n" * output.endswith("\n")
        first = re.split(r"(?<=.)\n", following, maxsplit=1)[0]
        for rest, gap in [("> ", end + _BREAK), (first, end)]:
            if rest and f"\n{last}{rest}" not in printed:
                text = text.replace(f"\n{last}{rest}", f"\n{last}{gap}{rest}")
        if not following and text.endswith(f"\n{last}"):
            text += end
    return text[1:]


def _without_echo(transcript: str, code: str) -> str:
    """What R printed, less the prompts of ``R CMD BATCH`` or a console, if it has them."""
    typed = {line.strip() for line in code.split("\n")} - {""}
    lines = [line for part in transcript.split(_BREAK) for line in part.splitlines(keepends=True)]
    echoes = [line[:2] in ("> ", "+ ") and line[2:].strip() in typed for line in lines]
    if not any(echoes):
        return "".join(lines)
    stop = lines.index("> proc.time()\n") if "> proc.time()\n" in lines else len(lines)
    session = range(echoes.index(True), stop)
    return "".join(
        lines[i] for i in session if not echoes[i] and lines[i].strip() not in [">", "+"]
    )


def _shared_out(pairs: list[Pair], transcript: str) -> list[Pair]:
    """Each part of the transcript goes to the statement that printed its like in Python."""
    ends = list(itertools.accumulate(len(python.output) for _, python in pairs))
    expected = transcript.splitlines(keepends=True)
    printed = "".join(python.output for _, python in pairs).splitlines(keepends=True)
    starts = [0, *itertools.accumulate(map(len, printed))]
    failed = {position for position, (_, python) in enumerate(pairs) if python.errors}
    shares = [""] * len(pairs)
    for tag, ours, theirs in aligned(expected, printed):
        start, stop = starts[theirs.start], starts[theirs.stop]
        owners = range(bisect.bisect_left(ends, start), bisect.bisect_right(ends, stop) + 1)
        if tag == "equal":
            for owner in owners[: len(pairs) - owners.start]:
                output = pairs[owner][1].output
                offset = ends[owner] - len(output)
                shares[owner] += output[max(start - offset, 0) : max(stop - offset, 0)]
            continue
        for place, line in enumerate(expected[ours], theirs.start):
            if place < theirs.stop:
                owner = bisect.bisect_right(ends, starts[place])
            else:  # Python has no such line: blame a statement that failed, or the one before.
                owner = min(failed.intersection(owners), default=bisect.bisect_left(ends, stop))
            shares[owner] += line
    return [
        (replace(r, output=share), python) for (r, python), share in zip(pairs, shares, strict=True)
    ]
