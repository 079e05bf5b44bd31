//! One connection to PostgreSQL, on which nothing waits for long, and which is made again when it fails.

use super::address::Address;
use crate::store::backend::{StoreError, StoreResult};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::task::AbortHandle;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, Row, Statement};

/// A server that freezes in a transaction holds its locks for no longer than this, which is less than the others
/// wait before they take its rooms. A player is told that a result is saved, so a commit must reach the disk.
const SETTINGS: &str = "SET idle_in_transaction_session_timeout = '3s'; SET synchronous_commit = on;
    SET default_transaction_isolation = 'read committed'";

pub(super) type Params<'a> = &'a [&'a (dyn ToSql + Sync)];

pub(super) struct Session {
    address: Arc<Address>,
    /// How long connecting, or one statement, may take.
    patience: Duration,
    connection: Option<Connection>,
}

pub(super) struct Connection {
    pub(super) client: Client,
    address: Arc<Address>,
    patience: Duration,
    statements: Mutex<HashMap<&'static str, Statement>>,
    /// The task that moves the bytes. Ending it closes the connection, which rolls back what was not committed.
    driver: AbortHandle,
    has_failed: AtomicBool,
    in_transaction: AtomicBool,
}

impl Session {
    pub(super) fn new(address: Arc<Address>, patience: Duration) -> Self {
        Self { address, patience, connection: None }
    }

    /// The connection, which is a new one if the last failed or was left in the middle of a transaction.
    pub(super) async fn connection(&mut self) -> StoreResult<&Connection> {
        let connection = match self.connection.take().filter(Connection::is_usable) {
            Some(connection) => connection,
            None => Connection::open(self.address.clone(), self.patience).await?,
        };
        Ok(self.connection.insert(connection))
    }
}

impl Connection {
    pub(super) async fn open(address: Arc<Address>, patience: Duration) -> StoreResult<Self> {
        let (client, driver) =
            within(patience, &address, address.config.connect(address.tls.clone())).await?;
        let connection = Self {
            client,
            address,
            patience,
            statements: Mutex::default(),
            driver: tokio::spawn(driver).abort_handle(),
            has_failed: AtomicBool::new(false),
            in_transaction: AtomicBool::new(false),
        };
        // What this side has given up on must not go on at the other.
        connection.script(&format!("{SETTINGS}; SET statement_timeout = {}", patience.as_millis())).await?;
        Ok(connection)
    }

    /// Runs statements that have no parameters.
    pub(super) async fn script(&self, sql: &str) -> StoreResult<()> {
        self.guard(self.client.batch_execute(sql)).await
    }

    pub(super) async fn begin(&self) -> StoreResult<()> {
        self.in_transaction.store(true, Ordering::Relaxed);
        self.script("BEGIN").await
    }

    pub(super) async fn commit(&self) -> StoreResult<()> {
        self.script("COMMIT").await?;
        self.in_transaction.store(false, Ordering::Relaxed);
        Ok(())
    }

    /// Once a statement is prepared, running it sends it at once. So such statements can be sent one behind the
    /// other without waiting for answers, and are carried out in that order.
    pub(super) async fn prepare(&self, sql: &'static str) -> StoreResult<Statement> {
        let statements = || self.statements.lock();
        if let Some(statement) = statements().get(sql) {
            return Ok(statement.clone());
        }
        let statement = self.guard(self.client.prepare(sql)).await?;
        statements().insert(sql, statement.clone());
        Ok(statement)
    }

    pub(super) async fn rows(&self, sql: &'static str, params: Params<'_>) -> StoreResult<Vec<Row>> {
        self.guard(self.client.query(&self.prepare(sql).await?, params)).await
    }

    pub(super) async fn row(&self, sql: &'static str, params: Params<'_>) -> StoreResult<Option<Row>> {
        self.guard(self.client.query_opt(&self.prepare(sql).await?, params)).await
    }

    /// Returns how many rows the statement changed.
    pub(super) async fn execute(&self, sql: &'static str, params: Params<'_>) -> StoreResult<usize> {
        Ok(self.guard(self.client.execute(&self.prepare(sql).await?, params)).await? as usize)
    }

    fn is_usable(&self) -> bool {
        !self.client.is_closed()
            && !self.has_failed.load(Ordering::Relaxed)
            && !self.in_transaction.load(Ordering::Relaxed)
    }

    async fn guard<T>(
        &self,
        request: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> StoreResult<T> {
        let answer = within(self.patience, &self.address, request).await;
        if answer.is_err() {
            self.has_failed.store(true, Ordering::Relaxed);
            self.driver.abort();
        }
        answer
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.driver.abort();
    }
}

async fn within<T>(
    patience: Duration,
    address: &Address,
    request: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> StoreResult<T> {
    let error = match tokio::time::timeout(patience, request).await {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error,
        Err(_) => return Err(StoreError::Away(format!("{address} does not answer"))),
    };
    let Some(refusal) = error.as_db_error() else {
        return Err(StoreError::Away(format!("{address}: {:#}", anyhow::Error::from(error))));
    };
    let cause = format!("{address}: {}", refusal.message());
    // These two classes are of values that do not fit. Anything else, such as a full disk, can pass or be mended.
    let is_final = refusal.code().code().starts_with("22") || refusal.code().code().starts_with("23");
    Err(if is_final { StoreError::Refused(cause) } else { StoreError::Away(cause) })
}
