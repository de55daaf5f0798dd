"""The weights that come with hsprofile."""

from pathlib import Path

from hsprofile.errors import ModelError

MODELS = ("hate", "paper", "evidence", "deep")
_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel, and beside it in a checkout.
FOLDER = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "models"


def locate(model: str | Path) -> Path:
    """A shipped model's name always means that model; `./paper` means a folder."""
    if model in MODELS:
        return FOLDER / model
    if not Path(model).is_dir():
        raise ModelError(f"{model} is neither a folder nor a shipped model ({', '.join(MODELS)})")
    return Path(model)
