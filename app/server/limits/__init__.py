"""Rate limits per account or IP address, and concurrency limits for slow routes."""
