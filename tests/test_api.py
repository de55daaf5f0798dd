import math
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hsprofile
import invented
from hsprofile.authors.explanation import is_explainable
from hsprofile.recipes import Builder

ROOT = Path(__file__).parents[1]
FEEDS, LABELS = invented.feeds(20, 40)


@pytest.fixture(scope="module", params=["evidence", "deep"])
def model(request, options):
    profiler = Builder("en", options).profiler(request.param).fit(FEEDS, LABELS)
    return hsprofile.Model.of(profiler)


@given(
    st.lists(st.one_of(st.sampled_from(FEEDS[0] + FEEDS[1]), st.text(max_size=20)), max_size=30),
    st.sampled_from([None, 0.05]),
)
def test_an_explanation_is_the_models_own_arithmetic(model, posts, prevalence):
    posts = [*posts, "violin concert"]
    found = model.explain(posts, "en", prevalence=prevalence)
    log_odds = found.baseline + sum(post.weight for post in found.posts)
    assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(found.probability, abs=1e-5)
    assert all(post.text == posts[post.index] for post in found.posts)


def test_the_post_and_the_words_that_stand_out_come_first(model):
    found = model.explain([*FEEDS[0][:8], "", "lovely ocean, harbour today"], "en", n_posts=1)
    [post] = found.posts
    assert post.index == 9
    assert {piece for piece, _ in sorted(post.pieces, key=lambda pair: pair[1])[2:]} == {"ocean,", "harbour"}
    words = [word for word, _ in model.explain(FEEDS[1], "en").words]
    assert words[0] in invented.WORDS["en"]["1"].split()
    assert {"lovely", "the", "#user#", "!"} & set(words) == {"lovely"}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_data_frame_in_gives_one_out(model, frame):
    table = frame({"User": ["007"] * 40 + ["8"] * 40, "text": FEEDS[0] + FEEDS[1]})
    scores = model.score_table(table, "en", columns={"author": "user"})
    assert isinstance(scores, frame)
    assert list(scores["author"]) == ["8", "007"]
    assert list(scores["probability"]) == [score.probability for score in model.score([FEEDS[1], FEEDS[0]], "en")]


@pytest.mark.parametrize(
    ("feeds", "lang", "message"),
    [
        (FEEDS[0], "en", "list of strings"),
        ([[None]], "en", "list of strings"),
        ([{"text": "a"}], "en", "list of strings"),
        ([pd.DataFrame({"text": ["a"]})], "en", "list of strings"),
        (pd.DataFrame({"text": ["a"]}), "en", "score_table"),
        (FEEDS, "fr", "no language 'fr'"),
        (FEEDS, None, "no language"),
    ],
)
def test_mistakes_are_named(model, feeds, lang, message):
    with pytest.raises(hsprofile.HsprofileError, match=message):
        model.score(feeds, lang)


def test_pandas_containers_and_generators(model):
    assert [score.author for score in model.score(pd.Series(FEEDS[:2], ["ana", "bo"]), "en")] == ["ana", "bo"]
    assert model.explain(iter(FEEDS[0]), "en") == model.explain(FEEDS[0], "en")
    table = pd.DataFrame({"author": "ana", "text": FEEDS[0], "month": pd.Period("2020-01")})
    assert model.score_table(table, "en").n_posts.tolist() == [40]


def test_feeds_and_labels_must_pair_up():
    with pytest.raises(hsprofile.HsprofileError, match="19 feeds but 20 labels"):
        hsprofile.recipe("evidence", "en").fit(FEEDS[1:], LABELS)


def test_a_forest_does_not_pretend_to_explain():
    paper = hsprofile.load("paper")
    assert not is_explainable(paper.profilers["en"])
    with pytest.raises(hsprofile.HsprofileError, match="cannot be traced"):
        paper.explain(FEEDS[0], "en")


def test_grid_search_reaches_the_blocks_settings():
    from sklearn.model_selection import GridSearchCV

    recipe = hsprofile.recipe("paper", "en", features=["bow"], classifier="svm")
    search = GridSearchCV(recipe, {"bow__max_terms": [1, 100]}, cv=2, scoring="roc_auc").fit(
        FEEDS, np.array(LABELS, int)
    )
    assert search.best_params_ == {"bow__max_terms": 100}
