"""Results as the fields of their JSON. docs/cli.md lists them."""

from __future__ import annotations

from .results import Census, Result, Search, Survey, TieTree, Verdict, Walk


def _rule(result: Walk | Verdict | Survey) -> dict[str, object]:
    return {"order": result.order and str(result.order), "tiebreak": result.tiebreak, "seed": result.seed}


def walk_summary(walk: Walk) -> dict[str, object]:
    return {
        "shape": walk.shape,
        "start": walk.start,
        "end": walk.end,
        "length": walk.length,
        "outcome": walk.outcome.value,
        "complete": walk.complete,
        "closed": walk.closed,
    }


def record(result: Result) -> dict[str, object]:
    match result:
        case Walk():
            return {**walk_summary(result), **_rule(result), "path": result}
        case Verdict():
            return {
                "shape": result.shape,
                **_rule(result),
                "judged": result.judged_count,
                "passed": bool(result),
                "counterexample": None if result.counterexample is None else record(result.counterexample),
            }
        case Survey():
            return {
                "shape": result.shape,
                **_rule(result),
                "judged": result.judged_count,
                "failure_rate": result.failure_rate,
                "failures": result.failures,
                "lengths": result.lengths.tolist(),
            }
        case Search():
            return {
                "shape": result.shape,
                "tiebreak": result.tiebreak,
                "judged": result.judged_count,
                "count": len(result.orders),
                "classes": [*map(str, result.classes)],
                "orders": [*map(str, result.orders)],
            }
        case Census():
            return {
                "shape": result.shape,
                "tiebreak": result.tiebreak,
                "judged": result.judged_count,
                "total_failures": result.total_failures,
                "failure_rate": result.failure_rate if result.orders else None,
                "best": [*map(str, result.best)],
                "failures_by_start": result.failures_by_start.tolist(),
                "orders": [*map(str, result.orders)],
                "failures_by_order": result.failures_by_order.tolist(),
            }
        case TieTree():
            shortest = result.shortest_dead_end
            return {
                "shape": result.shape,
                "start": result.start,
                "tours": result.tours,
                "closed_tours": result.closed_tours,
                "dead_ends": result.dead_ends,
                "probability": result.probability,
                "shortest_dead_end": None if shortest is None else record(shortest),
            }
    raise TypeError(f"no JSON for {type(result).__name__}")
