//! The user's own code, which goes first and stays legible.

use super::{load, locals, reroot};
use anyhow::Result;
use quote::format_ident;
use std::collections::HashSet;
use std::path::Path;
use syn::{parse_quote, File, Item};

pub struct Solution {
    code: File,
    /// The workspace's packages that it needs.
    pub packages: Vec<&'static str>,
}

impl Solution {
    pub fn read(file: &Path) -> Result<Solution> {
        Solution::new(load::crate_at(file)?, vec!["search-core"])
    }

    pub fn of_problem(name: &'static str, entry: &str) -> Result<Solution> {
        let entry = format_ident!("{entry}");
        let library = format_ident!("{}", name.replace('-', "_"));
        let main = parse_quote! {
            fn main() -> std::process::ExitCode {
                judge_io::judge_stdin(#library::#entry)
            }
        };
        Solution::new(main, vec![name, "judge-io", "search-core", "tour-bound"])
    }

    fn new(code: File, packages: Vec<&'static str>) -> Result<Solution> {
        let mut solution = Solution { code, packages };
        let crates = solution.crates();
        reroot::solution(&mut solution.code, &crates)?;
        if !solution.has_main() {
            // LeetCode declares this itself.
            solution.code.items.retain(|item| !matches!(item, Item::Struct(item) if item.ident == "Solution" && item.fields.is_empty()));
        }
        Ok(solution)
    }

    pub fn crates(&self) -> Vec<String> {
        self.packages.iter().map(|package| package.replace('-', "_")).collect()
    }

    pub fn has_main(&self) -> bool {
        self.code
            .items
            .iter()
            .any(|item| matches!(item, Item::Fn(item) if item.sig.ident == "main"))
    }

    pub fn text(&self) -> String {
        prettyplease::unparse(&self.code)
    }

    /// Every word in it.
    pub fn names(&self) -> HashSet<String> {
        locals::words_in(&self.code)
    }

    /// As a whole program: with what LeetCode would add, and without lint levels of its own.
    pub fn program(&self) -> String {
        let mut code = self.code.clone();
        let levels = ["allow", "warn", "deny", "forbid"];
        code.attrs.retain(|attribute| !levels.iter().any(|level| attribute.path().is_ident(level)));
        if !self.has_main() {
            // A glob import gives way to anything of the same name in the solution.
            code.items.extend([
                parse_quote!(
                    mod supplied {
                        pub struct Solution;
                        pub fn main() {}
                    }
                ),
                parse_quote!(
                    use supplied::*;
                ),
            ]);
        }
        prettyplease::unparse(&code)
    }
}
