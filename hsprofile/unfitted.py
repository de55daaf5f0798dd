"""The one error that needs scikit-learn to be imported, so it is loaded only when it is raised."""

from sklearn import exceptions

from hsprofile.errors import InputError


class NotFittedError(InputError, exceptions.NotFittedError):  # type: ignore[misc]
    """An estimator was used before `fit`."""
