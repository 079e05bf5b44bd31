//! The networks that the host has banned.

use ipnet::IpNet;
use rusqlite::{Connection, Result};

pub(super) fn all(db: &Connection) -> Result<Vec<IpNet>> {
    let mut statement = db.prepare("SELECT network FROM bans")?;
    let networks = statement.query_map([], |row| row.get::<_, String>(0))?.collect::<Result<Vec<_>>>()?;
    Ok(networks.iter().filter_map(|network| network.parse().ok()).collect())
}

pub(super) fn set(db: &Connection, network: IpNet, banned: bool) -> Result<()> {
    let sql =
        if banned { "INSERT OR IGNORE INTO bans VALUES (?)" } else { "DELETE FROM bans WHERE network = ?" };
    db.execute(sql, [network.to_string()])?;
    Ok(())
}
