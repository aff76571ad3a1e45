"""The hidden file in which a folder records what exports wrote there, so that `--force` replaces no more."""

import contextlib
import hashlib
import json
import os
import re
from pathlib import Path

import msgspec

from cub3d.files import UnreadableError, read_file, real_path
from cub3d.images.pixels import MAX_IMAGE_BYTES

MANIFEST = ".cub3d-export.json"
MAX_MANIFEST_BYTES = 16 << 20
IMAGES, MUSIC = "textures", "music"  # the subfolders of an export
EXPORTED_NAME = re.compile(rf"(?:{IMAGES}|{MUSIC})/[A-Za-z0-9_.-]+|[^/\\]+\.(?i:cub)")

# The files of one export, each with the SHA-256 of its content. While a file is being replaced, it has both
# the old hash and the new one, so that it is still known as ours if the export is killed.
Record = dict[str, list[str]]


class Manifest(msgspec.Struct):
    version: int = 1
    exports: dict[str, Record] = {}  # by the name of each export's first level

    def with_record(self, first_level: str, record: Record) -> bytes:
        """Return the text of the manifest, with this record in place of that export's earlier one."""
        changed = Manifest(exports=self.exports | {first_level: record})
        # Unlike msgspec, json can hold the name of a file that is not valid UTF-8.
        return json.dumps(msgspec.structs.asdict(changed), indent=1, sort_keys=True).encode() + b"\n"

    def unchanged_files(self, folder: Path) -> Record:
        """Find the files that an export wrote and that nobody has changed since."""
        found: Record = {}
        for record in self.exports.values():
            for name, hashes in record.items():
                # A manifest may come from a stranger, so it must not lead out of the folder.
                if EXPORTED_NAME.fullmatch(name) and real_path(folder / name) == real_path(folder) / name:
                    with contextlib.suppress(UnreadableError):
                        if (now := hash_of(read_file(folder / name, MAX_IMAGE_BYTES))) in hashes:
                            found[name] = [now]
        return found


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_manifest(folder: Path) -> Manifest:
    """A folder with no manifest has an empty one. Raises UnreadableError."""
    if not os.path.lexists(folder / MANIFEST):
        return Manifest()
    try:
        manifest = msgspec.convert(json.loads(read_file(folder / MANIFEST, MAX_MANIFEST_BYTES)), Manifest)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        raise UnreadableError("is damaged") from None
    if manifest.version != 1:
        raise UnreadableError("was written by a newer cub3d")
    return manifest
