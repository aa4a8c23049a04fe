"""Says when photos are missing or may not match their summaries."""

from reviewer_app.stageb.photos.finding import Photos
from reviewer_app.ui.app.actions import Actions
from reviewer_app.ui.i18n import tr
from reviewer_app.ui.widgets import markup
from reviewer_app.ui.widgets.basic import Html, RichLabel


class PhotoNote(RichLabel):
    """Missing photos are not an error."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.linkActivated.connect(lambda: actions.link_photos.trigger())

    def show_photos(self, photos: Photos) -> None:
        note = ""
        if not photos.present:
            offer = markup.link("photos", "", tr("Link the photo folder…"))
            note = f"{markup.muted(tr('No photos found for this group.'))} {offer}"
        elif photos.unmatched_count is not None:
            text = tr(
                "Photos: {photos}. Summaries: {summaries}."
                " They are paired in order, and may not belong together.",
                photos=photos.unmatched_count,
                summaries=len(photos.files),
            )
            note = markup.warning(text)
        elif missing := photos.files.count(None):
            note = markup.warning(tr("Summaries whose photo is missing: {count}.", count=missing))
        self.show_html(Html(note))
        self.setVisible(bool(note))
