"""The course and the simulated class that `foke demo` shows."""
