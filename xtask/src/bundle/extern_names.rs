//! Lets the solution name the libraries as it did when they were crates.
//!
//! A crate's name is in scope in every module, and gives way to anything of that name in it. So does
//! a name from a glob import. Each module therefore gains one such import, and the compiler goes on
//! resolving the paths as they were written. Only the two forms that can mean nothing but a crate are
//! rewritten: `extern crate NAME` and a leading `::NAME`. Macros may hold either, or whole modules, so
//! this works on tokens.

use super::rustc::Diagnostic;
use super::syntax::{begins_with_separator, ends_with_separator, is_punct, is_word, words_in};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use std::collections::HashSet;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{parse_quote, File, Item, Macro};

pub struct ExternNames {
    /// The module that holds the libraries, at the top of the bundle. Its `crates` has their names.
    pub module: Ident,
    crates: Vec<String>,
    /// Each crate that the top of the solution renames, which every module may then call so.
    aliases: Vec<(Ident, Ident)>,
    /// Whether a macro holds a name, so that it may turn up in any module.
    is_in_macro: bool,
    /// Whether a macro is handed a bare name, so that `::$name` may mean a library.
    is_macro_argument: bool,
    /// The imports, counted from the top, that are left out as they clash with the solution's own.
    withdrawn: HashSet<usize>,
}

impl ExternNames {
    pub fn of(code: &File, crates: Vec<String>) -> ExternNames {
        let (words, mut module) = (words_in(code), "bundled".to_owned());
        while words.contains(&module) {
            module.push('0');
        }
        let alias = |item: &Item| match item {
            Item::ExternCrate(it) if crates.contains(&it.ident.unraw().to_string()) => {
                Some((it.ident.clone(), it.rename.clone()?.1))
            }
            _ => None,
        };
        let mut aliases = Vec::from_iter(code.items.iter().filter_map(alias));
        aliases.retain(|(name, alias)| alias != "_" && alias != name);
        let mut names = ExternNames {
            module: format_ident!("{module}"),
            crates,
            aliases,
            is_in_macro: false,
            is_macro_argument: false,
            withdrawn: HashSet::new(),
        };
        names.visit_file(code);
        names
    }

    /// What the module `crates` must hold beside the libraries.
    pub fn other_names(&self) -> TokenStream {
        let mut imports = TokenStream::new();
        for (name, alias) in &self.aliases {
            imports.extend(quote!(pub use #name as #alias;));
        }
        if self.is_macro_argument {
            imports.extend(quote!(
                pub use ::{core, std};
            ));
        }
        imports
    }

    pub fn applied_to(&self, code: &File) -> Result<File> {
        let mut rewriter = Rewriter { names: self, imports: 0 };
        Ok(syn::parse2(rewriter.module(code.to_token_stream()))?)
    }

    /// Leaves out the imports that `errors` in `program` call ambiguous, and tells whether there were
    /// any. A glob import of the solution's own would hide a crate, but clashes with one of these.
    pub fn withdraw_ambiguous(&mut self, program: &str, errors: &[Diagnostic]) -> bool {
        let import = format!("{}::crates::*", self.module);
        let is_ambiguity =
            |it: &&Diagnostic| ["E0659", "ambiguous_glob_imports"].contains(&&*it.code);
        let mut clashing = Vec::new();
        for &Range { end, .. } in errors.iter().filter(is_ambiguity).flat_map(|error| &error.noted)
        {
            let before = String::from_iter(program.get(..end).unwrap_or("").split_whitespace());
            if before.ends_with(&import) {
                let mut present = (0..).filter(|number| !self.withdrawn.contains(number));
                clashing.extend(present.nth(before.matches(&import).count() - 1));
            }
        }
        self.withdrawn.extend(&clashing);
        !clashing.is_empty()
    }

    fn has(&self, name: &str) -> bool {
        self.crates.iter().any(|it| it == name) || self.aliases.iter().any(|it| it.1 == name)
    }

    fn is_named_by(&self, token: Option<&TokenTree>) -> bool {
        matches!(token, Some(TokenTree::Ident(name)) if self.has(&name.unraw().to_string()))
    }

    /// Whether `tokens` begin with a library's name, or with a macro's variable that may stand for it.
    fn begins(&self, tokens: &[TokenTree]) -> bool {
        let is_variable =
            matches!(tokens, [_, TokenTree::Ident(_), ..]) && is_punct(tokens.first(), '$');
        self.is_named_by(tokens.first()) || (is_variable && self.is_macro_argument)
    }

    fn scan_macro(&mut self, stream: TokenStream) {
        let tokens = Vec::from_iter(stream);
        for (index, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                self.scan_macro(group.stream());
            } else if self.is_named_by(Some(token)) {
                self.is_in_macro = true;
                self.is_macro_argument |= !begins_with_separator(&tokens[index + 1..]);
            }
        }
    }
}

impl Visit<'_> for ExternNames {
    fn visit_macro(&mut self, call: &Macro) {
        self.scan_macro(call.tokens.clone());
    }
}

