"""The entry point behind `./run`, `manage.py` and `ppi-curator`."""

import errno
import os
import signal
import sys
from contextlib import nullcontext

import django
from django.core.management import (
    BaseCommand,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.db import OperationalError

from curation import __version__
from curation.data_dir import DATA_DIR, DISK_IS_FULL, is_disk_full
from curation.launcher.database import migrate, running_database
from extraction.errors import UserError

_WITHOUT_DATABASE = {"extract", "evaluate", "reproduce", "check", "help"}
_OF_ACCOUNTS = {"changepassword", "createsuperuser"}  # Django's, which do not migrate
_HELP = {"--help", "-h"}
_DJANGOS_OPTIONS = (
    "version verbosity settings pythonpath traceback no-color force-color skip-checks"
)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
    os.environ["PPI_DATA_DIR"] = str(DATA_DIR)  # child processes start in another folder
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        return print(f"PPI Curator {__version__}")
    if arguments in (["help"], ["--help"], ["-h"]):
        return print(_overview())
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _HELP):
        arguments = ["serve", *arguments]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as tidily as on Ctrl-C
    is_offline = arguments[0] in _WITHOUT_DATABASE or not _HELP.isdisjoint(arguments)
    BaseCommand.suppressed_base_arguments = {f"--{one}" for one in _DJANGOS_OPTIONS.split()}
    try:
        with nullcontext() if is_offline else running_database():
            if arguments[0] in _OF_ACCOUNTS and not is_offline:
                django.setup()
                migrate()
            execute_from_command_line(["ppi-curator", *arguments])
    except UserError as error:
        sys.exit(f"Error: {error}")
    except OperationalError as error:
        reason = f"the database cannot be used: {str(error).splitlines()[0]}"
        sys.exit(f"Error: {DISK_IS_FULL if is_disk_full() else reason}")
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        if error.errno == errno.ENOSPC and is_disk_full():
            sys.exit(f"Error: {DISK_IS_FULL}")
        sys.exit(f"Error: {error.filename or 'output'}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _overview() -> str:
    """Django's own would list dozens of commands that no user needs, and explain none."""
    django.setup()
    lines = [
        f"  {name:16}{load_command_class(app, name).help}"
        for name, app in sorted(get_commands().items())
        if app == "curation" or name in _OF_ACCOUNTS
    ]
    return "\n".join(["Usage: ppi-curator [COMMAND] [--help]. The default is serve.", "", *lines])
