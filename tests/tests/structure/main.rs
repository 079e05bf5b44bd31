//! In every crate, the top-level modules import one way, and so do the folders inside a folder.
//!
//! The files of one folder may use each other freely. Code that is compiled only for tests is left out.

mod imports;

use imports::{Crate, ModulePath};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// For each module, the modules beside it that it imports.
type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

fn graph(source: &Crate) -> Graph {
    let mut graph = Graph::new();
    for (importer, imported) in source.imports() {
        let shared = importer.iter().zip(&imported).take_while(|(a, b)| a == b).count();
        let (Some(from), Some(to)) = (importer.get(..=shared), imported.get(..=shared)) else { continue };
        if shared == 0 || (source.is_folder(from) && source.is_folder(to)) {
            graph.entry(from.to_vec()).or_default().insert(to.to_vec());
        }
    }
    graph
}

/// Extends `trail` until it comes back to its first module, and says whether it did.
fn close_circle(graph: &Graph, trail: &mut Vec<ModulePath>, visited: &mut BTreeSet<ModulePath>) -> bool {
    for next in graph.get(&trail[trail.len() - 1]).into_iter().flatten() {
        trail.push(next.clone());
        if *next == trail[0] || (visited.insert(next.clone()) && close_circle(graph, trail, visited)) {
            return true;
        }
        trail.pop();
    }
    false
}

/// A circle in the crate whose root is this file, written as `a -> b -> a`.
fn find_circle(root: &Path) -> Option<String> {
    let graph = graph(&Crate::read(root));
    for start in graph.keys() {
        let mut trail = vec![start.clone()];
        if close_circle(&graph, &mut trail, &mut BTreeSet::new()) {
            return Some(trail.iter().map(|module| module.join("::")).collect::<Vec<_>>().join(" -> "));
        }
    }
    None
}

fn crate_roots() -> Vec<PathBuf> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest: toml::Table =
        std::fs::read_to_string(workspace.join("Cargo.toml")).unwrap().parse().unwrap();
    let mut roots = vec![workspace.join("tests/src/bin/snake-lab/main.rs")];
    for member in manifest["workspace"]["members"].as_array().unwrap() {
        roots.push(workspace.join(member.as_str().unwrap()).join("src/lib.rs"));
    }
    // The packer is a program of one file.
    roots.retain(|root| !root.ends_with("pack/src/lib.rs"));
    roots
}

#[test]
fn no_crate_has_modules_that_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for root in crate_roots() {
        if let Some(circle) = find_circle(&root) {
            circles.push(format!("{}: {circle}", root.display()));
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let circle_with = |code_of_b: &str| {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("lib.rs");
        std::fs::write(&root, "mod a; mod b; mod c {} pub use a::Exported;").unwrap();
        std::fs::write(folder.path().join("a.rs"), "use crate::b::Thing; pub struct Exported;").unwrap();
        std::fs::write(folder.path().join("b.rs"), code_of_b).unwrap();
        find_circle(&root)
    };
    for code in [
        "use crate::a::Exported;",
        "use crate::{c, a::{self, Exported as Other}};",
        "use crate::Exported;",
        "mod inner { use super::super::a::*; }",
        "fn f() { println!(\"{:?}\", crate::a::Exported); }",
    ] {
        assert_eq!(circle_with(code).as_deref(), Some("a -> b -> a"), "{code}");
    }
    for code in ["use crate::c;", "#[cfg(test)] mod tests { use crate::a; }", "// use crate::a;"] {
        assert_eq!(circle_with(code), None, "{code}");
    }
}
