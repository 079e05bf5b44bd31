//! Modes and maps.
