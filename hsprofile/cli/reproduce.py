import os
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hsprofile.authors.blocks.base import Block
from hsprofile.authors.targets import encode_labels
from hsprofile.cli import say
from hsprofile.cli.common import write_file
from hsprofile.cli.learning import Corpus, corpora
from hsprofile.cli.options.encoding import Encoding
from hsprofile.cli.options.reading import Reading
from hsprofile.cli.options.recipe import BlockOptions
from hsprofile.cli.options.values import Count, Jobs, LabelledAuthors, Names, Output
from hsprofile.errors import InputError, require
from hsprofile.locking import lock_inside
from hsprofile.paper.reproduction import inspection, writeup
from hsprofile.paper.reproduction.table import GRID, PUBLISHED, Experiment, blocks_of
from hsprofile.paper.topics import AuthorTopics
from hsprofile.paper.user2vec import User2Vec


def run(
    *,
    input: LabelledAuthors,
    output: Output,
    rows: Names = (),
    seeds: Count = 5,
    grid: bool = False,
    inspect: bool = False,
    jobs: Jobs = None,
    changes: BlockOptions = BlockOptions(),
    encoding: Encoding = Encoding(),
    reading: Reading = Reading(),
) -> None:
    """Rerun the paper's table by leave-one-out.

    Args:
        output: The folder for the tables, plots and cache.
        rows: The table's rows to run (default: all twelve).
        seeds: How many forests to grow for each row.
        grid: Also search User2Vec's 4 x 4 settings.
        inspect: Also list the author topics and map the user vectors.
    """
    names = _checked_rows(rows, grid=grid, inspect=inspect)
    require("matplotlib", extra="train")  # before the long part, not after it
    with lock_inside(output), encoding.caching(output / "cache") as runtime:
        [corpus] = corpora(input, replace(reading, lang=reading.lang or "en"), changes.options(runtime))
        _, targets = encode_labels(corpus.labels)
        blocks = {name: corpus.builder.block(name) for name in blocks_of(*names)}
        features = {name: _features(name, block, corpus) for name, block in blocks.items()}
        forest_seeds = range(changes.seed, changes.seed + seeds)
        experiment = Experiment(features=features, targets=targets, seeds=forest_seeds, jobs=jobs)

        table = writeup.records(experiment.rows(names), PUBLISHED if corpus.lang == "en" else {})
        text = f"{writeup.as_markdown(table)}\n\n{_method(changes, seeds, corpus, blocks)}\n"
        files: dict[str, str | bytes] = {"table.csv": writeup.as_csv(table), "table.png": writeup.plot(table)}
        users = {name: block for name, block in blocks.items() if isinstance(block, User2Vec)}
        if grid:
            searches = [
                experiment.search(name, user.transform_grid(corpus.feeds, GRID)) for name, user in users.items()
            ]
            text += f"\n{writeup.grid_markdown(searches)}\n"
            files["grid.csv"] = writeup.grid_csv(searches)
        if inspect:
            for name in users:
                files[f"{name}.png"] = inspection.user_map(name, features[name], np.array(corpus.labels))
            if isinstance(topics := blocks.get("author-lda"), AuthorTopics):
                is_spreader = targets == targets.max()
                files["topics.md"] = inspection.topic_table(topics, features["author-lda"], is_spreader) + "\n"
        for name, content in (files | {"table.md": text}).items():
            write_file(output / name, content)
    print(text)
    say(f"wrote table.md, {', '.join(files)} in {output}")


def _checked_rows(rows: Sequence[str], *, grid: bool, inspect: bool) -> list[str]:
    """The rows to run, in the paper's order."""
    if unknown := set(rows) - set(PUBLISHED):
        raise InputError(f"there is no row {min(unknown)!r}: choose from {', '.join(PUBLISHED)}")
    names = [name for name in PUBLISHED if name in (rows or PUBLISHED)]
    if grid and not any("user2vec" in name for name in names):
        raise InputError("--grid needs a row with User2Vec")
    if inspect and not any("user2vec" in name or "author-lda" in name for name in names):
        raise InputError("--inspect needs a row with User2Vec or Author-LDA")
    return names


def _features(name: str, block: Block, corpus: Corpus) -> Any:
    start = time.perf_counter()
    features = block.fit_transform(corpus.feeds)
    say(f"{name}: {time.perf_counter() - start:.0f} s")
    return features


def _method(changes: BlockOptions, seeds: int, corpus: Corpus, blocks: dict[str, Block]) -> str:
    builder, options = corpus.builder, corpus.builder.options
    layer = "last layer" if options.layer is None else f"layer {options.layer}"
    lines = [
        f"{len(corpus.feeds)} authors in {corpus.lang}; {seeds} forest seeds from {changes.seed}.",
        "Fitted on all authors, without labels: vocabularies, topics, User2Vec's pool and the SVM's column ranges.",
    ]
    if any(name.endswith("fasttext") for name in blocks):
        trained = f"trained on {', '.join(os.path.basename(path) for path in builder.tweets) or 'the corpus'}"
        lines.append(f"fastText: {builder.fasttext.width}-d, {changes.fasttext.name if changes.fasttext else trained}.")
    if any(name.endswith("elmo") for name in blocks):
        weights = (
            changes.elmo.name if changes.elmo else "shipped weights, pretrained on text with PAN 2021's posts in it"
        )
        lines.append(f"ELMo: {builder.elmo.width}-d, {layer}, {weights}.")
    if any(name.endswith("bert") for name in blocks):
        lines.append(f"BERT: {builder.bert.width}-d, {layer}, {builder.bert.name}.")
    lines += [f"{name}: margin {b.margin:g}, rate {b.rate:g}." for name, b in blocks.items() if isinstance(b, User2Vec)]
    return "\n".join(f"- {line}" for line in lines)
