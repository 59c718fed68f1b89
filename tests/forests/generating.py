"""Random data sets with ties and factors, each with random arguments of `randomForest`."""

import numpy as np
import pandas as pd


def generated_case(seed):
    random = np.random.default_rng(seed)
    rows = int(random.choice([12, 40, 90, 250, 700], p=[0.15, 0.3, 0.25, 0.2, 0.1]))
    rows += int(random.integers(rows // 2))
    signal = random.normal(size=rows)
    x = pd.DataFrame({f"v{at}": _column(random, signal) for at in range(random.integers(1, 7))})
    x["last"] = np.round(signal + random.normal(size=rows), 1)
    classes = int(random.choice([0, 0, 0, 2, 2, 3, 5]))
    case = {"x": x, "y": _response(random, signal, classes), "ntree": int(random.integers(1, 9))}
    options = {
        "mtry": int(random.integers(1, x.shape[1] + 1)),
        "nodesize": int(random.integers(1, 12)),
        "maxnodes": int(random.integers(2, 12)),
        "replace": False,
        "weights": random.integers(1, 5, rows) / 3,
        "sampsize": int(random.integers(rows // 2, rows)),
        "importance": True,
        "localImp": True,
        "keep_inbag": True,
    }
    if rows < 100:
        options |= {"proximity": True}
    if classes:
        options |= {"classwt": random.integers(1, 6, classes) / 2, "norm_votes": False}
        options["cutoff"] = random.integers(1, 3, classes) / 16
    else:
        options["nPerm"] = 2
    case |= {name: value for name, value in options.items() if random.random() < 0.25}
    if "proximity" in case:
        case["oob_prox"] = bool(random.integers(2))
    if classes and random.random() < 0.25:
        groups = case["y"].codes
        if random.random() < 0.5:
            groups = np.arange(rows) % 3
            case["strata"] = pd.Categorical(groups)
        case["sampsize"] = random.integers(1, np.bincount(groups) + 1)
    if random.random() < 0.25:
        case |= {"xtest": x, "keep_forest": True}
        if random.random() < 0.7:
            case["ytest"] = case["y"][random.permutation(rows)]
    return case | {"keep_forest": True}


def _column(random, signal):
    values = signal * random.random() + random.normal(size=len(signal))
    kind = random.choice(["real", "rounded", "rounded", "logical", "factor", "ordered", "text"])
    if kind in ("real", "rounded"):
        return values if kind == "real" else np.round(values, random.integers(2))
    if kind == "logical":
        return values > 0
    count = int(random.choice([2, 3, 5, 10, 11, 20]))
    codes = np.clip((values / 5 + 0.5) * count, 0, count - 1).astype(int)
    labels = [f"l{at:02}" for at in range(count)]
    column = pd.Categorical.from_codes(random.permutation(count)[codes], labels, kind == "ordered")
    return column.astype(object) if kind == "text" else column


def _response(random, signal, classes):
    values = signal + random.normal(size=len(signal)) * random.random()
    if not classes:
        return np.round(values, random.choice([0, 1, 12]))
    ranks = values.argsort().argsort()
    ends = np.sort(random.choice(np.arange(1, len(signal) // 2) * 2, classes - 1, replace=False))
    return pd.Categorical.from_codes(ends.searchsorted(ranks, "right"), list("abcde")[:classes])
