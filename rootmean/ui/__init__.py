"""The Streamlit pieces that pages share, and the caches."""
