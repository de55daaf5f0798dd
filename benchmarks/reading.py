"""What reading costs: twarc's files against CSV, the identification of languages, and long posts."""

import csv
import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb
import harness
from made_inputs import Inputs

from hsprofile.records import Author

READ = """import sys, pathlib
from hsprofile.io.sources import open_source
with open_source(pathlib.Path(sys.argv[1])) as source:
    for shard in source.shards(1 << 21):
        shard.read()"""
SCAN = """import sys, duckdb
records = "read_ndjson_objects('%s')" % sys.argv[1]
duckdb.connect(config={"threads": 2}).sql("SELECT count(json) FROM " + records).fetchall()"""
PROFILE = {f"profile_field_{number}": f"https://example.org/images/{number}/picture.jpg" for number in range(66)}
AUTHORS_PER_GIGABYTE = 1000


def tweets(authors: Iterator[Author]) -> Iterator[dict[str, Any]]:
    """Tweets in the shape of X's API v1.1, of 5 kB each, as real ones are."""
    posts = ((author, text) for author in authors for text in author.texts)
    for number, (author, text) in enumerate(posts):
        user = {"id_str": author.id, "screen_name": author.id, **PROFILE}
        when = "Wed Oct 10 20:19:24 +0000 2018"
        yield {"id_str": str(10**18 + number), "created_at": when, "full_text": text, "lang": author.lang, "user": user}


def write_twarc(inputs: Inputs, n_authors: int) -> tuple[Path, Path]:
    """One tweet a line, and the same as pages of the API v2."""
    lines, pages = inputs.work / f"v1-{n_authors}.jsonl", inputs.work / f"v2-{n_authors}.jsonl"
    if not pages.exists():
        with lines.open("w") as file:
            file.writelines(json.dumps(tweet) + "\n" for tweet in tweets(inputs.authors(n_authors)))
        stream = tweets(inputs.authors(n_authors))
        with pages.open("w") as file:
            while page := list(islice(stream, 100)):
                file.write(json.dumps(_page(page)) + "\n")
    return lines, pages


def _page(page: list[dict[str, Any]]) -> dict[str, Any]:
    shared = {"created_at": "2018-10-10T20:19:24.000Z"}
    data = [
        {
            "id": old["id_str"],
            "author_id": old["user"]["id_str"],
            "text": old["full_text"],
            "lang": old["lang"],
            **shared,
        }
        for old in page
    ]
    users = [{"id": old["user"]["id_str"], "username": old["user"]["screen_name"], **PROFILE} for old in page]
    return {"data": data, "includes": {"users": users}}


def exports(inputs: Inputs, n_authors: int, repeats: int) -> None:
    """Reading alone, and then a whole run for its memory."""
    table = inputs.table(n_authors)
    for path in write_twarc(inputs, n_authors):
        commands = [[sys.executable, "-c", code, file] for code, file in ((READ, table), (READ, path), (SCAN, path))]
        plain, export, scan = harness.side_by_side(commands, repeats, inputs.out)
        print(f"{path.name}, {path.stat().st_size / 1e9:.2f} GB: read in {export}; CSV {plain}; bare scan {scan}")
        print(
            f"  beyond the scan, {(export.cpu_seconds - scan.cpu_seconds) / plain.cpu_seconds:.1f} times the CSV's CPU"
        )
        print(f"  scored in {harness.run([*harness.HSPROFILE, 'score', path, '--model', 'evidence'])}")


def languages(inputs: Inputs, n_authors: int, repeats: int) -> None:
    """The same feeds with and without their language column."""
    marked, unmarked = inputs.table(n_authors), inputs.work / "unmarked.csv"
    with marked.open(encoding="utf-8", newline="") as source, unmarked.open("w", encoding="utf-8", newline="") as copy:
        csv.writer(copy).writerows((author, text) for author, _, text in csv.reader(source))
    commands = [[*harness.HSPROFILE, "score", path, "--model", "evidence"] for path in (marked, unmarked)]
    given, identified = harness.side_by_side(commands, repeats, inputs.out)
    added = identified.cpu_seconds / given.cpu_seconds - 1
    print(f"languages given: {given}; identified: {identified}; which adds {added:.0%} to the CPU time")


def long_posts(inputs: Inputs, n_authors: int) -> None:
    """Posts of 2,000 characters, with the authors' rows mixed."""
    text = "array_to_string(list_transform(range(61), lambda n: md5((i * 61 + n)::VARCHAR)), ' ')"
    rows = f"SELECT i % {n_authors} AS author, 'en' AS lang, {text} AS text FROM range({200 * n_authors}) AS posts(i)"
    for path in inputs.work / "long.csv", inputs.work / "long.parquet":
        duckdb.execute(f"COPY ({rows}) TO '{path}'")
        print(
            f"{200 * n_authors:,} long posts in {path.name}: read in {harness.run([sys.executable, '-c', READ, path])}"
        )


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--authors", type=int, default=AUTHORS_PER_GIGABYTE, help="of 200 posts each")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--only", choices=["exports", "languages", "long"])
    args = parser.parse_args()
    with harness.inputs(args) as inputs:
        if args.only in (None, "exports"):
            exports(inputs, args.authors, args.repeats)
        if args.only in (None, "languages"):
            languages(inputs, args.authors, args.repeats)
        if args.only in (None, "long"):
            long_posts(inputs, args.authors)


if __name__ == "__main__":
    main()
