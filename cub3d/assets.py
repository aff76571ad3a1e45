"""Where the bundled maps, textures and sounds are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds them inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "textures").is_dir() else _PACKAGE.parent

MAPS = _ROOT / "maps"
SOUNDS = _ROOT / "sounds"
TEXTURES = _ROOT / "textures"
STOCK_FOLDERS = tuple(TEXTURES / name for name in ("", "walls", "doors", "flats", "skies", "sprites"))
