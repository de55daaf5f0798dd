"""The `hsprofile` command. It runs one of `commands`, and turns what goes wrong into a message and a status."""

import errno
import io
import os
import sys
import warnings
from collections.abc import Sequence
from functools import partial

from cyclopts import CycloptsError

from hsprofile.cli.commands import STREAMING, application
from hsprofile.cli.startup import prepare_to_stream
from hsprofile.cli.stopping import stoppable
from hsprofile.errors import HsprofileError, on_command_line
from hsprofile.markdown import printable

_ADVICE = {
    errno.ENOSPC: "free some disk space and run the command again",
    errno.EACCES: "check the permissions, or choose another path",
    errno.EROFS: "choose a folder that can be written to",
}


def main(argv: Sequence[str] | None = None) -> int:
    """0 on success, 1 if anything could not be done, 2 for bad options and 130 when interrupted."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if words and words[0] in STREAMING:
        prepare_to_stream()
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    naming = on_command_line.set(True)
    try:
        return stoppable(partial(_run, words))
    except CycloptsError as error:
        say(f"error: {error}")
        return 2
    except HsprofileError as error:
        say(f"error: {error}")
    except BrokenPipeError:  # as in `hsprofile score posts.csv | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        say(f"error: {cause}: {_ADVICE.get(error.errno or 0, 'check the path and run the command again')}")
    except MemoryError:
        say("error: out of memory: try fewer --jobs")
    finally:
        on_command_line.reset(naming)
    return 1


def _run(words: list[str]) -> int:
    command, arguments, _ = application().parse_args(words, print_error=False, exit_on_error=False)
    return int(command(*arguments.args, **arguments.kwargs) or 0)


def say(message: str) -> None:
    """Everything but a command's result goes to standard error."""
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)
