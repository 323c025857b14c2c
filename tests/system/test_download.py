import hashlib
import http.server
import io
import json
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from kakerlak import KakerlakError, paths
from kakerlak.system import download
from tests.support.cli import kakerlak


def zipped(*names):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, bytes(200_000))
    return buffer.getvalue()


WHOLE = zipped("small-en/am/final.mdl", "small-en/graph/HCLr.fst")


@pytest.fixture
def serve():
    """A server on loopback with Vosk's kind of list, and one archive."""
    pages = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            content, sent = pages[self.path]
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[:sent])

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"

        def offer(archive=WHOLE, sent=None, **changes):
            entry = {"name": "small-en", "lang": "en-us", "type": "small", "obsolete": "false", "size": len(archive),
                     "url": f"{address}/model.zip", "md5": hashlib.md5(archive).hexdigest()} | changes  # fmt: skip
            others = [
                entry | {"name": "no", **change}
                for change in ({"obsolete": "true"}, {"type": "big"}, {"lang": "en-in"})
            ]
            pages.update({"/list.json": (json.dumps([*others, entry]).encode(), None), "/model.zip": (archive, sent)})
            return f"{address}/list.json"

        yield offer
        server.shutdown()


def test_it_fetches_the_current_small_model(serve, home):
    result = kakerlak("model", "download", "--lang", "en", "--list-url", serve())
    assert str(home / "models" / "small-en") in result.out
    assert [path.name for path in (home / "models").iterdir()] == ["small-en"]
    assert (home / "models/small-en/am/final.mdl").stat().st_size == 200_000


@pytest.mark.parametrize(
    ("offer", "cause"),
    [
        ({"md5": "0" * 32}, "checksum"),
        ({"sent": 100_000}, "broke off"),
        ({"archive": zipped("m/am/final.mdl", "../outside")}, "not safe"),
        ({"archive": b"<html>"}, "no whole zip"),
        ({"archive": zipped("readme")}, "no Vosk model"),
        ({"name": "../up"}, "no folder name"),
    ],
)
def test_a_bad_download_leaves_nothing(serve, home, offer, cause):
    assert kakerlak("model", "download", "--lang", "en", "--list-url", serve(**offer)).refused(cause)
    assert list(home.parent.rglob("*")) in ([], [home, home / "models"])


def test_ctrl_c_leaves_nothing(serve, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download.fetch(download.choose("en", serve()), tmp_path, interrupt)
    assert list(tmp_path.iterdir()) == []


def test_an_unknown_language_lists_the_known(serve):
    assert kakerlak("model", "download", "--lang", "xx", "--list-url", serve()).refused("'xx'", "en-us")


def test_the_script_verifies_the_built_in_danish_model():
    script = Path(__file__).parents[2] / "scripts" / "download_model.py"
    assert "built in" in subprocess.check_output([sys.executable, script, "--lang", "da"], text=True)


def test_a_changed_built_in_model_is_noticed(tmp_path):
    model = shutil.copytree(paths.built_in_model(), tmp_path / "da")
    (model / "conf" / "model.conf").write_text("")
    with pytest.raises(KakerlakError, match="damaged"):
        download.verify(model)
