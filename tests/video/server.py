"""A network camera on loopback, which does what a test's script says."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.video.clips import jpeg


class Viewer(BaseHTTPRequestHandler):
    """One connection. A script is a function that takes one of these."""

    def do_GET(self):
        self.server.visits.append(self)
        scripts = self.server.scripts
        with suppress(ConnectionError):
            scripts[min(len(self.server.visits), len(scripts)) - 1](self)

    def log_message(self, *_):
        pass

    def begin(self, kind="multipart/x-mixed-replace; boundary=frame", length=None):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        if length:
            self.send_header("Content-Length", str(length))
        self.end_headers()

    def show(self, numbers, step=1 / 30):
        for number in numbers:
            data = jpeg(number % 256)
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(data)}\r\n\r\n"
            self.wfile.write(head.encode() + data + b"\r\n")
            time.sleep(step)

    def hang(self):
        self.server.closing.wait(30)


def steady(viewer):
    viewer.begin()
    viewer.show(range(1000))


@contextmanager
def camera_server(*scripts):
    """Each connection gets the next script, and the last one repeats."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Viewer) as server:
        server.scripts, server.visits, server.closing = scripts, [], threading.Event()
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}/video"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def watch(video):
    """The video's items, ending after a long while so that a broken test cannot hang."""
    alarm = threading.Timer(20, video.stop)
    alarm.daemon = True
    alarm.start()
    try:
        yield from video
    finally:
        alarm.cancel()
