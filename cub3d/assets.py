"""Where the bundled maps, textures and sounds are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel holds them inside the package; a checkout holds them beside it.
_ROOT = PACKAGE if (PACKAGE / "textures").is_dir() else PACKAGE.parent

MAPS = _ROOT / "maps"
SOUNDS = _ROOT / "sounds"
TEXTURES = _ROOT / "textures"
STOCK_FOLDERS = tuple(TEXTURES / name for name in ("", "walls", "doors", "flats", "skies", "sprites"))


def bundled_map(name: str) -> Path | None:
    """The path of the bundled map with a name such as `compass`, in upper or lower case."""
    return next((path for path in MAPS.glob("*.cub") if path.stem.lower() == name.lower()), None)
