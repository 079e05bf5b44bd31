//! Reaching a server.
