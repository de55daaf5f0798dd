"""What every block promises. A block added to `BLOCKS` is tested here with no further work."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone

import invented
from hsprofile.authors.blocks.base import AdditiveBlock, join
from hsprofile.authors.blocks.post_rates import ClassifierRates
from hsprofile.authors.feed import canonical
from hsprofile.errors import InputError
from hsprofile.recipes import BLOCKS, Builder
from hsprofile.storage import parts as storage

TRAINING, _ = invented.feeds()
for feed in TRAINING[:2]:
    feed.append("zanzibar violin zanzibar")
NEW = [*invented.feeds(3, 9, seed=1)[0], invented.feeds(1, 80, seed=2)[0][0], [], [""], ["😎"], ["the", "x" * 500]]


@pytest.fixture(scope="module", params=list(BLOCKS))
def block(request, options):
    return Builder("en", options).block(request.param).fit(TRAINING)


def rows(block, feeds):
    return join([block.transform(feeds)]).toarray()


def test_every_feed_gets_one_finite_row(block):
    features = rows(block, NEW)
    assert len(features) == len(NEW)
    assert np.isfinite(features).all()
    assert not np.array_equal(features[0], features[3])


def test_other_authors_change_nothing(block):
    assert np.array_equal(rows(block, NEW), np.concatenate([rows(block, [feed]) for feed in NEW]))
    assert np.array_equal(rows(block, NEW[::-1])[::-1], rows(block, NEW))


@settings(max_examples=10)
@given(feed=st.lists(st.one_of(st.sampled_from(TRAINING[0]), st.text(max_size=30)), max_size=12), rng=st.randoms())
def test_post_order_and_blank_posts_change_nothing(block, feed, rng):
    assert np.array_equal(rows(block, [[*rng.sample(feed, len(feed)), "", " "]]), rows(block, [feed]))


def test_mistakes_are_named(block):
    with pytest.raises(InputError, match="list of strings"):
        block.transform(["all of an author's posts in one string"])
    with pytest.raises(InputError, match="not fitted"):
        clone(block).transform(NEW)
    with pytest.raises(InputError, match="no posts"):
        clone(block).fit([[""], []])


def test_raw_mentions_links_and_tags_read_as_masks(block):
    raw, masked = ["@ana tide & roses https://example.org #sea"], ["#USER# tide &amp; roses #URL# #HASHTAG#"]
    if isinstance(block, ClassifierRates):  # the post classifier reads a tag's words
        masked = ["#USER# tide &amp; roses #URL# sea"]
    assert np.array_equal(rows(block, [raw]), rows(block, [masked]))


def test_fitting_repeats_ignores_labels_and_treats_training_authors_as_new_ones(block):
    features = clone(block).fit_transform(TRAINING, np.arange(len(TRAINING)) % 3)
    assert np.array_equal(join([features]).toarray(), rows(block, TRAINING))


def test_it_survives_saving_and_keeps_no_rare_term(block, tmp_path):
    storage.save(tmp_path / "saved", "block", {}, {"en": block}, "")
    assert np.array_equal(rows(storage.load(tmp_path / "saved", "block")[1]["en"], NEW), rows(block, NEW))
    content = b"".join(path.read_bytes() for path in (tmp_path / "saved").iterdir())
    if isinstance(block, ClassifierRates):  # its encoder knew such words before it met these authors
        content = content.replace(block.classifier.reader.vocabulary.tobytes(), b"")
    assert not any(text.encode() in content for text in ("zanzibar", '"zan"', "violin", TRAINING[0][0]))


def test_it_can_be_sent_to_a_worker(block):
    assert np.array_equal(rows(block, NEW), rows(pickle.loads(pickle.dumps(block)), NEW))


@pytest.mark.parametrize("name", ["unigrams", "ngram-evidence", "encoder-evidence", "mean-embedding"])
def test_an_additive_blocks_shares_add_up(name, options):
    block = Builder("en", options).block(name).fit(TRAINING)
    assert isinstance(block, AdditiveBlock)
    for feed in map(canonical, [*NEW, ["violin concert", "tide"]]):
        features = rows(block, [feed])[0]
        weights = np.random.default_rng(0).normal(size=len(features))
        assert block.shares(feed, weights).posts.sum() == pytest.approx(features @ weights, abs=1e-6)
