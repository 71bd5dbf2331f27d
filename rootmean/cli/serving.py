"""Start the dashboard."""

from streamlit.web.cli import main

from rootmean import HOME


def serve(server_options: list[str]) -> int:
    main(["run", str(HOME / "app.py"), *server_options], prog_name="streamlit")
    return 0
