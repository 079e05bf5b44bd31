//! Reads which modules a crate has, and which of them each one names.
//!
//! It works on tokens and not on a syntax tree, so that it also sees paths inside macros.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeMap;
use std::path::Path;

/// The names that lead from the crate's root to a module or an item.
pub(crate) type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    is_folder: bool,
    /// Every path that its code writes from `crate`, `super` or `self`, or in a `use`.
    paths: Vec<ModulePath>,
}

pub(crate) struct Crate {
    modules: BTreeMap<ModulePath, Module>,
}

impl Crate {
    pub(crate) fn read(root: &Path) -> Self {
        let mut source = Self { modules: BTreeMap::new() };
        source.scan(tokens_of(root), &[], root.parent().unwrap());
        source
    }

    pub(crate) fn is_folder(&self, module: &[String]) -> bool {
        self.modules[module].is_folder
    }

    /// Every module, paired with each module that it takes something from.
    pub(crate) fn imports(&self) -> impl Iterator<Item = (ModulePath, ModulePath)> {
        self.modules.iter().flat_map(move |(importer, module)| {
            module.paths.iter().map(move |path| (importer.clone(), self.home_of(path, importer)))
        })
    }

    /// The module that `path` leads into. A name that a parent of `importer` only passes on is followed.
    fn home_of(&self, path: &[String], importer: &[String]) -> ModulePath {
        let depth = (0..=path.len()).rfind(|&depth| self.modules.contains_key(&path[..depth])).unwrap();
        let (module, rest) = path.split_at(depth);
        if let Some(name) = rest.first()
            && importer.starts_with(module)
        {
            let mut passed_on = self.modules[module].paths.iter();
            if let Some(source) =
                passed_on.find(|source| source.last() == Some(name) && source.len() > depth + 1)
            {
                return self.home_of(source, &[]);
            }
        }
        module.to_vec()
    }

    fn scan(&mut self, code: TokenStream, module: &[String], folder: &Path) {
        self.modules.entry(module.to_vec()).or_default().is_folder = folder.is_dir();
        let tokens: Vec<_> = code.into_iter().collect();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            let here = std::mem::replace(&mut rest, after);
            match (token, after) {
                _ if is_test_attribute(token) => rest = after_item(after),
                (TokenTree::Group(group), _) => self.scan(group.stream(), module, folder),
                (TokenTree::Ident(word), [TokenTree::Ident(name), body, after @ ..]) if word == "mod" => {
                    let name = name.to_string();
                    let code = match body {
                        TokenTree::Group(body) => body.stream(),
                        _ if folder.join(&name).join("mod.rs").exists() => {
                            tokens_of(&folder.join(&name).join("mod.rs"))
                        }
                        _ => tokens_of(&folder.join(format!("{name}.rs"))),
                    };
                    self.scan(code, &[module, std::slice::from_ref(&name)].concat(), &folder.join(&name));
                    rest = after;
                }
                (TokenTree::Ident(word), _) if word == "use" => {
                    rest = self.note_paths(after, module.to_vec(), module)
                }
                (TokenTree::Ident(word), [TokenTree::Punct(_), ..]) if word == "crate" || word == "super" => {
                    rest = self.note_paths(here, module.to_vec(), module);
                }
                _ => {}
            }
        }
    }

    /// Notes the path, or the tree of paths, with which `tokens` begin. Returns the tokens after it.
    fn note_paths<'a>(
        &mut self,
        mut tokens: &'a [TokenTree],
        mut path: ModulePath,
        module: &[String],
    ) -> &'a [TokenTree] {
        loop {
            match tokens.first() {
                Some(TokenTree::Ident(word)) if word == "crate" => path.clear(),
                Some(TokenTree::Ident(word)) if word == "super" => {
                    path.truncate(path.len().saturating_sub(1))
                }
                Some(TokenTree::Ident(word)) if word == "self" => {}
                Some(TokenTree::Ident(word)) => path.push(word.to_string()),
                Some(TokenTree::Group(group)) => {
                    let branches: Vec<_> = group.stream().into_iter().collect();
                    for branch in branches.split(|token| is_punctuation(token, ',')) {
                        self.note_paths(branch, path.clone(), module);
                    }
                    return &tokens[1..];
                }
                _ => break,
            }
            tokens = &tokens[1..];
            match tokens {
                [first, second, after @ ..] if is_punctuation(first, ':') && is_punctuation(second, ':') => {
                    tokens = after
                }
                _ => break,
            }
        }
        self.modules.entry(module.to_vec()).or_default().paths.push(path);
        tokens
    }
}

fn tokens_of(file: &Path) -> TokenStream {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    text.parse().unwrap()
}

fn is_punctuation(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}

fn is_test_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    group.delimiter() == Delimiter::Bracket && group.stream().to_string().replace(' ', "") == "cfg(test)"
}

/// The tokens after the item with which these begin. An item ends with a semicolon or a block.
fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let is_block =
        |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    let end = tokens.iter().position(|token| is_punctuation(token, ';') || is_block(token));
    end.map_or(&[], |end| &tokens[end + 1..])
}
