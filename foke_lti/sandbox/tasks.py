from foke_lti.sandbox.demo.pacing import pace_demo

__all__ = ["pace_demo"]
