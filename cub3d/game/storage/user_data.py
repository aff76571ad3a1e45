"""Where the player's files are."""

from pathlib import Path

import platformdirs

from cub3d.game.storage.documents import StoredDocument
from cub3d.game.storage.records import Records
from cub3d.game.storage.save_store import SaveStore
from cub3d.game.storage.settings import Settings


class UserData:
    """The player's settings, records and saves. Those whose folder is None never touch the disk."""

    def __init__(self, config: Path | None = None, data: Path | None = None) -> None:
        self.settings = StoredDocument(Settings(), config and config / "settings.json")
        self.records = StoredDocument(Records(), data and data / "records.json")
        self.saves = SaveStore(data and data / "saves")

    @classmethod
    def in_default_folders(cls) -> "UserData":
        folders = platformdirs.PlatformDirs("cub3d", appauthor=False)
        return cls(folders.user_config_path, folders.user_data_path)
