"""The Gradio page: a module for each tab, their HTML, and the server."""
