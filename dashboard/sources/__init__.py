"""Files, samples and scenarios, each ending in a Dataset."""
