"""One module a format, each with `read(path)`, which gives blocks."""
