"""A stand-in LMS for the demo and tests. It knows a tool only through LTI, over HTTP."""
