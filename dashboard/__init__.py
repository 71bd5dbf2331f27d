"""What stands between the numbers and a person. Private: the public library is `metrics`."""
