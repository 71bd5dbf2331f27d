"""What the server does as it starts, and between visits."""

import asyncio
import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.state import SessionState

from rootmean.libraries import preload_scipy, preload_seaborn

FIRST_PAGE = ("charts.lmplot", "ui.sources", "ui.verdict", "ui.scores", "ui.downloads")
"""The modules that the first visitor would otherwise wait for."""


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    preload_scipy()
    preload_seaborn()
    for module in FIRST_PAGE:
        import_module(f"rootmean.{module}")
    # Streamlit collects garbage after every run. Libraries are never garbage, so spare it them.
    gc.freeze()
    if not st.get_option("server.headless"):
        address = f"http://localhost:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    sweeping = asyncio.create_task(_release_closed_tabs())
    yield
    sweeping.cancel()


async def _release_closed_tabs() -> None:
    """Streamlit holds on to an expired session until other visitors have come and gone."""
    runtime, known = Runtime.instance(), set[AppSession]()
    while True:
        await asyncio.sleep(max(1, st.get_option("server.disconnectedSessionTTL") / 4))
        live = {info.session for info in runtime._session_mgr.list_sessions()}
        if expired := known - live:
            _release(expired)
        known = live


def _release(sessions: set[AppSession]) -> None:
    for session in sessions:
        session.shutdown()
        # Clearing the state would leave its widgets' callbacks, which hold the data too.
        session._session_state = SessionState()
        session._fragment_storage.clear()
    # A download is marked on one pass, which shutting down has made, and deleted on the next.
    Runtime.instance().media_file_mgr.remove_orphaned_files()
    gc.collect()
    pa.default_memory_pool().release_unused()
