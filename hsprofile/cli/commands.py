"""The list of commands. Each is a module here whose `run` function has the options as its parameters."""

from cyclopts import App, Parameter

from hsprofile import __version__

SUMMARIES = {
    "predict": "Write one XML prediction an author, as TIRA expects.",
    "score": "Rank authors by probability.",
    "posts": "Say of each post whether it is hateful.",
    "report": "Write an HTML report with the posts behind each score.",
    "evaluate": "Score predictions as the official evaluator does, and compare runs.",
    "threshold": "Find the threshold for a false-alarm rate, from your own non-spreaders.",
    "train": "Fit a model for each language and save it.",
    "train-posts": "Train the post classifier that the hate model judges by.",
    "cv": "Cross-validate a recipe.",
    "audit": "Plant known posts in feeds and count the verdicts that flip.",
    "reproduce": "Rerun the paper's table by leave-one-out.",
    "pretrain": "Train a compact ELMo on tweets.",
}
# These run one process a CPU, so each process keeps to one thread.
STREAMING = ("predict", "score", "posts", "report", "threshold")


def _unless_empty(_: object, value: str) -> list[str]:
    """An empty environment variable counts as unset. As a path, it would be the working folder."""
    return [value] if value else []


_EVERY_OPTION = Parameter(
    negative=(), allow_repeating=True, json_dict=False, json_list=False, env_var_split=_unless_empty
)


def application() -> App:
    """A command's module is imported only when it is called, so `hsprofile --help` answers at once."""
    app = App(
        name="hsprofile",
        help="Estimate from an author's posts whether they spread hate speech.",
        version=__version__,
        help_format="plaintext",
        help_formatter="plain",
        default_parameter=_EVERY_OPTION,
    )
    for position, (name, summary) in enumerate(SUMMARIES.items()):
        module = name.replace("-", "_")
        app.command(f"hsprofile.cli.{module}:run", name=name, help=summary, sort_key=position)
    return app
