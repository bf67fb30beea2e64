//! Rewrites paths for crates that have become modules.

use anyhow::Result;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use std::collections::HashSet;
use syn::{parse_quote, File, Item, UseTree};

pub fn solution(file: &mut File, crates: &[String]) -> Result<()> {
    let is_bundled = |name: &Ident| crates.iter().any(|known| name == known);
    // At the top of the file, the modules are already in scope under their own names.
    file.items.retain_mut(|item| match item {
        Item::Use(import) => {
            !matches!(&import.tree, UseTree::Name(leaf) if is_bundled(&leaf.ident))
        }
        Item::ExternCrate(external) if is_bundled(&external.ident) => {
            let (name, alias) = (external.ident.clone(), external.rename.take());
            alias.map(|(_, alias)| *item = parse_quote!(use #name as #alias;)).is_some()
        }
        _ => true,
    });
    *file = syn::parse2(rewrite(file.to_token_stream(), None, crates))?;
    Ok(())
}

/// The crate `own` as a module.
pub fn library(own: &Ident, items: &[Item], crates: &[String]) -> TokenStream {
    let content = rewrite(quote!(#(#items)*), Some(own), crates);
    quote!(mod #own { #content })
}

/// Names in full those of std's macros that the solution has `hidden` by its own.
pub fn std_macros(stream: TokenStream, hidden: &HashSet<String>) -> TokenStream {
    if hidden.is_empty() {
        return stream;
    }
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let rewritten =
        tokens.iter().enumerate().map(|(index, token)| match (token, &tokens[index + 1..]) {
            (TokenTree::Group(group), _) => {
                Group::new(group.delimiter(), std_macros(group.stream(), hidden))
                    .into_token_stream()
            }
            (TokenTree::Ident(name), [mark, TokenTree::Group(_), ..])
                if is_punct(Some(mark), '!')
                    && hidden.contains(&name.to_string())
                    && !is_word(tokens.get(index.wrapping_sub(3)), "arch") =>
            {
                quote!(std::#name)
            }
            _ => token.to_token_stream(),
        });
    rewritten.collect()
}

/// `crate::` becomes `crate::own::`, and a path that begins with one of `crates` gains `crate::`.
fn rewrite(stream: TokenStream, own: Option<&Ident>, crates: &[String]) -> TokenStream {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let mut output: Vec<TokenTree> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let at = |offset: isize| tokens.get(index.wrapping_add_signed(offset));
        let is_separator = |offset| is_punct(at(offset), ':') && is_punct(at(offset + 1), ':');
        match (token, own) {
            (TokenTree::Group(group), _) => {
                output.push(
                    Group::new(group.delimiter(), rewrite(group.stream(), own, crates)).into(),
                );
            }
            (TokenTree::Ident(name), Some(own)) if name == "crate" && is_separator(1) => {
                output.extend(quote!(crate::#own))
            }
            (TokenTree::Ident(name), _)
                if crates.iter().any(|known| name == known)
                    && (is_separator(1) || is_word(at(-1), "use")) =>
            {
                output.truncate(output.len() - if is_separator(-2) { 2 } else { 0 });
                output.extend(quote!(crate::#name));
            }
            _ => output.push(token.clone()),
        }
    }
    output.into_iter().collect()
}

fn is_punct(token: Option<&TokenTree>, character: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}
