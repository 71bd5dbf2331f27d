"""What the server does as it starts, and between visits."""

import asyncio
import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime

from rootmean.charts.libraries import preload_seaborn


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    preload_seaborn()
    # Streamlit collects garbage after every run. Libraries are never garbage, so spare it them.
    gc.freeze()
    if not st.get_option("server.headless"):
        address = f"http://localhost:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    sweeping = asyncio.create_task(_release_closed_tabs())
    yield
    sweeping.cancel()


async def _release_closed_tabs() -> None:
    """Streamlit drops the sessions that have expired only when something looks through them."""
    while True:
        await asyncio.sleep(max(1, st.get_option("server.disconnectedSessionTTL") / 4))
        runtime = Runtime.instance()
        runtime._session_mgr.list_sessions()
        gc.collect()
        # A download is marked on one pass, and deleted on the next.
        runtime.media_file_mgr.remove_orphaned_files()
        pa.default_memory_pool().release_unused()
