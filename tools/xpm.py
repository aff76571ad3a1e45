"""Write RGBA arrays as XPM files that MiniLibX can read too."""

import itertools
import string
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TEXTURES = Path(__file__).resolve().parent.parent / "textures"
# No quote or backslash, and nothing that C would take for a comment or a trigraph.
SYMBOLS = string.ascii_letters + string.digits + ".+@#$%&=-;:<>,'()!~^_`{}|[]"


def write_xpm(path: Path, pixels: NDArray[np.uint8]) -> None:
    """Save (height, width, 3 or 4) pixels. Alpha under 128 becomes `None`."""
    height, width, channels = pixels.shape
    packed = pixels[..., :3].astype(np.int64) @ np.array([1 << 16, 1 << 8, 1])
    if channels == 4:
        packed[pixels[..., 3] < 128] = -1
    palette, indices = np.unique(packed, return_inverse=True)
    length = next(n for n in itertools.count(1) if len(SYMBOLS) ** n >= len(palette))
    every_code = map("".join, itertools.product(SYMBOLS, repeat=length))
    codes = list(itertools.islice(every_code, len(palette)))
    lines = [f"{width} {height} {len(palette)} {length}"]
    for code, colour in zip(codes, palette, strict=True):
        lines.append(f"{code} c None" if colour < 0 else f"{code} c #{colour:06X}")
    lines += ["".join(codes[i] for i in row) for row in indices.reshape(height, width).tolist()]
    body = ",\n".join(f'"{line}"' for line in lines)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f"/* XPM */\nstatic char *{path.stem}_xpm[] = {{\n{body}\n}};\n".encode())
