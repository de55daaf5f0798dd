"""The command line's frame: how options are spelled, and what a wrong one gets."""

from pathlib import Path

import pytest

from hsprofile.cli.commands import SUMMARIES, application


def parsed(line):
    return application().parse_args(line.split(), exit_on_error=False)[1].arguments


@pytest.mark.parametrize("command", SUMMARIES)
def test_every_command_has_help(cli, command):
    result = cli(command, "--help")
    assert (result.status, f"Usage: hsprofile {command}" in result.out) == (0, True)


def test_lists_are_given_with_spaces_commas_or_the_flag_again():
    arguments = parsed("cv -i in --tweets a b --posts 5,20 --tweets c --features BOW,char3 --layer -1")
    assert arguments["changes"].tweets == (Path("a"), Path("b"), Path("c"))
    assert (arguments["changes"].features, arguments["changes"].layer) == (("bow", "char3"), -1)
    assert arguments["posts"] == (5, 20)


def test_tiras_variables_yield_to_flags_and_an_empty_variable_is_unset(cli, monkeypatch):
    monkeypatch.setenv("inputDataset", "tira-in")
    monkeypatch.setenv("TIRA_OUTPUT_DIR", "tira out")
    assert (parsed("predict")["input"], parsed("predict")["output"]) == ([Path("tira-in")], Path("tira out"))
    assert parsed("predict -i mine")["input"] == [Path("mine")]
    monkeypatch.setenv("TIRA_OUTPUT_DIR", "")
    assert cli("predict").status == 2


@pytest.mark.parametrize(
    "line", ["score in --jobs 0", "score in --job 1", "cv -i in --posts 1,x", "train -i in --rate nan", "scores"]
)
def test_a_wrong_option_is_one_line_and_status_2(cli, line):
    result = cli(*line.split())
    assert (result.status, result.err.startswith("error: "), result.err.count("\n")) == (2, True, 1)
