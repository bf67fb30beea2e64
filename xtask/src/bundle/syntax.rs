//! Small questions about syntax, which several passes ask.

use proc_macro2::{Ident, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;
use syn::{Attribute, ImplItem, Item, TraitItem, Visibility};

/// Those in strings count too, as a format string may name a variable.
pub fn words_in(node: &impl ToTokens) -> HashSet<String> {
    let text = node.to_token_stream().to_string();
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub fn is_punct(token: Option<&TokenTree>, character: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

/// Whether the last two of `tokens` are `::`.
pub fn ends_with_separator(tokens: &[TokenTree]) -> bool {
    tokens.len() >= 2 && begins_with_separator(&tokens[tokens.len() - 2..])
}

pub fn begins_with_separator(tokens: &[TokenTree]) -> bool {
    is_punct(tokens.first(), ':') && is_punct(tokens.get(1), ':')
}

pub fn derives_debug(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.path().is_ident("derive") && words_in(it).contains("Debug"))
}

/// The parts that every item with a name has.
pub struct Definition<'a> {
    pub visibility: &'a mut Visibility,
    pub name: &'a mut Ident,
}

/// `None` for a module, an import, an `impl` block or a macro.
pub fn definition(item: &mut Item) -> Option<Definition<'_>> {
    let (visibility, name) = match item {
        Item::Const(item) => (&mut item.vis, &mut item.ident),
        Item::Enum(item) => (&mut item.vis, &mut item.ident),
        Item::Fn(item) => (&mut item.vis, &mut item.sig.ident),
        Item::Static(item) => (&mut item.vis, &mut item.ident),
        Item::Struct(item) => (&mut item.vis, &mut item.ident),
        Item::Trait(item) => (&mut item.vis, &mut item.ident),
        Item::Type(item) => (&mut item.vis, &mut item.ident),
        Item::Union(item) => (&mut item.vis, &mut item.ident),
        _ => return None,
    };
    Some(Definition { visibility, name })
}

/// The name that an item brings into scope. An import has one if it ends in `as NAME`.
pub fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        Item::Use(item) => {
            let mut tree = &item.tree;
            while let syn::UseTree::Path(path) = tree {
                tree = &path.tree;
            }
            match tree {
                syn::UseTree::Rename(leaf) => Some(&leaf.rename),
                _ => None,
            }
        }
        _ => None,
    }
    .filter(|name| *name != "_")
}

pub fn impl_member_name(member: &ImplItem) -> Option<&Ident> {
    match member {
        ImplItem::Const(constant) => Some(&constant.ident),
        ImplItem::Fn(function) => Some(&function.sig.ident),
        _ => None,
    }
}

pub fn trait_member_name(member: &TraitItem) -> Option<&Ident> {
    match member {
        TraitItem::Const(constant) => Some(&constant.ident),
        TraitItem::Fn(function) => Some(&function.sig.ident),
        _ => None,
    }
}
