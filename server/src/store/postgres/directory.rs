//! The list of servers, and who runs which room.

use super::address::Address;
use super::schema::Lock;
use super::session::{Connection, Params, Session};
use crate::store::backend::{StoreError, StoreResult, StoredRoom};
use crate::store::directory::{Claim, Contact, Directory, Holder, Member, Purpose, Survey};
use crate::store::policy::from_unix_seconds;
use crate::store::{Lease, SavedRoom, ServerId};
use async_trait::async_trait;
use snake_protocol::wire::{Listing, MAX_LOCAL_PLAYERS, RoomCode};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Mutex;
use tokio_postgres::Row;

/// A player may be waiting, and a server that hears nothing must soon learn so.
const PATIENCE: Duration = Duration::from_secs(2);
/// A number is passed over if a running server's ends in the same three digits.
const ENROLMENT_TRIES: usize = 1000;

pub(crate) struct PostgresDirectory {
    /// For the list of servers alone, so that a crowd of joins cannot make this one seem silent.
    servers: Mutex<Session>,
    rooms: Mutex<Session>,
}

impl PostgresDirectory {
    pub(crate) fn new(address: &Arc<Address>) -> Self {
        let session = || Mutex::new(Session::new(address.clone(), PATIENCE));
        Self { servers: session(), rooms: session() }
    }
}

async fn rows(session: &Mutex<Session>, sql: &'static str, params: Params<'_>) -> StoreResult<Vec<Row>> {
    session.lock().await.connection().await?.rows(sql, params).await
}

#[async_trait]
impl Directory for PostgresDirectory {
    async fn enrol(&self, contact: &Contact, spare_rooms: usize) -> StoreResult<ServerId> {
        let sql = "INSERT INTO servers (address, secret, spare_rooms) VALUES ($1, $2, $3)
            ON CONFLICT DO NOTHING RETURNING id";
        for _ in 0..ENROLMENT_TRIES {
            let params: Params = &[&contact.address, &contact.secret, &(spare_rooms as i64)];
            if let Some(row) = rows(&self.servers, sql, params).await?.first() {
                return Ok(ServerId(row.get(0)));
            }
        }
        Err(StoreError::Refused(format!("the database already lists {ENROLMENT_TRIES} servers")))
    }

    async fn beat(&self, me: ServerId, spare_rooms: usize) -> StoreResult<Survey> {
        // The query sees the table as it was before the update, so this server's own line comes from the update.
        let sql =
            "WITH own AS (UPDATE servers SET heartbeat = now(), spare_rooms = $2 WHERE id = $1 RETURNING *)
            SELECT id, address, secret, spare_rooms, extract(epoch FROM now() - heartbeat)::float8,
                (SELECT md5(coalesce(string_agg(network, ' ' ORDER BY network), '')) FROM bans)
            FROM (TABLE own UNION ALL SELECT * FROM servers WHERE id <> $1) AS everyone";
        let rows = rows(&self.servers, sql, &[&me.0, &(spare_rooms as i64)]).await?;
        let members = rows.iter().map(|row| Member {
            id: ServerId(row.get(0)),
            contact: Contact { address: row.get(1), secret: row.get(2) },
            spare_rooms: row.get::<_, i64>(3) as usize,
            silence: Duration::try_from_secs_f64(row.get(4)).unwrap_or_default(),
        });
        let bans_digest = rows.first().map(|row| row.get(5)).unwrap_or_default();
        Ok(Survey { members: members.collect(), bans_digest })
    }

    async fn remove(&self, server: ServerId, silence: Duration) -> StoreResult<bool> {
        let sql = "DELETE FROM servers WHERE id = $1 AND heartbeat <= now() - make_interval(secs => $2) RETURNING id";
        Ok(!rows(&self.rooms, sql, &[&server.0, &silence.as_secs_f64()]).await?.is_empty())
    }

