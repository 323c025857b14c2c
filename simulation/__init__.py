"""The one source of made-up sound, for training, benchmarks and tests."""
