"""What surrounds every page, and what the server does as it starts."""

import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st

from rootmean.charts.libraries import seaborn

HERE = Path(__file__).parent


def set_up_page() -> None:
    st.set_page_config(page_title="Rootmean", page_icon=HERE / "icon.svg", layout="wide")
    st.logo(HERE / "logo.svg")
    st.html(HERE / "frame.css")


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    seaborn()
    # Streamlit collects garbage after every run. Libraries are never garbage, so spare it them.
    gc.freeze()
    if not st.get_option("server.headless"):
        address = f"http://localhost:{st.get_option('server.port')}"
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    yield
