"""The card that is saved with every model."""

from collections.abc import Mapping

from hsprofile.authors.profiler import Profiler


def card(recipe: str, profilers: Mapping[str, Profiler], counts: Mapping[str, Mapping[str, float]]) -> str:
    rows = "\n".join(
        f"| {lang} | {', '.join(f'{n} labelled {label}' for label, n in counts[lang].items())} "
        f"| {', '.join(profiler.blocks)} |"
        for lang, profiler in profilers.items()
    )
    return f"""# hsprofile model: {recipe}

| language | training authors | blocks |
|---|---|---|
{rows}

`manifest.json` has every setting. Training measures nothing: run `hsprofile cv` and `hsprofile audit` with the same
options, and record their figures here.

For research use. A score is a lead for review, not a finding about a person, and it holds only for authors like
those above.
"""
