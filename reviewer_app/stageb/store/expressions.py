"""SQL expressions that several modules of the store share."""

from reviewer_app.stageb.entities.queue import Route

ROUTE = f"coalesce(t.route, iif(t.referred IS NULL, NULL, '{Route.REFLECTION}'))"
FLAGS = "(t.flags | coalesce(t.referred, 0))"
IN_QUEUE = (
    "(t.route IS NOT NULL OR t.referred IS NOT NULL OR t.queued_by_hand OR t.tag IS NOT NULL OR t.disputed)"
)
"""SQL on `tickets t`. A tagged ticket stays in the queue, whatever a later run makes of it."""


HAS_SUMMARIES = "t.image_count >= 0"
