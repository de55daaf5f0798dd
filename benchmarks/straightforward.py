"""The paper's model as one would first write it, with the shipped weights: straightforward.py IN OUT

Whole posts go through Twokenize, ELMo runs on padded batches with no per-word cache, each author has an optimiser loop
of their own, and gensim infers topics post by post.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gensim
import numpy as np
import torch
import twokenize

from hsprofile.authors.blocks.base import join
from hsprofile.authors.task_model import TaskModel
from hsprofile.io.predictions import PredictionFolder, writing_predictions
from hsprofile.io.sources import open_source, read_all
from hsprofile.paper import hinge
from hsprofile.paper.elmo.characters import BEGIN, END
from hsprofile.paper.elmo.network import BiLM
from hsprofile.records import Author
from hsprofile.text.masking import mask
from hsprofile.text.stopwords import STOP_WORDS

POSTS_PER_BATCH = 64  # AllenNLP's default


def tokenise(post: str, lang: str) -> tuple[str, ...]:
    text = mask(post).lower().replace("#user#", " @user ").replace("#url#", " @url ").replace("#hashtag#", " @hashtag ")
    tokens = (f"#{token[1:]}#" if token.startswith("@") else token for token in twokenize.tokenize(text))
    return tuple(token for token in tokens if token not in STOP_WORDS[lang])


def elmo_vectors(network: BiLM, posts: Sequence[tuple[str, ...]]) -> np.ndarray:
    """Padding is computed on as words are. That it also reaches the backward LSTM changes no timing."""
    vectors = []
    for start in range(0, len(posts), POSTS_PER_BATCH):
        batch = posts[start : start + POSTS_PER_BATCH]
        length = max(map(len, batch))
        words = [word for post in batch for word in (*post, *[END] * (length - len(post)))]
        padded = (np.arange(len(words)) + 2).reshape(len(batch), length).tolist()
        states = torch.cat(network.contextualise(network.embed([BEGIN, END, *words]), padded, 2), 1)
        vectors += [rows[: len(post)] for rows, post in zip(torch.split(states, length), batch, strict=True)]
    return torch.cat(vectors).numpy()


def user_vector(pairs: hinge.Pairs, rate: float, margin: float) -> np.ndarray:
    """One author, with autograd and torch's own Adam. The tests hold the batched version to this."""
    train, held_out = map(torch.from_numpy, pairs)
    user = torch.zeros(train.shape[1], requires_grad=True)
    optimiser, best, best_loss, waited = torch.optim.Adam([user], rate), np.zeros(len(user)), np.inf, 0
    for _ in range(hinge.MAX_EPOCHS):
        for batch in torch.split(train, hinge.BATCH_SIZE):
            optimiser.zero_grad()
            torch.autograd.backward((margin - batch @ user).relu().mean())
            optimiser.step()
        if (loss := (margin - held_out @ user).relu().mean().item()) < best_loss:
            best, best_loss, waited = user.detach().numpy().copy(), loss, 0
        elif (waited := waited + 1) == hinge.PATIENCE:
            break
    return best


def topic_model(block: Any) -> Any:
    terms = dict(enumerate(block.vocabulary_.terms))
    model = gensim.models.AuthorTopicModel(id2word=terms, num_topics=block.n_topics, random_state=0)
    model.expElogbeta = block.topics_.T.astype(float)
    return model


def main(source: Path, target: Path) -> None:
    with open_source(source) as corpus, writing_predictions(target, corpus) as folder:
        predict(read_all(corpus), folder)


def predict(authors: list[Author], folder: PredictionFolder) -> None:
    profiler: Any
    for lang, profiler in TaskModel.open("paper").profilers.items():
        bow, char3, users, topics = profiler.blocks.values()
        weights = {name: torch.from_numpy(array) for name, array in users.encoder_.weights.items()}
        network, lda = BiLM(users.encoder_.options, weights, xp=torch), topic_model(topics)
        for author in (author for author in authors if author.lang == lang):
            posts = [tokens for post in author.texts if (tokens := tokenise(post, lang))]
            trigrams = {text[i : i + 3] for text in map(" ".join, posts) for i in range(len(text) - 2)}
            counts = (topics.vocabulary_.columns(post) for post in posts)
            documents = [[*zip(*np.unique(ids[ids >= 0], return_counts=True), strict=True)] for ids in counts]
            mixture = gensim.matutils.sparse2full(lda.get_new_author_topics(documents, 0), topics.n_topics)
            user = user_vector(users.pairs(posts, elmo_vectors(network, posts)), users.rate, users.margin)
            words = bow.vocabulary_.count([{word for post in posts for word in post}])
            features = join([words, char3.vocabulary_.count([trigrams]), user[None], mixture[None]])
            folder.write(author.id, lang, profiler.classes_[profiler.classifier.predict_proba(features).argmax()])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
