//! The real server, over real sockets on loopback.

mod client;
mod faults;
mod joining;
mod limits;
mod netcode;
mod operation;
mod play;
mod restarts;
mod scores;
mod stress;
mod tls;
