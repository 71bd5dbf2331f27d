"""Where a model goes wrong, and why."""
