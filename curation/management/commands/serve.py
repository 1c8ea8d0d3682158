import os
import signal
import socket
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.urls import reverse

from curation.actions.accounts import setup_token
from curation.broker import create_queue
from curation.data_dir import DATA_DIR, DISK_IS_FULL, data_file, is_disk_full
from curation.launcher import services
from curation.launcher.database import migrate, revive_database
from curation.launcher.processes import try_lock
from curation.locks import Lock, holding, is_held
from extraction.errors import UserError
from extraction.syntax.choice import model_folder


class Command(BaseCommand):
    help = "Starts the database, the workers and the web server. Ctrl-C stops them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="where a proxy reaches the server")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers",
            type=int,
            default=min(4, max(1, (os.cpu_count() or 1) // 2)),
            help="extraction processes, each on one core (default: half the cores, at most 4)",
        )
        parser.add_argument("--no-web", action="store_true", help="run only workers")

    def handle(self, *, host: str, port: int, workers: int, no_web: bool, **options: Any) -> None:
        if workers < (least := 1 if no_web else 0):
            raise UserError(f"--workers must be {least} or more.")
        if host not in ("127.0.0.1", "localhost") and not settings.PPI_URL:
            raise UserError("--host needs PPI_URL, the https:// address of the proxy in front.")
        if folder := model_folder(settings.PPI_PARSER):
            os.environ["PPI_PARSER"] = str(folder)  # the workers start in another folder
        signal.signal(signal.SIGINT, signal.default_int_handler)  # ignored in background jobs
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # a closed terminal, but not nohup
            signal.signal(signal.SIGHUP, signal.default_int_handler)
        with nullcontext() if no_web else _listening(host, port) as listener:
            migrate()
            with holding(Lock.MIGRATION):
                create_queue()
            where = f"in {DATA_DIR}" if settings.PPI_EMBEDDED_DATABASE else "at DATABASE_URL"
            print(f"Starting, with the data {where}", file=sys.stderr)
            running, place = [*map(services.worker, range(workers))], "without a web server"
            if listener:
                address = f"http://{host}:{listener.getsockname()[1]}"
                _print_setup_link(settings.PPI_URL or address)
                running.append(services.web_server(listener))
                place = f"at {address}/" + (f" for {settings.PPI_URL}/" if settings.PPI_URL else "")
            with services.stopping_afterwards(running):
                try:
                    _wait_until_up(running, needs_worker=workers > 0)
                    print(f"PPI Curator is running {place} (Ctrl-C stops it)", flush=True)
                    _supervise(running)
                except KeyboardInterrupt:
                    print("\nStopping. Your data is kept.", file=sys.stderr)


@contextmanager
def _listening(host: str, port: int) -> Iterator[socket.socket]:
    with data_file("serve.lock").open("a") as lock:
        if not try_lock(lock):
            raise UserError(f"PPI Curator is already running on the data in {DATA_DIR}.")
        with services.listen(host, port) as listener:
            yield listener


def _print_setup_link(address: str) -> None:
    if token := setup_token():
        link = address + reverse("setup", args=[token])
        print(f"\nCreate the administrator with this one-time link:\n\n    {link}\n", flush=True)


def _wait_until_up(running: list[services.Service], *, needs_worker: bool) -> None:
    while True:
        for service in running:
            service.keep_running(may_give_up=True)
        if not needs_worker or is_held(Lock.WORKER_PRESENCE):
            return
        time.sleep(0.1)


def _supervise(running: list[services.Service]) -> None:
    """An abstract that crashes its worker must not take the web server down with it."""
    was_full = False
    while True:
        for service in running:
            service.keep_running(may_give_up=False)
        revive_database()
        if (is_full := is_disk_full()) and not was_full:
            print(f"{DISK_IS_FULL} Imports wait until then.", file=sys.stderr)
        was_full = is_full
        time.sleep(1)
