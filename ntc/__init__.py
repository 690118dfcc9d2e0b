"""Clause-complex (NTC) structure of Chinese text: what each clause shares with the others."""

from ntc.analyzer import Analyzer
from ntc.errors import UserError
from ntc.span import Span
from ntc.structure import Analysis, Clause

__all__ = ["Analysis", "Analyzer", "Clause", "Span", "UserError"]
