from datetime import UTC, datetime


def utc_now() -> str:
    """The time as stored everywhere: ISO 8601 of fixed width, so that it sorts as text."""
    return datetime.now(UTC).isoformat(timespec="microseconds")
