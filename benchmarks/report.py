"""The benchmark's rows as a Markdown table."""

from benchmarks.harness import Row

HEADER = (
    "| call | input | rstyle | against R | against the fastest peer | peak MB (R's) |\n"
    "|---|---|--:|--:|--:|--:|"
)


def line_of(row: Row) -> str:
    """A ratio is the other's time over ours, so above 1 is in our favour."""
    against_r = against_peer = ""
    memory = _megabytes(row.ours.megabytes)
    if row.r is not None:
        against_r = ratio(row.r.seconds / row.ours.seconds)
        memory += f" ({_megabytes(row.r.megabytes)})"
    if row.peers:
        name = min(row.peers, key=lambda peer: row.peers[peer].seconds)
        against_peer = f"{ratio(row.peers[name].seconds / row.ours.seconds)} {name}"
    cells = [row.name, row.size, duration(row.ours.seconds), against_r, against_peer, memory]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def ratio(times: float) -> str:
    return f"{times:,.0f}x" if times >= 10 else f"{times:.{1 if times >= 1 else 2}f}x"


def duration(seconds: float) -> str:
    unit, factor = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * factor:.3g} {unit}"


def _megabytes(megabytes: float | None) -> str:
    return "<1" if megabytes is None or megabytes < 1 else f"{megabytes:,.0f}"
