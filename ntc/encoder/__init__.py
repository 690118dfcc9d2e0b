"""The BERT that both the analyzer and the readers run on."""
