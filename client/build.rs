//! Rebuilds the crate when a file of messages is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=locales");
}
