import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_misreads import CASES
from test_pan import read

import hsprofile
import invented
from hsprofile.io.languages.settling import settle, settle_singly
from hsprofile.io.options import Grouping

ENGLISH = [f"we walked along the river on day {n} and it was lovely" for n in range(8)] + ["who wants some cake today"]
SPANISH = ["hoy hace muy buen tiempo en la playa", "mañana vamos a comer con mis padres"]
FRENCH = [
    "Mon voisin nous a fait du pain, quel homme gentil",
    "Nous avons enfin terminé la clôture du jardin hier soir",
]
SLANG = ["im so proud of you", "u cant save em all", "por eso estas aqui", "lit af", "jajaja", "👍", "𝐰𝐡𝐚𝐭 𝐚 𝐝𝐚𝐲", ""]


def shapes(authors):
    return [(author.id, author.lang, len(author.texts), len(author.foreign)) for author in authors]


def test_a_language_is_found_where_none_is_given():
    assert shapes(read(CASES / "no-lang.csv", grouping=Grouping.BY_LANGUAGE)) == [("misogynist", "es", 32, 0)]


def test_tags_that_name_no_language_make_no_authors():
    found = read(CASES / "twitter-lang-codes.csv", grouping=Grouping.BY_LANGUAGE)
    assert shapes(found) == [("example-gardener", "en", 17, 0), ("example-ranter", "en", 12, 0)]


@pytest.mark.parametrize("name", ["fancy-font.csv", "emoji-only.csv"])
def test_styled_letters_and_emoji_are_never_foreign(name):
    for author in read(CASES / name, grouping=Grouping.BY_PERSON):
        assert {*settle(author.texts, [""] * len(author.texts), Grouping.BY_PERSON).langs} == {"en"}


@pytest.mark.parametrize("mark", ["", "tl", "ht"])
def test_slang_is_never_foreign_whatever_its_mark(mark):
    in_a_feed = settle(ENGLISH + SLANG, ["en"] * len(ENGLISH) + [mark] * len(SLANG), Grouping.BY_PERSON).langs
    assert {*in_a_feed, *settle_singly(SLANG, [mark] * len(SLANG))} <= {"en", "es"}


def test_a_feed_in_another_language_than_marked_gets_no_verdict_and_is_no_failure(tmp_path, cli):
    result = cli("score", CASES / "wrong-language.csv", "--model", "evidence", "-o", tmp_path / "a.csv")
    assert (result.status, "12 posts in other languages" in result.err) == (0, True)
    assert [(row["probability"], row["label"], row["note"][-31:]) for row in invented.read_csv(tmp_path / "a.csv")] == [
        ("", "", f"are marked '{mark}', but are in '{lang}'"[-31:])
        for mark, lang in (("en", "de"), ("es", "en"), ("es", "fr"))
    ]
    [score] = hsprofile.load("evidence").score([ENGLISH], "es")
    assert (score.label, "marked 'es'" in score.note) == (None, True)


@pytest.mark.parametrize("marked", [True, False])
def test_a_person_is_one_author_or_one_for_each_language(tmp_path, marked):
    posts = [(lang, text) for lang, texts in (("en", ENGLISH), ("es", SPANISH), ("fr", FRENCH)) for text in texts]
    rows = [("ana", lang * marked, text, "") for lang, text in posts] + [
        ("zoe", "fr" * marked, text, "") for text in FRENCH
    ]
    path = invented.write_csv(tmp_path / "a.csv", rows)
    *apart, zoe = read(path, grouping=Grouping.BY_LANGUAGE)
    assert shapes(apart) == [("ana", "en", 9, 2), ("ana", "es", 2, 0)]
    assert (zoe.lang, zoe.failed, zoe.foreign_posts) == ("fr", False, 2)
    ana, _ = read(path, grouping=Grouping.BY_PERSON)
    assert [(post.lang, post.text) for post in (*ana.posts, *ana.foreign)] == posts


def test_one_wrong_mark_among_unmarked_posts_costs_no_verdict():
    texts = [*ENGLISH, "I went to the shop this morning and bought some bread for my dear old grandmother"]
    assert settle(texts, [""] * 9 + ["es"], Grouping.BY_PERSON) == (["en"] * 10, None)


def test_a_few_marked_posts_do_not_set_the_language_of_the_unmarked_ones():
    texts = ["bus late again, what a joke", "chips for dinner", "lit af", *ENGLISH[-2:], *FRENCH]
    assert settle(texts, [""] * 5 + ["fr"] * 2, Grouping.BY_PERSON).langs == ["en"] * 5 + ["fr"] * 2


def test_a_few_foreign_posts_are_found_in_a_long_feed():
    texts = [f"nice weather, day {n}" for n in range(100)] + ENGLISH * 10 + FRENCH
    assert settle(texts, [""] * len(texts), Grouping.BY_LANGUAGE).langs == ["en"] * 190 + ["fr"] * 2


def test_predict_trusts_a_corpus_and_score_does_not(tmp_path, cli):
    for lang, texts in ("en", FRENCH * 3), ("es", SPANISH * 3):
        (tmp_path / "pan" / lang).mkdir(parents=True)
        (tmp_path / "pan" / lang / "ana.xml").write_bytes(invented.author_xml(texts))
    assert cli("predict", "-i", tmp_path / "pan", "-o", tmp_path / "out", "--model", "evidence").status == 0
    assert len(list((tmp_path / "out").glob("e?/ana.xml"))) == 2
    assert "marked 'en', but are in 'fr'" in cli("score", tmp_path / "pan", "--model", "evidence").out
    assert shapes(read(tmp_path / "pan", grouping=Grouping.BY_PERSON)) == [("ana", "es", 6, 6)]


def test_a_data_frame_takes_the_same_options():
    frame = pd.DataFrame({"author": "7", "handle": "ana", "text": ENGLISH + FRENCH})
    frame["when"] = pd.date_range("2024-01-01", periods=len(frame), tz="Europe/Madrid")
    with pytest.warns(UserWarning, match=r"outside the period \(2\)"):
        scores = hsprofile.load("evidence").score_table(frame, columns={"time": "when"}, since="2024-01-02")
    assert scores[["lang", "handle", "n_posts", "foreign_posts"]].values.tolist() == [["en", "ana", 7, 2]]


@given(
    st.lists(st.tuples(st.sampled_from(ENGLISH + SPANISH + FRENCH + SLANG), st.sampled_from(["", "en", "es", "fr"]))),
    st.randoms(),
)
def test_a_posts_language_does_not_depend_on_the_order(posts, rng):
    def settled(pairs):
        langs, objection = settle([text for text, _ in pairs], [mark for _, mark in pairs], Grouping.BY_LANGUAGE)
        return sorted(zip(pairs, langs, strict=True)), objection

    assert settled(posts) == settled(rng.sample(posts, len(posts)))
