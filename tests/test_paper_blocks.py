import gensim
import numpy as np
import pytest
from scipy import sparse
from straightforward import user_vector

import invented
from hsprofile.authors.blocks.vocabulary import words_of
from hsprofile.paper.forest import Forest
from hsprofile.paper.hinge import Pairs, Setting, fit_users
from hsprofile.paper.tokens import sentences
from hsprofile.paper.topics import AuthorTopics, infer
from hsprofile.recipes import Builder

FEEDS, LABELS = invented.feeds(20, 20)


def test_batched_user2vec_equals_one_author_at_a_time():
    rng = np.random.default_rng(0)
    authors = [Pairs(*(rng.normal(0.2, 1, (size, 10)).astype("f4") for size in (n, 30))) for n in (5, 400, 128, 129)]
    settings = [Setting(0.1, 15), Setting(1, 5), Setting(0.01, 1)]
    expected = [[user_vector(author, *setting) for setting in settings] for author in authors]
    np.testing.assert_allclose(fit_users(authors, settings), expected, atol=2e-3)


def test_a_negative_is_never_in_its_post_and_a_fifth_of_posts_are_held_out(options):
    block = Builder("en", options).block("user2vec-elmo").fit(FEEDS)
    posts = [("garden", "rain", "coffee", "ocean")] * 50
    block.pool_ = np.eye(len(block.pool_), dtype="f4")
    pairs = block.pairs(posts, np.full((200, len(block.pool_)), 2, "f4"))
    assert (len(pairs.train), len(pairs.held_out)) == (160, 40)
    drawn = {block.vocabulary_.terms[i] for i in np.concatenate(pairs).argmin(1)}
    assert len(drawn) > 10
    assert drawn.isdisjoint(posts[0])


def test_averages_weigh_posts_equally(options):
    block = Builder("en", options).block("avg-fasttext").fit(FEEDS)
    garden, ocean, tide = block.encoder_.word_vectors([("garden", "ocean", "tide")])
    np.testing.assert_allclose(block.transform([["garden", "ocean tide"]])[0], (garden + (ocean + tide) / 2) / 2, 1e-5)


def test_inference_agrees_with_gensims():
    documents = [words_of(sentences(feed, "en")) for feed in FEEDS]
    dictionary = gensim.corpora.Dictionary(documents)
    corpus = [dictionary.doc2bow(document) for document in documents]
    model = gensim.models.LdaModel(corpus, num_topics=2, passes=20, random_state=0)
    gamma, _ = model.inference(corpus)
    counts = sparse.csr_array(gensim.matutils.corpus2csc(corpus).T)
    np.testing.assert_allclose(infer(counts, model.expElogbeta.T, 0.5), gamma / gamma.sum(1, keepdims=True), atol=0.01)


def test_author_topics_find_the_two_subjects():
    mixtures = AuthorTopics(lang="en", n_topics=2, passes=20).fit(FEEDS).transform(invented.feeds(10, 20, seed=1)[0])
    assert mixtures.argmax(1).tolist() in ([0, 1] * 5, [1, 0] * 5)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_forest_predicts_exactly_as_scikit_learns(n_classes):
    rng = np.random.default_rng(0)
    values = np.c_[rng.normal(size=(200, 6)), rng.integers(2, size=(200, 30))]
    values[:10] = values[10:20]  # equal rows with other labels make impure leaves
    forest = Forest(n_trees=40)
    grown = forest.grow(sparse.csr_array(values[:100]), rng.integers(n_classes, size=100))
    forest.adopt(grown)
    values[np.arange(100, 200), forest.features_[:100]] = forest.thresholds_[:100]
    assert np.array_equal(forest.predict_proba(sparse.csr_array(values)), grown.predict_proba(values))
