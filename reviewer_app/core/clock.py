from datetime import UTC, datetime, timedelta


def utc_now() -> str:
    """The time as stored everywhere: ISO 8601 of fixed width, so that it sorts as text."""
    return as_stored(datetime.now(UTC))


def now_or_after(stored: str | None) -> str:
    """Returns the time now, or a time just after `stored` if that came from a clock that runs ahead."""
    now = utc_now()
    return (
        now
        if stored is None or now > stored
        else as_stored(datetime.fromisoformat(stored) + timedelta(microseconds=1))
    )


def as_stored(time: datetime) -> str:
    return (
        (time if time.tzinfo else time.replace(tzinfo=UTC)).astimezone(UTC).isoformat(timespec="microseconds")
    )