    async fn claim(&self, me: ServerId, lease: Lease, purpose: Purpose) -> StoreResult<Claim> {
        let mut session = self.rooms.lock().await;
        let db = session.connection().await?;
        let Purpose::QuickPlayUnlessOpen(seats) = purpose else {
            return insert_room(db, me, lease, purpose).await;
        };
        // Of two servers that come here at once, the second sees the room of the first.
        db.begin().await?;
        db.execute("SELECT pg_advisory_xact_lock($1)", &[&(Lock::QuickPlay as i64)]).await?;
        let claim = match quick_play_holder(db, seats).await? {
            Some(other) if other != me => Claim::GoTo(other),
            _ => insert_room(db, me, lease, purpose).await?,
        };
        db.commit().await?;
        Ok(claim)
    }

    async fn locate(&self, code: RoomCode) -> StoreResult<Option<Holder>> {
        let rows =
            rows(&self.rooms, "SELECT holder FROM rooms WHERE code = $1", &[&code.to_string()]).await?;
        let holder = |row: &Row| {
            row.get::<_, Option<i64>>(0).map_or(Holder::Nobody, |id| Holder::Server(ServerId(id)))
        };
        Ok(rows.first().map(holder))
    }

    async fn adopt(&self, me: ServerId, lease: Lease) -> StoreResult<Option<StoredRoom>> {
        let sql = "WITH never_saved AS
                (DELETE FROM rooms WHERE code = $1 AND coalesce(holder, $2) = $2 AND checkpoint IS NULL)
            UPDATE rooms SET holder = $2, epoch = $3
            WHERE code = $1 AND coalesce(holder, $2) = $2 AND checkpoint IS NOT NULL RETURNING opener, at, checkpoint";
        let rows = rows(&self.rooms, sql, &[&lease.code.to_string(), &me.0, &lease.epoch]).await?;
        Ok(rows.first().map(|row| StoredRoom {
            room: SavedRoom { code: lease.code, opener: row.get(0), checkpoint: row.get(2) },
            at: from_unix_seconds(row.get(1)),
        }))
    }

    async fn orphans(&self, me: ServerId) -> StoreResult<Vec<RoomCode>> {
        // Even a room in which nothing happens is saved every ten minutes.
        let sql = "SELECT code FROM rooms
            WHERE holder IS NULL OR holder = $1 AND at < extract(epoch FROM now() - interval '20 minutes')::bigint";
        let rows = rows(&self.rooms, sql, &[&me.0]).await?;
        Ok(rows.iter().filter_map(|row| row.get::<_, &str>(0).parse().ok()).collect())
    }

    async fn quick_play(&self, seats: usize) -> StoreResult<Option<ServerId>> {
        quick_play_holder(self.rooms.lock().await.connection().await?, seats).await
    }

    async fn listings(&self, most: usize) -> StoreResult<Vec<Listing>> {
        let sql = "SELECT listing FROM rooms, json_to_record(listing::json) AS shown (players integer, seats integer)
            WHERE listing IS NOT NULL ORDER BY players >= seats, players DESC, code LIMIT $1";
        let rows = rows(&self.rooms, sql, &[&(most as i64)]).await?;
        Ok(rows.iter().filter_map(|row| serde_json::from_str(row.get(0)).ok()).collect())
    }
}

async fn insert_room(db: &Connection, me: ServerId, lease: Lease, purpose: Purpose) -> StoreResult<Claim> {
    // The true number of free seats comes with the first checkpoint.
    let quick_seats = if purpose == Purpose::Own { 0 } else { MAX_LOCAL_PLAYERS as i64 };
    let sql = "INSERT INTO rooms (code, holder, epoch, quick_seats, at)
        VALUES ($1, $2, $3, $4, extract(epoch FROM now())::bigint) ON CONFLICT DO NOTHING";
    let inserted = db.execute(sql, &[&lease.code.to_string(), &me.0, &lease.epoch, &quick_seats]).await?;
    Ok(if inserted > 0 { Claim::Granted } else { Claim::CodeTaken })
}

/// A server that is draining or has fallen silent gets no strangers.
async fn quick_play_holder(db: &Connection, seats: usize) -> StoreResult<Option<ServerId>> {
    let sql = "SELECT holder FROM rooms JOIN servers ON id = holder
        WHERE quick_seats >= greatest($1::bigint, 1) AND spare_rooms > 0 AND heartbeat > now() - interval '3 seconds'
        ORDER BY quick_seats, code LIMIT 1";
    Ok(db.row(sql, &[&(seats as i64)]).await?.map(|row| ServerId(row.get(0))))
}
