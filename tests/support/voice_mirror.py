"""A server on loopback with Piper's kind of list, whose Danish voice is three files of nonsense."""

import contextlib
import hashlib
import http.server
import json
import threading

FILES = ("da_DK-talesyntese-medium.onnx", "da_DK-talesyntese-medium.onnx.json", "MODEL_CARD")
MODEL_BYTES = 2**20


class VoiceMirror(http.server.ThreadingHTTPServer):
    """It sends half of the model, and the rest once `goes_on` is set. While it `is_offline`, it hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.list_url = f"http://127.0.0.1:{self.server_port}/voices.json"
        self.asked, self.is_offline, self.goes_on = [], False, threading.Event()
        self.goes_on.set()
        self.pages = {f"/da/{name}": bytes(MODEL_BYTES) if name == FILES[0] else name.encode() for name in FILES}
        listed = {path[1:]: {"md5_digest": hashlib.md5(page).hexdigest()} for path, page in self.pages.items()}
        self.pages["/voices.json"] = json.dumps({"da_DK-talesyntese-medium": {"files": listed}}).encode()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.goes_on.set()
        self.shutdown()
        self.server_close()


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.is_offline:
            return
        page = self.server.pages[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        with contextlib.suppress(ConnectionError):  # A download that is cancelled hangs up.
            self.wfile.write(page[: MODEL_BYTES // 2])
            if rest := page[MODEL_BYTES // 2 :]:
                self.server.goes_on.wait()
                self.wfile.write(rest)

    def log_message(self, *_):
        pass
