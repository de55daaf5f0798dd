"""Which of a table's columns to load."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from hsprofile.errors import InputError


@dataclass(frozen=True)
class Wanted:
    """The columns to load, each under its role, from the first of its names that the table has."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[str]

    def find(self, header: Iterable[str]) -> dict[str, list[int]]:
        folded = [name.strip().casefold() for name in header]
        places = {
            role: ([i for i, name in enumerate(folded) if name == wanted.strip().casefold()] for wanted in names)
            for role, names in self.names.items()
        }
        return {role: found for role, candidates in places.items() if (found := next(filter(None, candidates), None))}

    def locate(self, header: Sequence[str]) -> dict[str, int]:
        """Each role's one column."""
        found = self.find(header)
        if missing := [self.names[role][0] for role in self.required if role not in found]:
            shown = ", ".join(repr(name[:30]) for name in header[:20]) or "nothing"
            raise InputError(
                f"no column is named {' or '.join(missing)}; found {shown}. Options can name other columns"
            )
        if twice := [header[places[0]] for places in found.values() if len(places) > 1]:
            raise InputError(f"two columns are named {twice[0]}: rename one")
        return {role: place for role, [place] in found.items()}

    def select(self, header: Sequence[str], expressions: Sequence[str]) -> str:
        sources = {role: expressions[place] for role, place in self.locate(header).items()}
        return ", ".join(f"({sources.get(role, 'NULL')})::VARCHAR AS {role}" for role in self.names)
