"""Series Replays."""
