"""Span readers: select sentences, read them, and name the clauses that support the answer."""
