"""Questions over Chinese documents, answered with an exact span and its supporting NT clauses."""

from qa.answers import Answer, Result
from qa.pipeline import Pipeline
from qa.retrieval.library import Library

__all__ = ["Answer", "Library", "Pipeline", "Result"]
