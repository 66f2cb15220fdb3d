"""The opening check, the sequencer and the support agents."""
