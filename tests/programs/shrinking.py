"""Cuts programs down to the least that still goes wrong in the same way."""

from dataclasses import replace

from tests.programs.judging import judged


def smallest(failures):
    """The distinct trials, shortest first, that remain of pairs of a program and its trial."""
    finished = {}
    while failures:
        candidates = [list(_smaller(program)) for program, _ in failures]
        sources = list({each.source: None for group in candidates for each in group})
        trials = dict(zip(sources, judged(sources), strict=True))
        improved = []
        for (_, trial), group in zip(failures, candidates, strict=True):
            alike = [each for each in group if trials[each.source].verdict == trial.verdict]
            best = min(alike, key=_size, default=None)
            if best is None:
                finished[trial.source] = trial
            else:
                improved.append((best, trials[best.source]))
        failures = improved
    return sorted(finished.values(), key=lambda trial: len(trial.source))


def _smaller(program):
    """Each statement alone, or all but each; and of a single one, each expression within it."""
    statements = program.statements
    if len(statements) == 1:
        choices = [
            (part,) for part in statements[0].expressions() if part.text != statements[0].text
        ]
    else:
        choices = [(statement,) for statement in statements]
        choices += [statements[:at] + statements[at + 1 :] for at in range(len(statements))]
    return (replace(program, statements=choice) for choice in choices)


def _size(program):
    return sum(len(statement.text) for statement in program.statements)
