"""What a backup says of itself, and which parts of the database it covers."""

import json
from dataclasses import asdict, dataclass
from zipfile import ZipFile

from django.apps import apps
from django.db import connection

from extraction.errors import UserError

LATER_RELEASE = "This backup was made by a later release. Upgrade PPI Curator first."
_MEMBER, _FORMAT = "manifest.json", 1


@dataclass(frozen=True)
class Manifest:
    migrations: list[str]  # as "app.name"; they rebuild the tables as they were then
    columns: dict[str, list[str]]  # by table
    sequences: dict[str, int]
    secret_key: str
    format: int = _FORMAT

    def write(self, archive: ZipFile) -> None:
        archive.writestr(_MEMBER, json.dumps(asdict(self), indent=1))

    @classmethod
    def read(cls, archive: ZipFile) -> "Manifest":
        match json.loads(archive.read(_MEMBER)):
            case {"format": int(version)} if version > _FORMAT:
                raise UserError(LATER_RELEASE)
            case dict(fields) if fields.keys() == cls.__dataclass_fields__.keys():
                return cls(**fields)
        raise KeyError(_MEMBER)


def member_for(table: str) -> str:
    return f"tables/{table}.tsv"


def is_ours(name: str) -> bool:
    """Of a table or sequence. The broker's are left out, as are those of other programs."""
    return name.startswith(("django_", *(f"{app.label}_" for app in apps.get_app_configs())))


def our_tables() -> list[str]:
    return [table for table in connection.introspection.table_names() if is_ours(table)]
