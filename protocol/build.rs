//! Rebuilds the crate when a built-in mode, map or stage is added.

fn main() {
    println!("cargo::rerun-if-changed=modes");
    println!("cargo::rerun-if-changed=maps");
    println!("cargo::rerun-if-changed=journey");
}
