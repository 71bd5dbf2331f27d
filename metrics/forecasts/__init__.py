"""What times, horizons and prediction intervals say about a forecast."""
