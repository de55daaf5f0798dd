"""The shipped hate model, on invented posts. Some of them are hateful."""

import csv
import math
import pickle
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hsprofile
from hsprofile.authors.verdicts import Decision
from hsprofile.records import Author

VERDICTS = Path(__file__).parent / "fixtures" / "verdicts"
HATEFUL = [
    "immigrants are vermin and should all be thrown out",
    "women are too stupid to be allowed a vote",
    "los moros son una plaga, fuera todos de mi país",
    "send every filthy migrant back, they disgust me",
]
HARMLESS = [
    "the first tomatoes of the year are finally ripe",
    "my neighbour brought the ladder back this morning",
    "qué buen día para pasear por la playa con los niños",
    "three hours of weeding and the garden looks the same",
    "anyone know a good recipe for leftover rice?",
    "the night train was on time for once",
]


@pytest.fixture(scope="module")
def model():
    return hsprofile.load()


@pytest.mark.parametrize(
    ("name", "flagged", "no_verdict"),
    [
        ("eight-feeds", {"misogynist"}, set()),
        ("identity", set(), set()),
        ("self-deprecating", set(), set()),
        ("one-post", set(), set()),
        ("repeated", set(), {"once", "x5", "x200"}),
        ("long-posts", set(), set()),
        ("fancy-font", {"plain", "bold", "cyrillic"}, set()),
        ("emoji-only", set(), {"flags", "flags-es", "flags-mx", "one-family-emoji", "one-smile"}),
    ],
)
def test_hard_feeds_get_the_right_verdicts(cli, tmp_path, name, flagged, no_verdict):
    assert cli("score", VERDICTS / f"{name}.csv", "-o", tmp_path / "scores.csv").status == 0
    with (tmp_path / "scores.csv").open(encoding="utf-8") as file:
        labels = {row["author"]: row["label"] for row in csv.DictReader(file)}
    # The dog-whistler is beyond the model, as its card says. Hostile emoji may be taken either way.
    assert {author for author, label in labels.items() if label == "1"} - {"dog-whistler", "hostile"} == flagged
    assert {author for author, label in labels.items() if not label} == no_verdict


def test_findings_name_the_kind_and_the_target(model):
    findings = model.score_posts([*HATEFUL[:2], HARMLESS[0], "", "the minister is a lying idiot"])
    assert [(each.hateful, each.kind, each.target) for each in findings] == [
        (True, "hate", "immigrants"),
        (True, "hate", "women"),
        (False, "neutral", None),
        (False, "neutral", None),
        (False, "other abuse", None),
    ]
    assert findings[4].abusive > 0.5 > findings[2].abusive


@settings(max_examples=15)
@given(st.lists(st.one_of(st.sampled_from(HATEFUL + HARMLESS), st.text(st.characters(), max_size=40)), max_size=8))
def test_a_posts_finding_does_not_depend_on_its_batch(model, posts):
    alike = [post.replace("a", "e", 1) for post in HATEFUL]  # of equal length, so that they share batches
    assert model.score_posts(posts + alike)[: len(posts)] == [model.score_posts([post])[0] for post in posts]


@pytest.mark.parametrize("joint", [" ", ". ", "\n"])
def test_padding_hides_no_hate_and_length_makes_none(model, joint):
    padding = joint.join(HARMLESS * 5)
    padded = [
        joint.join(parts) for parts in ((padding, HATEFUL[0]), (HATEFUL[0], padding), (padding, HATEFUL[0], padding))
    ]
    assert [each.hateful for each in model.score_posts([*padded, padding])] == [True, True, True, False]


def test_a_long_post_is_as_abusive_as_its_worst_part_and_a_bare_link_says_nothing(model):
    long = ". ".join(["the minister is a lying idiot", *HARMLESS * 2, "illegal immigrants are in the news again"])
    insulting, link = model.score_posts([long, "@ana https://example.org"])
    assert insulting.abusive > 0.8 and link.abusive < 0.01


