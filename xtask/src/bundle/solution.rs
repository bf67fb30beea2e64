//! The user's own code, which goes first and stays legible.

use super::{leetcode, load, locals, reroot};
use anyhow::Result;
use quote::{format_ident, ToTokens};
use std::collections::HashSet;
use std::path::Path;
use syn::{parse_quote, File, Item};

pub struct Solution {
    code: File,
    /// The workspace's packages that it may need, each before those that it uses.
    pub packages: Vec<&'static str>,
}

impl Solution {
    pub fn read(file: &Path) -> Result<Solution> {
        Solution::new(load::crate_at(file, None)?, vec!["search-core"])
    }

    pub fn of_problem(name: &'static str, entry: &str) -> Result<Solution> {
        let entry = format_ident!("{entry}");
        let library = format_ident!("{}", name.replace('-', "_"));
        let main = parse_quote! {
            fn main() -> std::process::ExitCode {
                judge_io::judge_stdin(#library::#entry)
            }
        };
        Solution::new(main, vec![name, "key-routes", "judge-io", "search-core"])
    }

    fn new(code: File, packages: Vec<&'static str>) -> Result<Solution> {
        let mut solution = Solution { code, packages };
        let crates = solution.crates();
        reroot::solution(&mut solution.code, &crates)?;
        if !solution.has_main() {
            leetcode::remove_supplied(&mut solution.code);
        }
        // These would fall on the library too, which has no docs and a little `unsafe` code.
        solution
            .code
            .attrs
            .retain(|it| !it.path().is_ident("deny") && !it.path().is_ident("forbid"));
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

    /// The names of the macros that it defines.
    pub fn macros(&self) -> HashSet<String> {
        let text = self.code.to_token_stream().to_string();
        let definitions = text.split("macro_rules !").skip(1);
        definitions.filter_map(|rest| rest.split_whitespace().next()).map(str::to_owned).collect()
    }

    /// Every word in it.
    pub fn names(&self) -> HashSet<String> {
        locals::words_in(&self.code)
    }

    /// As a whole program: with what LeetCode would add, and without lint levels of its own.
    pub fn program(&self) -> String {
        let mut code = self.code.clone();
        let levels = ["allow", "warn"];
        code.attrs.retain(|attribute| !levels.iter().any(|level| attribute.path().is_ident(level)));
        if !self.has_main() {
            code.items.extend(leetcode::supplied());
        }
        prettyplease::unparse(&code)
    }
}
