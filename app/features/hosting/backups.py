"""Backs the site up into a folder on a schedule, and deletes the oldest backups."""

import errno
import logging
import re
import shutil
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import Field
from sqlalchemy import delete, select, update

from app.engine.settings import Duration, seconds_in
from app.features.hosting.models import BackupState
from app.i18n import Message, msg
from app.server.admin import clear_alert, tell_administrators
from app.server.db.backups import UNFINISHED, BackupError, BadCopy, back_up
from app.server.db.upserts import insert_into
from app.server.outbound.encryption import generated_key
from app.server.site import Site
from app.settings import Environment

logger = logging.getLogger(__name__)

RETRY = timedelta(minutes=15)
_ALERT = "backup"
_CLOCK_SKEW = timedelta(minutes=1)
_ABANDONED_AFTER = timedelta(days=1)
_NAME = "warpost-%Y%m%d-%H%M%S.backup"
_IS_OURS = re.compile(r"warpost-\d{8}-\d{6}\.backup")
_IS_FULL = msg("The disk is full.")
_NOT_ALLOWED = msg("The server's user may not write there.")
_IS_A_FILE = msg("A file stands where the folder should be.")
_DISK_FAILED = msg("The disk could not be read or written.")
_CAUSES: dict[int | str | None, Message] = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG, "SQLITE_FULL"], _IS_FULL),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], _NOT_ALLOWED),
    **dict.fromkeys([errno.EEXIST, errno.ENOTDIR], _IS_A_FILE),
    **dict.fromkeys([errno.EIO, errno.ESTALE, "SQLITE_IOERR"], _DISK_FAILED),
}


class BackupSettings(Environment):
    backup_dir: Path | None = None
    backup_every: Duration = "1d"
    backup_keep: int = Field(14, ge=1)


class _ThisProcess:
    has_looked = False


def back_up_if_due(site: Site) -> None:
    settings = site.part(BackupSettings)
    folder = settings.backup_dir and settings.backup_dir.expanduser().absolute()
    process = site.part(_ThisProcess)
    is_start = not process.has_looked
    if is_start:
        _forget_former_folders(site, folder)
        process.has_looked = True
    if folder is None:
        return
    every = timedelta(seconds=seconds_in(settings.backup_every))
    began = _claim(site, str(folder), every, is_start)
    if began is None:
        return
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        _delete_abandoned(folder, began)
        path = folder / began.strftime(_NAME)
        rows = back_up(site.db, path, generated_key(site))
        _prune(path, settings.backup_keep)
    except Exception as error:
        logger.exception("the backup into %s failed: %s", folder, _cause(error))
        _record_failure(site, str(folder), began, error)
    else:
        logger.info("saved and checked %s, with %d rows", path, rows)
        with site.db.write() as session:
            session.merge(
                BackupState(folder=str(folder), tried_at=began, saved_at=began, error=None)
            )
            clear_alert(session, _ALERT)


def _forget_former_folders(site: Site, folder: Path | None) -> None:
    """Drop the state of folders no longer set. A worker that still has one backs up at once."""
    former = BackupState.folder != str(folder or "")
    if not site.db.rows(select(BackupState.folder).where(former)):
        return
    with site.db.write() as session:
        session.execute(delete(BackupState).where(former))
        if session.scalar(select(BackupState.error)) is None:
            clear_alert(session, _ALERT)


def _claim(site: Site, folder: str, every: timedelta, is_start: bool) -> datetime | None:
    """Return the time if a backup is due. Of several processes that ask, only one gets it."""
    with site.db.read() as session:
        state = session.get(BackupState, folder)
    now = site.now()
    # An operator who has fixed the cause and restarted should not have to wait.
    is_retry = bool(state and state.error and is_start)
    if state and not (is_retry or _is_due(state, now, every)):
        return None
    with site.db.write() as session:
        if state is None:
            first = insert_into(session, BackupState).values(folder=folder, tried_at=now)
            claimed = session.scalar(first.on_conflict_do_nothing().returning(BackupState.folder))
        else:
            unchanged = update(BackupState).filter_by(folder=folder, tried_at=state.tried_at)
            claimed = session.scalar(unchanged.values(tried_at=now).returning(BackupState.folder))
    return now if claimed else None


def _is_due(state: BackupState, now: datetime, every: timedelta) -> bool:
    """A try that failed, or whose process was killed, is made again sooner."""
    wait = every if state.saved_at == state.tried_at else min(every, RETRY)
    was_clock_set_back = state.tried_at - now > _CLOCK_SKEW
    return now - state.tried_at >= wait or was_clock_set_back


def _prune(newest: Path, keep: int) -> None:
    others = (each for each in newest.parent.iterdir() if each != newest)
    ours = sorted((each for each in others if _IS_OURS.fullmatch(each.name)), reverse=True)
    for old in ours[keep - 1 :]:
        old.unlink(missing_ok=True)


def _delete_abandoned(folder: Path, now: datetime) -> None:
    for draft in folder.glob(f"{UNFINISHED}*"):
        if draft.stat().st_mtime < (now - _ABANDONED_AFTER).timestamp():
            shutil.rmtree(draft, ignore_errors=True)


def _cause(error: Exception) -> str:
    """Only texts that cannot quote a row."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if isinstance(error, BackupError):
        return str(error)
    return getattr(getattr(error, "orig", None), "sqlite_errorname", type(error).__name__)


def _explanation(error: Exception) -> Message:
    """The system's own words are English, so a rare cause is given by its code."""
    if isinstance(error, BadCopy):
        return msg("The backup did not read back as it was written.")
    if isinstance(error, OSError) and error.errno:
        known, code = _CAUSES.get(error.errno), errno.errorcode.get(error.errno, error.errno)
    else:
        code = _cause(error)
        known = _CAUSES.get("_".join(code.split("_")[:2]))
    return known or msg("The system reported the error {code}.", code=code)


def _record_failure(site: Site, folder: str, began: datetime, error: Exception) -> None:
    with site.db.write() as session:
        session.merge(BackupState(folder=folder, tried_at=began, error=_cause(error)))
        text = msg(
            "The backup into {folder} failed: {cause}", folder=folder, cause=_explanation(error)
        )
        tell_administrators(site, session, _ALERT, text)


def latest_state(site: Site) -> BackupState | None:
    """From the database, since a web process may not have the workers' settings."""
    with site.db.current_or_read() as session:
        return session.scalar(select(BackupState).order_by(BackupState.tried_at.desc()).limit(1))
