"""Knowledge tracing on public logs, against measured peers."""
