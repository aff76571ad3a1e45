"""Rewrite every file under sounds/."""

from pathlib import Path

from tools.sounds import combat, jingles, world
from tools.sounds.mastering import master, write_wav

SOUNDS = Path(__file__).resolve().parents[2] / "sounds"


def main() -> None:
    for composer in (combat, jingles, world):
        for name, (signal, loudness) in composer.compose().items():
            write_wav(SOUNDS / f"{name}.wav", master(signal, loudness))


if __name__ == "__main__":
    main()
