"""Where the player's files are."""

from pathlib import Path

import platformdirs

from cub3d.game.storage.documents import Kept
from cub3d.game.storage.records import Records
from cub3d.game.storage.settings import Settings
from cub3d.game.storage.shelf import Shelf


class Home:
    """With no folders, nothing is read or written."""

    def __init__(self, config: Path | None = None, data: Path | None = None) -> None:
        self.settings = Kept(Settings(), config and config / "settings.json")
        self.records = Kept(Records(), data and data / "records.json")
        self.shelf = Shelf(data and data / "saves")

    @classmethod
    def of_user(cls) -> "Home":
        folders = platformdirs.PlatformDirs("cub3d", appauthor=False)
        return cls(folders.user_config_path, folders.user_data_path)
