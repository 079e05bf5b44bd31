//! The real server, over real sockets on loopback.

mod administration;
mod client;
mod cluster;
mod faults;
mod joining;
mod limits;
mod netcode;
mod operation;
mod output;
mod play;
mod restarts;
mod scores;
mod spares;
mod storage;
mod stress;
mod tls;
mod web;
