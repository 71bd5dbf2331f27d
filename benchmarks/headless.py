"""A visitor without a browser. Thirty browsers would time this machine rather than the server."""

import time
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from .serving import Server

_DIRECT = build_opener(ProxyHandler({}))


def open_link(server: Server, link: str) -> tuple[float, tuple[bytes, ...]]:
    """Run a page and fetch its pictures. Returns the seconds that this took, and the pictures."""
    started, address, request = time.perf_counter(), urlsplit(link), BackMsg()
    request.rerun_script.page_name = address.path.strip("/")
    request.rerun_script.query_string = address.query
    stream = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    with connect(stream, proxy=None, max_size=None, open_timeout=300) as socket:
        socket.send(request.SerializeToString())
        paths = []
        while not (message := ForwardMsg.FromString(socket.recv(decode=False))).HasField(
            "script_finished"
        ):
            paths += [image.url for image in message.delta.new_element.imgs.imgs]
        pictures = tuple(_DIRECT.open(server.url + path).read() for path in paths)
        if not pictures:
            raise RuntimeError(f"{link} showed no chart")
        return time.perf_counter() - started, pictures
