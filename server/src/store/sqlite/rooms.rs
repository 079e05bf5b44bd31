//! The checkpoints from which rooms go on after a restart.

use crate::store::policy::from_unix_seconds;
use crate::store::{SavedRoom, StoredRoom};
use rusqlite::{Connection, Result};
use snake_protocol::wire::RoomCode;

pub(super) fn put(db: &Connection, room: &SavedRoom, now: u64) -> Result<()> {
    let mut statement = db.prepare_cached(
        "INSERT INTO rooms VALUES (?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET opener = excluded.opener, at = excluded.at, checkpoint = excluded.checkpoint",
    )?;
    statement.execute((room.code.to_string(), &room.opener, now as i64, &room.checkpoint))?;
    Ok(())
}

pub(super) fn forget(db: &Connection, code: RoomCode) -> Result<()> {
    db.prepare_cached("DELETE FROM rooms WHERE code = ?")?.execute([code.to_string()])?;
    Ok(())
}

/// Every saved room, the latest first.
pub(super) fn all(db: &Connection) -> Result<Vec<StoredRoom>> {
    let mut statement =
        db.prepare("SELECT code, opener, at, checkpoint FROM rooms ORDER BY at DESC, rowid DESC")?;
    let mut rows = statement.query([])?;
    let mut rooms = Vec::new();
    while let Some(row) = rows.next()? {
        // A row that no code names could never be asked for.
        let Ok(code) = row.get::<_, String>(0)?.parse() else { continue };
        let room = SavedRoom { code, opener: row.get(1)?, checkpoint: row.get(3)? };
        rooms.push(StoredRoom { room, at: from_unix_seconds(row.get(2)?) });
    }
    Ok(rooms)
}