struct Rewriter<'a> {
    names: &'a ExternNames,
    /// How many modules have wanted an import so far.
    imports: usize,
}

impl Rewriter<'_> {
    fn module(&mut self, content: TokenStream) -> TokenStream {
        let (names, home) = (self.names, &self.names.module);
        let is_wanted = names.is_in_macro || words_in(&content).iter().any(|word| names.has(word));
        let mut content = self.tokens(content);
        if is_wanted {
            if !names.withdrawn.contains(&self.imports) {
                // Only a public import can be exported again, but to hide one draws a warning.
                let may_export = names.is_in_macro || content.to_string().contains("pub use ");
                let visibility = if may_export { quote!(pub) } else { quote!(pub(crate)) };
                content.extend(
                    quote!(#[allow(unused_imports)] #visibility use crate::#home::crates::*;),
                );
            }
            self.imports += 1;
        }
        content
    }

    fn tokens(&mut self, stream: TokenStream) -> TokenStream {
        let (names, home) = (self.names, &self.names.module);
        let (tokens, mut output) = (Vec::from_iter(stream), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let (before, rest) = tokens.split_at(index);
            if let TokenTree::Group(group) = token {
                let content = self.group(before, group, &mut output);
                output.push(Group::new(group.delimiter(), content).into());
                continue;
            }
            if names.begins(rest) && ends_with_words(before, ["extern", "crate"]) {
                output.truncate(output.len() - 2);
                begin_import(&mut output);
                output.extend(quote!(use crate::#home::crates::));
            } else if names.begins(rest) && is_absolute_path(before, rest) {
                output.truncate(output.len() - 2);
                output.extend(quote!(crate::#home::crates::));
            }
            output.push(token.clone());
        }
        output.into_iter().collect()
    }

    /// The new content of `group`. `output` is what has become of the tokens `before` it.
    fn group(
        &mut self,
        before: &[TokenTree],
        group: &Group,
        output: &mut Vec<TokenTree>,
    ) -> TokenStream {
        let back = |count| before.get(before.len().wrapping_sub(count));
        let (content, is_brace) = (group.stream(), group.delimiter() == Delimiter::Brace);
        if is_word(back(2), "stringify") && is_punct(back(1), '!') {
            return content;
        }
        let is_named_by_macro = is_word(back(3), "mod") && is_punct(back(2), '$');
        if is_brace && (is_word(back(2), "mod") || is_named_by_macro) {
            return self.module(content);
        }
        if is_brace && is_absolute_path(before, &[]) {
            // `use ::{a, b}` is `use {::a, ::b}`.
            output.truncate(output.len() - 2);
            let content = Vec::from_iter(content);
            let branches = content.split_inclusive(|token| is_punct(Some(token), ','));
            return self.tokens(branches.flat_map(|branch| quote!(::#(#branch)*)).collect());
        }
        self.tokens(content)
    }
}

fn ends_with_words(tokens: &[TokenTree], words: [&str; 2]) -> bool {
    matches!(tokens, [.., a, b] if is_word(Some(a), words[0]) && is_word(Some(b), words[1]))
}

/// Whether `before` ends with a `::` that begins a path, and does not continue one.
fn is_absolute_path(before: &[TokenTree], rest: &[TokenTree]) -> bool {
    if !ends_with_separator(before) {
        return false;
    }
    match &before[..before.len() - 2] {
        [.., mark, TokenTree::Ident(_)] if is_punct(Some(mark), '\'') => true,
        [.., TokenTree::Ident(word)] => {
            let is_keyword = syn::parse2::<Ident>(word.to_token_stream()).is_err();
            is_keyword && !["crate", "self", "Self", "super"].iter().any(|it| word == it)
        }
        // `impl<T> ::name::Trait`, but not the methods `<T>::name()` and `<T>::name::<U>()`.
        [.., mark] if is_punct(Some(mark), '>') => {
            let after = &rest[rest.len().min(1 + usize::from(is_punct(rest.first(), '$')))..];
            begins_with_separator(after) && !is_punct(after.get(2), '<')
        }
        _ => true,
    }
}

/// Makes the attributes that end `output`, with any `pub` after them, fit for an import. They were
/// those of an `extern crate`, which may be unused, and may ask for macros; the libraries have none.
fn begin_import(output: &mut Vec<TokenTree>) {
    let back = |count| output.get(output.len().wrapping_sub(count));
    let visibility = (1..=2).find(|&count| is_word(back(count), "pub")).unwrap_or(0);
    let mut tail = output.split_off(output.len() - visibility);
    while let [.., mark, TokenTree::Group(attribute)] = &output[..] {
        if !is_punct(Some(mark), '#') {
            break;
        }
        let is_kept = !is_word(attribute.stream().into_iter().next().as_ref(), "macro_use");
        let attribute = output.split_off(output.len() - 2);
        if is_kept {
            tail.splice(..0, attribute);
        }
    }
    let allowance: syn::Attribute = parse_quote!(#[allow(unused_imports, hidden_glob_reexports)]);
    output.extend(allowance.into_token_stream().into_iter().chain(tail));
}
