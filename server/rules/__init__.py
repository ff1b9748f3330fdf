"""What may happen: commands and their deciders. No I/O, clock or global randomness."""
