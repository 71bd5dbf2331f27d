"""From Tables to Parts: which columns hold the actual values, and which the models."""
