//! Rebuilds the crate when a built-in mode or map is added.

fn main() {
    println!("cargo::rerun-if-changed=modes");
    println!("cargo::rerun-if-changed=maps");
}
