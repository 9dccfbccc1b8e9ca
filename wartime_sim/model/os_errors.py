"""Why the system would not read or write a file. Its own words are English on most systems."""

import errno

from wartime_sim.model.phrase import Phrase, phrase

_CAUSES = {
    errno.ENOENT: phrase("No such file or directory"),
    errno.EACCES: phrase("Permission denied"),
    errno.EPERM: phrase("Operation not permitted"),
    errno.EEXIST: phrase("File exists"),
    errno.EISDIR: phrase("Is a directory"),
    errno.ENOTDIR: phrase("Not a directory"),
    errno.ENOSPC: phrase("No space left on device"),
    errno.EDQUOT: phrase("Disk quota exceeded"),
    errno.EFBIG: phrase("File too large"),
    errno.EROFS: phrase("Read-only file system"),
    errno.ENAMETOOLONG: phrase("File name too long"),
    errno.ELOOP: phrase("Too many levels of symbolic links"),
    errno.EMFILE: phrase("Too many open files"),
    errno.EINVAL: phrase("Invalid argument"),
    errno.EIO: phrase("Input/output error"),
}


def cause_of(error: Exception) -> Phrase | str:
    """Any other words are kept: they are ours, or Windows's, which speaks the user's language."""
    words = getattr(error, "strerror", None) or str(error)
    known = _CAUSES.get(getattr(error, "errno", 0))
    return known if known and known.template == words else words
