"""How parts that were saved earlier get the fields that their classes have now.

When a saved class gains or loses a field, add one line to `MIGRATIONS`. A rename is an `Added` whose value is taken
from the old field, and then a `Removed`. Each step looks at the part itself, so none needs a new format number.
"""

from typing import Any, NamedTuple


class Added(NamedTuple):
    """Parts saved without `field` get the `value` that keeps their behaviour.

    `value` may be a function, which is given the part's other fields as a dict.
    """

    kind: str
    field: str
    value: Any


class Removed(NamedTuple):
    """Parts saved with `field` lose it. It must not have affected their predictions."""

    kind: str
    field: str


# Applied in order.
MIGRATIONS: list[Added | Removed] = [
    Added("linear-profiler", "reads_repeats", True),
    Added("linear-profiler", "counts_", None),
    Added("plain-profiler", "counts_", None),
    Added("transformer", "legacy", True),
]


def migrate(kind: str, saved: dict[str, Any]) -> dict[str, Any]:
    """The fields of a part of this kind, as its class has them now."""
    state = dict(saved)
    for step in MIGRATIONS:
        if step.kind != kind:
            continue
        if isinstance(step, Removed):
            state.pop(step.field, None)
        elif step.field not in state:
            state[step.field] = step.value(state) if callable(step.value) else step.value
    return state