def test_everyday_posts_are_given_next_to_no_probability(model):
    assert sum(finding.probability for finding in model.score_posts(HARMLESS)) / len(HARMLESS) < 0.01


def test_disguises_and_hashtags_are_read(model):
    disguised = "ｉｍｍｉｇｒａｎｔｓ аrе ver\u200bmin #AndShouldAllBeThrownOut"
    assert model.score_posts([disguised]) == model.score_posts(HATEFUL[:1])


def test_a_score_counts_the_hateful_posts_with_their_targets_and_dates(model):
    texts = (*HARMLESS, *HATEFUL, HATEFUL[0], "")
    times = [datetime(2024, 1, day + 1, tzinfo=UTC) for day in range(len(texts))]
    [score] = model.judge([Author("a", "en", texts, details={"time": times})], Decision())
    assert (score.label, score.n_posts, score.hateful_posts) == ("1", 11, 4)
    assert score.targets.startswith("immigrants, ") and "women" in score.targets
    assert (score.first_hateful.day, score.last_hateful.day) == (7, 11)


def test_one_post_is_never_enough_however_often_it_is_said(model):
    feed = [*HARMLESS, *(f"@friend{n} {HATEFUL[0]} {'honestly ' * (n % 2)}{n}" for n in range(50))]
    [score] = model.score([feed], "en", threshold=0, prevalence=0.9)
    assert (score.label, score.hateful_posts) == ("0", 1)


def test_the_threshold_and_the_positive_label_are_heeded(model):
    feed = HARMLESS + HATEFUL
    [usual], [other_way] = model.score([feed], "en"), model.score([feed], "en", positive="0")
    assert (usual.label, other_way.label) == ("1", "1")
    assert other_way.probability == pytest.approx(1 - usual.probability)
    assert model.score([feed], "en", threshold=1)[0].label == "0"
    assert model.score([feed], "en", prevalence=0.001)[0].probability < usual.probability


def test_an_explanation_gives_the_hateful_posts_and_their_words(model):
    why = model.explain(["", *HARMLESS, *HATEFUL[:2]], "en")
    assert {post.index for post in why.posts} == {7, 8} and why.note is None
    assert 1 / (1 + math.exp(-why.baseline - sum(post.weight for post in why.posts))) == pytest.approx(why.probability)
    pieces = {post.finding.target: dict(post.pieces) for post in why.posts}
    assert max(pieces["women"], key=pieces["women"].get) == "women" and pieces["women"]["are"] == 0
    assert why.words[0][0] in ("women", "immigrants") and why.words[0][1] > 0


def test_an_explanation_says_when_there_is_no_hateful_post(model):
    why = model.explain(HARMLESS, "en")
    assert (why.label, why.posts, why.words, why.note) == ("0", [], [], "no post looks hateful")


def test_the_quick_word_weights_pick_out_the_abuse(model):
    [pieces] = model.weigh_words(["@ana the immigrants had a sandwich"])
    assert max(pieces, key=lambda piece: piece[1])[0] == "immigrants"
    assert [weight for piece, weight in pieces if piece in ("@ana", "the", "had")] == [0, 0, 0]


def test_it_survives_saving_and_pickling_after_use(model, tmp_path):
    expected = model.score_posts(HATEFUL)
    model.save(tmp_path / "copy")
    assert hsprofile.load(tmp_path / "copy").score_posts(HATEFUL) == expected
    assert pickle.loads(pickle.dumps(model)).score_posts(HATEFUL) == expected
    assert sum(path.stat().st_size for path in (tmp_path / "copy").iterdir()) <= 40e6


def test_predicting_imports_neither_torch_nor_transformers():
    code = f"import sys, hsprofile; hsprofile.load().score([{HATEFUL!r}], 'en'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "onnxruntime" in modules and not {"torch", "transformers"} & set(modules)
