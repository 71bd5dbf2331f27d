"""The controls that edit a scenario, and what only a simulation can show."""
