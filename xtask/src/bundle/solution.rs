//! The user's own code, which goes first and stays legible.

use super::extern_names::ExternNames;
use super::syntax::words_in;
use super::{leetcode, load, macros};
use anyhow::Result;
use quote::format_ident;
use std::collections::HashSet;
use std::path::Path;
use syn::{parse_quote, File, Item, UseTree};

pub struct Solution {
    code: File,
    /// The workspace's packages that it may need, each before those that it uses.
    pub packages: Vec<&'static str>,
    pub extern_names: ExternNames,
}

impl Solution {
    pub fn read(file: &Path) -> Result<Solution> {
        Ok(Solution::new(load::crate_at(file)?, vec!["search-core"]))
    }

    pub fn of_problem(name: &'static str, entry: &str) -> Solution {
        let entry = format_ident!("{entry}");
        let library = format_ident!("{}", crate_name(name));
        let main = parse_quote! {
            fn main() -> std::process::ExitCode {
                judge_io::judge_stdin(#library::#entry)
            }
        };
        Solution::new(main, vec![name, "key-routes", "judge-io", "search-core"])
    }

    fn new(code: File, packages: Vec<&'static str>) -> Solution {
        let extern_names =
            ExternNames::of(&code, packages.iter().copied().map(crate_name).collect());
        let mut solution = Solution { code, packages, extern_names };
        if !solution.has_main() {
            leetcode::remove_supplied(&mut solution.code);
        }
        // These would fall on the library too, which has no docs and a little `unsafe` code.
        solution
            .code
            .attrs
            .retain(|it| !it.path().is_ident("deny") && !it.path().is_ident("forbid"));
        solution
    }

    pub fn has_main(&self) -> bool {
        self.code.items.iter().any(|item| match item {
            Item::Fn(item) => item.sig.ident == "main",
            Item::Use(item) => imports_main(&item.tree),
            _ => false,
        })
    }

    pub fn text(&self) -> Result<String> {
        Ok(prettyplease::unparse(&self.extern_names.applied_to(&self.code)?))
    }

    /// The names of the macros that it defines.
    pub fn macros(&self) -> HashSet<String> {
        macros::defined_in(&self.code)
    }

    pub fn words(&self) -> HashSet<String> {
        words_in(&self.code)
    }

    /// As a whole program: with what LeetCode would add, and with no warnings of unused code.
    pub fn program(&self) -> Result<String> {
        let mut code = self.extern_names.applied_to(&self.code)?;
        let levels = ["allow", "warn"];
        code.attrs.retain(|attribute| !levels.iter().any(|level| attribute.path().is_ident(level)));
        code.attrs.push(parse_quote!(#![allow(unused)]));
        if !self.has_main() {
            code.items.extend(leetcode::supplied());
        }
        // The compiler counts whatever a program exports as alive.
        Ok(prettyplease::unparse(&code).replace("pub use ", "pub(crate) use "))
    }
}

fn imports_main(tree: &UseTree) -> bool {
    match tree {
        UseTree::Path(path) => imports_main(&path.tree),
        UseTree::Group(group) => group.items.iter().any(imports_main),
        UseTree::Name(name) => name.ident == "main",
        UseTree::Rename(renamed) => renamed.rename == "main",
        UseTree::Glob(_) => false,
    }
}

pub fn crate_name(package: &str) -> String {
    package.replace('-', "_")
}
