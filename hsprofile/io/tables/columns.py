"""Finding a table's columns by their names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hsprofile.errors import InputError, option
from hsprofile.io.database import literal


class MissingColumnError(InputError):
    """A table lacks a column that is needed, so it may be no table of posts at all."""


class Column(NamedTuple):
    """One column of a relation."""

    name: str
    value: str  # SQL for its cell as text
    nested: str = "false"  # SQL for whether the cell is a list or an object


class Relation(NamedTuple):
    """An opened table, with one row for each of the file's own, blank ones included."""

    sql: str
    columns: Sequence[Column]


def folded(name: str) -> str:
    """Names match in any letter case, with any space around them, and with a space for an underscore."""
    return name.strip().casefold().replace(" ", "_")


@dataclass(frozen=True)
class ColumnFinder:
    """Finds the column for each role, such as `author`, under the first of its names that the table has."""

    names: Mapping[str, Sequence[str]]
    required: Collection[str]
    incidental: Collection[str] = ()  # roles that are left empty, rather than refused, where the column is unusable
    has_options: bool = False  # whether the user can name another column for a role

    def find(self, header: Iterable[str]) -> dict[str, list[int]]:
        """For each role that is present, the places of the columns with its name."""
        places: dict[str, list[int]] = {}
        for place, name in enumerate(header):
            places.setdefault(folded(name), []).append(place)
        present = {role: [name for name in map(folded, names) if name in places] for role, names in self.names.items()}
        return {role: places[names[0]] for role, names in present.items() if names}

    def cells(self, columns: Sequence[Column]) -> dict[str, str]:
        """SQL for the cell of each role that is present. Refuses a column that is missing, doubled or nested."""
        found = self.find(column.name for column in columns)
        if missing := [role for role in self.required if role not in found]:
            wanted = " or ".join(self.names[role][0] for role in missing)
            shown = ", ".join(repr(column.name[:30]) for column in columns[:20]) or "nothing"
            options = " and ".join(option(f"{role}_column") for role in missing)
            advice = f". Name yours with {options}" if self.has_options else ""
            raise MissingColumnError(f"no column is named {wanted}; found {shown}{advice}")
        for role, places in found.items():
            if len(places) > 1 and role not in self.incidental:
                raise InputError(f"two columns are named {columns[places[0]].name}: rename one")
        return {role: self._cell(role, columns[places[0]]) for role, places in found.items() if len(places) == 1}

    def _cell(self, role: str, column: Column) -> str:
        message = f"the column {column.name} holds lists or objects: name a field in it, as in {column.name}.name"
        instead = "NULL" if role in self.incidental else f"error({literal(message)})"
        return f"if({column.nested}, {instead}, {column.value})"
