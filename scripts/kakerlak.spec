# What PyInstaller puts into the bundle. scripts/bundle.py runs this.

import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata

import licences
from kakerlak.system import version
from kakerlak.system.libraries import CPP_RUNTIME

ROOT = Path(SPECPATH).parent
WORK = ROOT / "build"
ICON = str(WORK / "kakerlak.png")
MICROPHONE_REASON = "Dommeren lytter til jeres svar. Ingen lyd forlader computeren. The referee listens to your calls."

# These are imported by some library, but never on a path that the game takes.
UNUSED_MODULES = [
    *("matplotlib", "scipy", "PIL", "torch", "sympy", "onnx", "tkinter", "setuptools", "pkg_resources"),
    *("pytest", "hypothesis", "mypy", "psutil", "yaml", "attr", "piper.train", "pygame.examples", "pygame.tests"),
    "transformers",  # Piper reads Chinese with it, and the training recipe installs it
    *("pygame.mixer", "pygame.mixer_music", "pygame.sndarray", "pygame._sdl2", "sqlite3", "readline"),
]
LEFT_OUT = re.compile(
    # Linux's own copies have to be used: ALSA finds its plug-ins by them, the display its drivers, and espeak its data.
    r"^lib(asound|stdc\+\+|gcc_s|mvec|X\w+|xcb[\w-]*|espeak(-ng)?)\.so"
    r"|^onnxruntime/capi/(lib)?onnxruntime\.(so|dll|\d)"  # the Python module has all of it inside
    r"|^piper/espeak-ng-data/(?!da_|de_|en_)\w+_dict"
    # espeak-ng reads a Greek or Korean name with that language's dictionary. It never turns to these large ones.
    r"|^espeakng_loader/espeak-ng-data/(ru|cmn|yue|lb)_dict"
    r"|^espeakng_loader/libespeak-ng\.(so\.|\d)"  # copies under other names
    r"|^pygame/freesansbold\.ttf"
    # On Windows, pygame's hook takes the libraries of its mixer even without the mixer.
    r"|^(pygame/)?(SDL2_mixer|portmidi|libxmp|lib(ogg|opus|opusfile|wavpack)-\d)\.dll"
    # sounddevice brings PortAudio for other systems too, and with ASIO, whose licence is not free.
    rf"|/libportaudio(?!{'64bit[.]dll' if sys.platform == 'win32' else '[.]dylib'})[\w-]*\.(dll|dylib)"
)

data_files = [path for path in (ROOT / "kakerlak").rglob("*.*") if path.suffix not in (".py", ".pyc") and path.is_file()]
analysis = Analysis(
    [str(ROOT / "kakerlak" / "__main__.py")],
    pathex=[str(ROOT)],
    binaries=[
        *collect_dynamic_libs("vosk", search_patterns=["*.so", "*.dll", "*.dyld"]),
        *collect_dynamic_libs("espeakng_loader"),
        *((str(path), ".") for name in CPP_RUNTIME if (path := Path(sys.prefix, name)).exists()),
    ],
    datas=[
        *((str(path), str(path.parent.relative_to(ROOT))) for path in data_files),
        (str(ROOT / "models"), "kakerlak/models"),
        (str(WORK / version.COMMIT_FILE.name), "kakerlak"),
        *copy_metadata("kakerlak"),
        *collect_data_files("espeakng_loader", subdir="espeak-ng-data"),
        *collect_data_files("piper", subdir="espeak-ng-data"),
        *collect_data_files("font_fredoka_one"),
        *collect_data_files("font_roboto"),
    ],
    hiddenimports=["_cffi_backend"],
    excludes=UNUSED_MODULES,
)


def kept(files):
    """Linux needs none of the links that PyInstaller adds, and many zip programs would store each as a copy."""
    return [
        (name, source, kind)
        for name, source, kind in files
        if not LEFT_OUT.search(Path(name).as_posix()) and not (kind == "SYMLINK" and sys.platform == "linux")
    ]


binaries, datas = kept(analysis.binaries), kept(analysis.datas)
licences.gather([(file, kind) for _, file, kind in (*analysis.pure, *binaries, *datas) if file], WORK / "licences")
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    [("X utf8", None, "OPTION")],
    name="kakerlak",
    exclude_binaries=True,
    console=False,
    icon=None if sys.platform == "linux" else ICON,
    upx=False,
)
folder = COLLECT(program, binaries, datas, name="kakerlak", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Kakerlak.app",
        icon=ICON,
        version=version.number(),
        info_plist={"NSMicrophoneUsageDescription": MICROPHONE_REASON},  # without it, macOS ends the program
    )
