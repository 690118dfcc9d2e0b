"""Turns files and pasted text into passages."""

from qa.documents.files import read_text
from qa.documents.finding import find_documents
from qa.documents.reading import SUFFIXES, passages_of, read_document

__all__ = ["SUFFIXES", "find_documents", "passages_of", "read_document", "read_text"]
