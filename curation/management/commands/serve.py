import os
import signal
import sys
import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.urls import reverse

from curation.actions.accounts import setup_token
from curation.data_dir import DATA_DIR, data_file
from curation.launcher import services
from curation.launcher.database import migrate
from curation.launcher.processes import try_lock
from curation.locks import Lock, is_held
from extraction.errors import UserError
from extraction.syntax.choice import model_folder


class Command(BaseCommand):
    help = "Starts the database, the workers and the web server. Ctrl-C stops them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers",
            type=int,
            default=min(4, max(1, (os.cpu_count() or 1) // 2)),
            help="extraction processes, each on one core (default: half the cores, at most 4)",
        )

    def handle(self, *, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise UserError("--workers must be 1 or more.")
        if folder := model_folder(settings.PPI_PARSER):
            os.environ["PPI_PARSER"] = str(folder)  # the workers start in another folder
        signal.signal(signal.SIGINT, signal.default_int_handler)  # ignored in background jobs
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # a closed terminal, but not nohup
            signal.signal(signal.SIGHUP, signal.default_int_handler)
        with data_file("serve.lock").open("a") as lock:
            if not try_lock(lock):
                raise UserError(f"PPI Curator is already running on the data in {DATA_DIR}.")
            with services.listen(port) as listener:
                migrate()
                running = [services.web_server(listener), *map(services.worker, range(workers))]
                _supervise(running, f"http://127.0.0.1:{listener.getsockname()[1]}")


def _supervise(running: list[services.Service], address: str) -> None:
    print(f"Starting, with the data in {DATA_DIR}", file=sys.stderr)
    if token := setup_token():
        link = address + reverse("setup", args=[token])
        print(f"\nCreate the administrator with this one-time link:\n\n    {link}\n", flush=True)
    is_announced = False
    with services.stopping_afterwards(running):
        try:
            while True:
                for service in running:
                    service.keep_running()
                if not is_announced and is_held(Lock.WORKER_PRESENCE):
                    is_announced = True
                    print(f"PPI Curator is running at {address}/ (Ctrl-C stops it)", flush=True)
                time.sleep(0.1)
        except KeyboardInterrupt:
            print("\nStopping. Your data is kept.", file=sys.stderr)
