"""The closing message: which formats were read, and what was passed over."""

from collections import Counter

from hsprofile.errors import InputError, option
from hsprofile.io.loading import PLAIN, Loader
from hsprofile.io.rows import BLANK, UNDATED

_NAMED_TABLES = 5


def summarise(loader: Loader, n_posts: int, n_repeats: int) -> str | None:
    """None for plain tables that were read whole. Refuses an input that leaves nothing to score."""
    reasons = loader.db.sql("SELECT passed, count(*) FROM rows WHERE passed IS NOT NULL GROUP BY 1 ORDER BY 1")
    passed = Counter(dict(reasons.fetchall())) + loader.passed + Counter({"repeats of a post's id": n_repeats})
    del passed[BLANK]
    counts = ", ".join(f"{reason} ({count:,})" for reason, count in passed.items())
    remarks = [f"passed over {counts}"] if passed else []
    remarks += _unread_times(loader)
    remarks += [f"did not read {error}" for error in loader.unread[:_NAMED_TABLES]]
    if len(loader.unread) > _NAMED_TABLES:
        remarks.append(f"did not read {len(loader.unread) - _NAMED_TABLES:,} more such tables")
    name = loader.files[0] if len(loader.files) == 1 else "the input"
    if not n_posts:
        advice = f". Name the column of times with {option('time_column')}" if set(passed) == {UNDATED} else ""
        raise InputError(f"{name} has no {'posts left: ' if remarks else 'rows'}{'; '.join(remarks)}{advice}")
    if not remarks and set(loader.formats) == {PLAIN}:
        return None
    formats = " and ".join(dict.fromkeys(loader.formats))
    return "; ".join([f"read {name} as {formats}: {n_posts:,} posts", *remarks])


def _unread_times(loader: Loader) -> list[str]:
    """Times that are not understood are refused where the user relies on them."""
    query = (
        "SELECT file, rowid, unread_time, count(*) OVER () FROM rows WHERE unread_time IS NOT NULL ORDER BY 2 LIMIT 1"
    )
    for file, position, value, count in loader.db.sql(query).fetchall():
        if loader.options.has_period or loader.options.columns.time:
            raise InputError(
                f"{loader.files[file]}, data row {position - loader.starts[file] + 1}: the time {value[:40]!r} is not "
                "understood. Write times with the year first, as in 2024-01-31 18:00, or as seconds since 1970"
            )
        return [f"left out {count:,} times that are not understood, such as {value[:40]!r}: write the year first"]
    return []
