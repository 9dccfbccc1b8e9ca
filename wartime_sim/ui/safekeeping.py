"""What the editor and the army builder ask so that no work is lost."""

from collections.abc import Callable
from functools import partial

from wartime_sim.armies.army import is_army
from wartime_sim.editor import recovery
from wartime_sim.editor.document import Document
from wartime_sim.editor.recovery import Recovery
from wartime_sim.text.language import tr
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.shell import Shell


def offer_recovery(shell: Shell, restore: Callable[[Recovery], object], *, army: bool) -> None:
    """The newest army, or scenario. Cancelling keeps the copy for next time."""
    for found in [each for each in recovery.left_behind() if is_army(each.file) == army][:1]:
        text = tr(
            "The program closed before “{name}” was saved. There is a copy from {when}.",
            name=found.name, when=found.modified.strftime("%Y-%m-%d %H:%M"),
        )  # fmt: skip
        drop = Option("discard-copy", tr("Delete the copy"), partial(recovery.discard, found))
        take = Option("recover", tr("Recover it"), partial(restore, found))
        shell.open(Message(shell, tr("Unsaved work was found"), text, drop, take))


def save_with_care(shell: Shell, doc: Document, save: Action, save_as: Action) -> None:
    """It asks first if saving would undo what something else has written to the file."""
    if not (doc.path and doc.changed_on_disk()):
        save()
        return
    text = tr(
        "Something else has changed {file} since it was opened or saved here. Replacing it loses "
        "those changes. Save under another name to keep both.",
        file=doc.path.name,
    )
    anyway = Option("overwrite", tr("Replace it"), save)
    elsewhere = Option("save-as", tr("Save as") + "…", save_as)
    shell.open(Message(shell, tr("The file has changed"), text, anyway, elsewhere))
