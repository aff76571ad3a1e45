"""Rewrite every file under sounds/."""

from pathlib import Path

from tools.sounds import combat, jingles, mixer, music, voices, world
from tools.sounds.mastering import master, master_loop, write_ogg, write_wav

SOUNDS = Path(__file__).resolve().parents[2] / "sounds"


def main() -> None:
    for module in (combat, jingles, voices, world):
        for name, (signal, loudness) in module.compose().items():
            write_wav(SOUNDS / f"{name}.wav", master(signal, loudness))
    for name, piece in music.compose().items():
        write_ogg(SOUNDS / "music" / f"music_{name}.ogg", master_loop(mixer.play(piece)))


if __name__ == "__main__":
    main()
