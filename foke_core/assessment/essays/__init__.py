"""Essays: what is measured in them, how marks follow from that, and feedback."""
