"""What an operator watches: logs, metrics, heartbeats and `foke doctor`."""
