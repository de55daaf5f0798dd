"""The cases with XML files are ones that PAN's own evaluator was observed on."""

import pytest

import invented

A, B = '<author id="a" lang="en" type="0"/>', '<author id="b" lang="en" type="1"/>'
TRUTH = "a:::0\nb:::1\n"


@pytest.fixture
def evaluate(cli, tmp_path):
    def run(files, truth=TRUTH):
        for name, content in {"../truth/en/truth.txt": truth, **files}.items():
            path = (tmp_path / "predictions" / name).resolve()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode())
        return cli("evaluate", "-p", tmp_path / "predictions", "-t", tmp_path / "truth", "-o", tmp_path)

    return run


@pytest.mark.parametrize(
    ("files", "truth", "value"),
    [
        ({"en/b.xml": B}, TRUTH, "1.0000"),
        ({"en/other.txt": "\ufeff<?xml version='1.0'?><user type='1' id='b'/>"}, TRUTH, "1.0000"),
        ({}, TRUTH, "0.5000"),
        ({"en/b.xml": B, "en/c.xml": B.replace('"b"', '"c"'), "stray.yml": "x"}, TRUTH, "1.0000"),
        ({"en/b.xml": B.replace('"b"', '"B"')}, TRUTH, "0.5000"),
        ({"en/b.xml": B.replace('"1"', '"1.0"')}, TRUTH, "0.5000"),
        ({"en/b.xml": B.replace('"1"', '" 1"')}, TRUTH, "0.5000"),
        ({"en/b.xml": B.replace('"1"', '"ni"')}, "a:::0\nb:::NI", "1.0000"),
        ({"en/b.xml": B}, "\ufeffa:::0 \r\n\r\nb:::1:::x\r\n", "1.0000"),
        ({}, "a:::0\n" + "".join(f"x{i}:::1\n" for i in range(31)), "0.0313"),
    ],
)
def test_agrees_with_the_official_evaluator(evaluate, tmp_path, files, truth, value):
    assert value in evaluate({"en/a.xml": A} | files, truth).out
    expected = f'measure{{\n\tkey:"lang" \n\tvalue:"en"\n}}\nmeasure{{\n\tkey:"type" \n\tvalue:"{value}"\n}}\n'
    assert (tmp_path / "evaluation.prototext").read_text() == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"en/b.xml": B, "en/again.xml": B}, "both predict b"),
        ({"en/a.xml": A, "en/.DS_Store": "x"}, ".DS_Store is not a prediction"),
        ({"en/folder/a.xml": A}, "folder is not a prediction"),
        ({"a.xml": A}, "no en or es folder"),
    ],
)
def test_says_why_where_the_official_one_fails(evaluate, files, message):
    result = evaluate(files)
    assert result.status == 1
    assert message in result.err


def test_two_languages_with_spanish_first(evaluate, tmp_path):
    result = evaluate({"en/a.xml": A, "en/b.xml": B, "es/a.xml": A, "../truth/es/truth.txt": TRUTH})
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in result.out.splitlines()]
    assert cells[2:5] == [
        ["es", "0.5000", "0.095 to 0.905", "1 of 2"],
        ["en", "1.0000", "0.342 to 1.000", "2 of 2"],
        ["mean", "0.7500", "", ""],
    ]
    assert ["true 1", "0", "0", "1"] in cells
    text = (tmp_path / "evaluation.prototext").read_text()
    assert text.index('"es"') < text.index('"en"')


@pytest.mark.parametrize(("name", "truth"), [("gold.txt", TRUTH), ("gold.csv", "author,lang,label\na,en,0\nb,en,1")])
def test_the_truth_can_be_one_file_of_any_name(evaluate, cli, tmp_path, name, truth):
    evaluate({"en/a.xml": A})
    (tmp_path / name).write_text(truth)
    assert "1 of 2" in cli("evaluate", "-p", tmp_path / "predictions", "-t", tmp_path / name).out


def table(path, labels, probabilities=None, lang="en"):
    cells = zip(labels, probabilities or [""] * len(labels), strict=True)
    rows = [(f"a{n}", lang, *row) for n, row in enumerate(cells)]
    return invented.write_csv(path, rows, ("author", "lang", "label", "probability"))


def rows_of(result):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in result.out.splitlines()]


@pytest.mark.parametrize(("no", "yes"), [("False", "True"), ("no", "YES")])
def test_true_and_yes_are_label_1(evaluate, cli, tmp_path, no, yes):
    evaluate({"en/a.xml": A, "en/b.xml": B})
    rows = [("a", "en", "roses", no), ("a", "und", "🌹", no), ("b", "en", "tide", yes)]
    result = cli("evaluate", "-p", tmp_path / "predictions", "-t", invented.write_csv(tmp_path / "posts.csv", rows))
    assert ["mean", "1.0000", "", ""] in rows_of(result)


def test_other_names_for_the_labels_are_refused(evaluate):
    for truth in "a:::fine\nb:::hate", "a:::0\nb:::hate":
        assert "use the same labels" in evaluate({"en/a.xml": A, "en/b.xml": B}, truth).err


def test_a_table_of_scores_adds_auc(cli, tmp_path):
    truth = table(tmp_path / "truth.csv", "11100000", lang="")
    scores = table(tmp_path / "scores.csv", [*"1001000", ""], [0.9, 0.4, 0.2, 0.6, 0.3, 0.1, 0.1, ""])
    rows = rows_of(cli("evaluate", "-p", scores, "-t", truth))
    assert ["en", "1", "0.500", "0.333", "0.400", "0.467", "0.625", "0.750"] in rows
    assert ["en", "predicted 0", "predicted 1", "predicted (no verdict)"] in rows
    assert sorted(path.name for path in tmp_path.iterdir()) == ["scores.csv", "truth.csv"]


def test_auc_is_given_only_for_the_label_that_the_probability_is_of(cli, tmp_path):
    truth = table(tmp_path / "truth.csv", "aabb")
    for probabilities, auc in ([0.1, 0.2, 0.7, 0.8], "1.000"), ([0.9, 0.8, 0.7, 0.8], ""):
        scores = table(tmp_path / "scores.csv", "aabb", probabilities)
        rows = rows_of(cli("evaluate", "-p", scores, "-t", truth, "--positive", "B"))
        assert ["en", "b", *["1.000"] * 4, "0.500", auc] in rows


def test_two_runs_are_compared_on_the_authors_where_they_differ(cli, tmp_path):
    truth = table(tmp_path / "truth.csv", "1111100000")
    first, second = table(tmp_path / "first.csv", "0000011000"), table(tmp_path / "second.csv", "1111100001")
    assert rows_of(cli("evaluate", "-p", first, "-p", second, "-t", truth))[-1] == ["en", "+0.6000", "1", "7", "0.0703"]
