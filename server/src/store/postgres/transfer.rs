//! Copying all records between a SQLite file and PostgreSQL. Both have the same tables, with the same columns.

use super::address::Address;
use super::schema;
use super::session::Connection;
use crate::store::RoomsLock;
use crate::store::sqlite::{Scratch, open_backup};
use anyhow::{Context, ensure};
use futures_util::TryStreamExt;
use rusqlite::types::Value;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio_postgres::binary_copy::{BinaryCopyInWriter, BinaryCopyOutRow, BinaryCopyOutStream};
use tokio_postgres::types::{ToSql, Type};

const PATIENCE: Duration = Duration::from_secs(30);
/// A copy takes as long as it takes, and the other database may keep it waiting.
const WITHOUT_LIMITS: &str = "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0";
/// A table comes after those that it refers to.
const TABLES: [&str; 11] = [
    "players",
    "results",
    "bests",
    "totals",
    "streaks",
    "player_addresses",
    "replays",
    "replay_pieces",
    "replay_viewers",
    "bans",
    "rooms",
];

/// How many rows of each table were copied.
pub(crate) type Copied = Vec<(&'static str, u64)>;

/// Copies a `snake.db` into a database that has no records yet, whole or not at all. The file is not changed.
pub(crate) async fn import(file: &Path, address: Arc<Address>) -> anyhow::Result<Copied> {
    let source = open_backup(file)?;
    ensure!(!RoomsLock::is_in_use(file), "a server is using it: stop that first");
    let scratch = Scratch::copy_of(&source, &std::env::temp_dir().join("snake.db"))?;
    let db = connect(address).await?;
    db.begin().await?;
    db.script(&format!("LOCK {}", TABLES.join(", "))).await?;
    let mut copied = Vec::new();
    for table in TABLES {
        let rows = db.client.query(&format!("SELECT FROM {table} LIMIT 1"), &[]).await?;
        ensure!(
            rows.is_empty(),
            "the database already has {}, and only an empty one can be filled",
            table.replace('_', " ")
        );
        let count =
            copy_in(&scratch.db, &db, table).await.with_context(|| format!("in the table {table}"))?;
        copied.push((table, count));
    }
    for table in ["players", "results"] {
        db.script(&format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"))
            .await?;
    }
    db.commit().await?;
    Ok(copied)
}

/// Writes the records of one moment to a new SQLite file, which gets its name only once it is complete.
pub(crate) async fn export(address: Arc<Address>, file: &Path) -> anyhow::Result<Copied> {
    let mut scratch = Scratch::copy_of(&rusqlite::Connection::open_in_memory()?, file)?;
    let db = connect(address).await?;
    db.script("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY").await?;
    let transaction = scratch.db.transaction()?;
    let mut copied = Vec::new();
    // The rooms in a backup have gone on or ended by the time that it is restored.
    for table in TABLES.into_iter().filter(|&table| table != "rooms") {
        let count =
            copy_out(&db, &transaction, table).await.with_context(|| format!("in the table {table}"))?;
        copied.push((table, count));
    }
    transaction.commit()?;
    scratch.keep_as(file)?;
    Ok(copied)
}

async fn connect(address: Arc<Address>) -> anyhow::Result<Connection> {
    let db = Connection::open(address, PATIENCE).await?;
    schema::migrate(&db).await?;
    db.script(WITHOUT_LIMITS).await?;
    Ok(db)
}

/// The columns that SQLite has in a table, with commas between, and their types in PostgreSQL.
async fn columns(
    sqlite: &rusqlite::Connection,
    db: &Connection,
    table: &str,
) -> anyhow::Result<(String, Vec<Type>)> {
    let names =
        sqlite.prepare(&format!("SELECT * FROM {table}"))?.column_names().collect::<Vec<_>>().join(", ");
    let statement = db.client.prepare(&format!("SELECT {names} FROM {table}")).await?;
    Ok((names, statement.columns().iter().map(|column| column.type_().clone()).collect()))
}

async fn copy_in(sqlite: &rusqlite::Connection, db: &Connection, table: &str) -> anyhow::Result<u64> {
    let (names, types) = columns(sqlite, db, table).await?;
    let sink = db.client.copy_in(&format!("COPY {table} ({names}) FROM STDIN BINARY")).await?;
    let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
    let mut select = sqlite.prepare(&format!("SELECT {names} FROM {table}"))?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let values = types.iter().enumerate().map(|(index, kind)| for_postgres(row, index, kind));
        writer.as_mut().write_raw(values.collect::<Result<Vec<_>, _>>()?).await?;
    }
    Ok(writer.finish().await?)
}

async fn copy_out(db: &Connection, sqlite: &rusqlite::Connection, table: &str) -> anyhow::Result<u64> {
    let (names, types) = columns(sqlite, db, table).await?;
    let stream = db.client.copy_out(&format!("COPY {table} ({names}) TO STDOUT BINARY")).await?;
    let mut rows = pin!(BinaryCopyOutStream::new(stream, &types));
    let mut insert =
        sqlite.prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; types.len()].join(", ")))?;
    let mut count = 0;
    while let Some(row) = rows.try_next().await? {
        let values = types.iter().enumerate().map(|(index, kind)| for_sqlite(&row, index, kind));
        count += insert.execute(rusqlite::params_from_iter(values.collect::<Result<Vec<_>, _>>()?))? as u64;
    }
    Ok(count)
}

fn for_postgres(row: &rusqlite::Row, index: usize, kind: &Type) -> rusqlite::Result<Box<dyn ToSql + Sync>> {
    Ok(match *kind {
        Type::BOOL => Box::new(row.get::<_, Option<bool>>(index)?),
        Type::INT8 => Box::new(row.get::<_, Option<i64>>(index)?),
        Type::BYTEA => Box::new(row.get::<_, Option<Vec<u8>>>(index)?),
        _ => Box::new(row.get::<_, Option<String>>(index)?),
    })
}

fn for_sqlite(row: &BinaryCopyOutRow, index: usize, kind: &Type) -> Result<Value, tokio_postgres::Error> {
    Ok(match *kind {
        Type::BOOL => row.try_get::<Option<bool>>(index)?.into(),
        Type::INT8 => row.try_get::<Option<i64>>(index)?.into(),
        Type::BYTEA => row.try_get::<Option<Vec<u8>>>(index)?.into(),
        _ => row.try_get::<Option<String>>(index)?.into(),
    })
}
