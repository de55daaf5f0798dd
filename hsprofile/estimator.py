"""scikit-learn's estimator protocol, followed without importing it: the import costs more than a small prediction."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from hsprofile.errors import InputError


def learned() -> Any:
    """Declare an attribute that `fit` sets and a saved model stores. Its name ends in an underscore."""
    return field(init=False, repr=False)


def unsaved() -> Any:
    """Declare a setting that only `fit` reads and that may hold text which a saved model must not."""
    return field(default=None, repr=False, metadata={"saved": False})


@dataclass(kw_only=True, eq=False)
class Estimator:
    """Subclasses are dataclasses whose constructors only store their settings."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {setting.name: getattr(self, setting.name) for setting in fields(self) if setting.init}
        if deep:
            for name, part in self._parts().items():
                params |= {f"{name}__{key}": value for key, value in part.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        for key, value in sorted(params.items()):  # a part is replaced before its own settings are
            if key not in self.get_params():
                raise InputError(f"{type(self).__name__} has no setting {key}; it has {', '.join(self.get_params())}")
            name, _, rest = key.partition("__")
            if rest:
                self._parts()[name].set_params(**{rest: value})
            else:
                setattr(self, name, value)
        return self

    def reseed(self, seed: int) -> Self:
        """Set the seed of this estimator and of all its parts."""
        return self.set_params(**{key: seed for key in self.get_params() if key.rpartition("__")[2] == "seed"})

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            from hsprofile.unfitted import NotFittedError

            raise NotFittedError(f"this {type(self).__name__} is not fitted: call fit first, or load a trained model")

    def _parts(self) -> dict[str, "Estimator"]:
        """The nested estimators, whose settings are reached as `name__setting`."""
        return {name: value for name, value in self.get_params(deep=False).items() if isinstance(value, Estimator)}

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, TransformerTags

        feeds = InputTags(two_d_array=False, string=True)
        if hasattr(self, "predict_proba"):
            return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=feeds)
        return Tags(None, TargetTags(required=False), transformer_tags=TransformerTags(), input_tags=feeds)
