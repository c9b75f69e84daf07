"""From one frame to the next: where pixels changed, and what must be read again."""
