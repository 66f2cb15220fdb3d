"""`foke doctor`: each check yields findings, and a failure says how to mend it."""
