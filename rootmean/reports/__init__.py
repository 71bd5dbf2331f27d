"""An analysis as sentences, tables, text, JSON and a brief."""
