//! Making and comparing secrets.

use sha2::{Digest, Sha256};

/// 128 random bits, in hexadecimal.
pub(crate) fn new_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Compares hashes, so that the time taken says nothing about how much of a guess was right.
pub(crate) fn same_secret(a: &str, b: &str) -> bool {
    Sha256::digest(a) == Sha256::digest(b)
}
