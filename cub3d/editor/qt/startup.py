"""Start Qt on a real display, or say exactly what is missing. Qt is imported only inside `start_qt`."""

import ctypes
import importlib.util
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cub3d.devices.events import DisplayError
from cub3d.text import printable

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

# The system libraries that Qt's wheels link to, and the Debian package that has each.
LIBRARIES = {
    "libEGL.so.1": "libegl1", "libGL.so.1": "libgl1", "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1", "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}  # fmt: skip
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1", "libSM.so.6": "libsm6", "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4", "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1", "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0", "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1", "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1", "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}  # fmt: skip
VISIBLE_PLATFORMS = ("xcb", "wayland", "cocoa", "windows")
NEEDS_NONE = "`cub3d check` and `cub3d render` need no display."


def is_installed(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_libraries(with_x11: bool) -> dict[str, str]:
    wanted = LIBRARIES | (X11_LIBRARIES if with_x11 else {})
    return {library: package for library, package in wanted.items() if not is_installed(library)}


def choose_platforms() -> str:
    """Return the platform plugins that Qt may try. By itself, it may take one that shows nothing."""
    asked = os.environ.get("QT_QPA_PLATFORM", "").split(";")
    platforms = [name for name in asked if name.startswith(VISIBLE_PLATFORMS)]
    if sys.platform in ("win32", "darwin"):
        return ";".join(platforms) or ("windows" if sys.platform == "win32" else "cocoa")
    wayland = os.environ.get("WAYLAND_DISPLAY")
    has_wayland = bool(wayland) and Path(os.environ.get("XDG_RUNTIME_DIR", "/"), str(wayland)).exists()
    displays = ["wayland"] * has_wayland + ["xcb"] * bool(os.environ.get("DISPLAY"))
    if not displays:
        cause = "The editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY names one"
        raise DisplayError(f"{cause}. {NEEDS_NONE}")
    if sys.platform == "linux" and (missing := missing_libraries(with_x11="wayland" not in displays)):
        raise DisplayError(how_to_install(missing))
    return ";".join(platforms + displays)


def how_to_install(missing: dict[str, str]) -> str:
    return (
        f"The editor's toolkit, Qt, needs system libraries that are missing: {', '.join(missing)}. "
        f"On Debian or Ubuntu, install them with: sudo apt install {' '.join(missing.values())}"
    )


def start_qt() -> "QApplication":
    """Return the application, or raise DisplayError."""
    if importlib.util.find_spec("PySide6") is None:
        raise DisplayError(
            "The editor needs Qt. Install it with: pip install PySide6-Essentials (the extra `editor`)"
        )
    platforms = choose_platforms()
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        fix = "Try: pip install --force-reinstall PySide6-Essentials"
        raise DisplayError(f"Qt cannot be loaded: {error}. {fix}") from None

    def fail_plainly(kind: QtMsgType, _: Any, message: str) -> None:
        """Qt aborts the process after a fatal message, so no exception can report it."""
        if kind is QtMsgType.QtFatalMsg:
            display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY") or platforms
            cause = f"The editor cannot open the display {printable(display)}. {NEEDS_NONE}"
            missing = missing_libraries(with_x11=True) if sys.platform == "linux" else {}
            print(f"Error\n{how_to_install(missing) if missing else cause}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(fail_plainly)
    application = QApplication(["cub3d", "-platform", platforms])
    qInstallMessageHandler(None)
    application.setStyle("Fusion")
    return application
