"""Record which encoding real browsers pick for byte-exact HTTP responses."""
