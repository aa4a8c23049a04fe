"""What every package needs: messages, errors, progress, the clock and Chinese text."""
