"""The real bot process against a mock of Discord on 127.0.0.1, for tests and benchmarks."""
