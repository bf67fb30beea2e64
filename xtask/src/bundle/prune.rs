//! Removes the library code that the compiler calls dead. It follows every chain of calls at once,
//! so it is asked only once.

use super::compact::compacted;
use super::library::Library;
use super::reach::remove_unreachable;
use super::rustc::{diagnose, Diagnostic, Edition};
use super::solution::Solution;
use super::syntax::{impl_member_name, name_of, trait_member_name, words_in};
use super::variants;
use anyhow::Result;
use proc_macro2::{Ident, TokenTree};
use quote::{quote, ToTokens};
use std::collections::HashSet;
use std::ops::Range;
use syn::{Item, ItemImpl};

pub enum Pruned {
    Library(Library),
    /// The compiler's errors.
    Broken(Vec<Diagnostic>),
}

/// All of the solution counts as alive.
pub fn prune(mut library: Library, solution: &Solution, edition: Edition) -> Result<Pruned> {
    remove_unreachable(&mut library);
    let listing = Listing::of(&library, solution)?;
    let diagnostics = diagnose(&listing.text, edition)?;
    let (errors, warnings): (Vec<_>, _) = diagnostics.into_iter().partition(|it| it.is_error);
    if !errors.is_empty() {
        return Ok(Pruned::Broken(errors));
    }
    remove(&mut library.items, &listing.dead(&warnings));
    // The compiler has not seen the paths in code for another system.
    if !library.mentioned.contains("cfg") {
        library.withdraw_exports(&listing.unused_exports(&warnings));
    }
    remove_unreachable(&mut library);
    variants::remove_unbuilt(&mut library);
    remove_unreachable(&mut library);
    Ok(Pruned::Library(library))
}

/// An item, or a member of one, with its place in a listing.
struct Piece {
    item: usize,
    is_member: bool,
    name: Ident,
    bytes: Range<usize>,
}

/// The whole program, as the compiler is shown it.
struct Listing {
    text: String,
    exports: Range<usize>,
    pieces: Vec<Piece>,
    /// What a macro writes is never pruned, so whatever it names must stay.
    in_macros: HashSet<String>,
}

impl Listing {
    fn of(library: &Library, solution: &Solution) -> Result<Listing> {
        let (names, roots) = (&solution.extern_names, library.roots());
        let mut text = solution.program()?;
        text += &format!("#[warn(dead_code, unused_imports)]\nmod {} {{\n", names.module);
        let start = text.len();
        text += &(compacted(library.exports(names)) + "\n");
        let macros = library.items.iter().filter(|item| matches!(item, Item::Macro(_)));
        let in_macros = macros.flat_map(words_in).collect();
        let mut listing =
            Listing { exports: start..text.len(), text, pieces: Vec::new(), in_macros };
        for (index, item) in library.items.iter().enumerate() {
            // Importing an item or implementing a method does not make it alive.
            if name_of(item).is_some_and(|name| roots.contains(&name.to_string())) {
                listing.text += "#[allow(dead_code)]\n";
            }
            listing.add_item(index, item);
        }
        listing.text += "}\n";
        Ok(listing)
    }

    fn add_item(&mut self, index: usize, item: &Item) {
        let members: Vec<_> = match item {
            Item::Impl(block) => {
                block.items.iter().map(|it| (impl_member_name(it), it.to_token_stream())).collect()
            }
            Item::Trait(own) => {
                own.items.iter().map(|it| (trait_member_name(it), it.to_token_stream())).collect()
            }
            Item::Macro(_) => return self.add(index, false, None, &compacted(item)),
            _ => return self.add(index, false, name_of(item), &compacted(item)),
        };
        let mut head = Vec::<TokenTree>::from_iter(item.to_token_stream());
        head.pop();
        self.add(index, false, name_of(item), &(compacted(quote!(#(#head)*)) + "{"));
        for (name, tokens) in members {
            self.add(index, true, name, &compacted(tokens));
        }
        self.text += "}\n";
    }

    fn add(&mut self, item: usize, is_member: bool, name: Option<&Ident>, text: &str) {
        if name.is_some_and(|name| self.in_macros.contains(&name.to_string())) {
            self.text += "#[allow(dead_code, unused_imports)]\n";
        }
        let bytes = self.text.len()..self.text.len() + text.len();
        self.pieces.extend(name.map(|name| Piece { item, is_member, name: name.clone(), bytes }));
        self.text += text;
        self.text.push('\n');
    }

    /// The unique name in each export that no path of the solution passes through.
    fn unused_exports(&self, warnings: &[Diagnostic]) -> Vec<&str> {
        let spans =
            warnings.iter().filter(|it| it.code == "unused_imports").flat_map(|it| &it.spans);
        let exports = spans.filter(|span| self.exports.contains(&span.start));
        exports.filter_map(|span| self.text[span.clone()].split(' ').next()).collect()
    }

    /// The pieces that `warnings` are about as a whole, and not only for a field or the like.
    fn dead(&self, warnings: &[Diagnostic]) -> Vec<&Piece> {
        let is_lint = |it: &&Diagnostic| ["dead_code", "unused_imports"].contains(&&*it.code);
        let blamed = |span: &Range<usize>| {
            let piece = self.pieces.iter().find(|piece| piece.bytes.contains(&span.start))?;
            let last_word = self.text[span.clone()].rsplit(' ').next()?;
            (piece.name == last_word).then_some(piece)
        };
        warnings.iter().filter(is_lint).flat_map(|it| &it.spans).filter_map(blamed).collect()
    }
}

/// Removes the `dead` pieces, and whatever implements them.
fn remove(items: &mut Vec<Item>, dead: &[&Piece]) {
    let (mut whole, mut members, mut of_traits) = (HashSet::new(), HashSet::new(), HashSet::new());
    for piece in dead {
        if !piece.is_member {
            whole.insert(piece.name.to_string());
        } else if let Item::Trait(own) = &items[piece.item] {
            of_traits.insert((own.ident.clone(), &piece.name));
        } else {
            members.insert((piece.item, &piece.name));
        }
    }
    for (index, item) in items.iter_mut().enumerate() {
        match item {
            Item::Trait(own) => own.items.retain(|member| {
                trait_member_name(member)
                    .is_none_or(|it| !of_traits.contains(&(own.ident.clone(), it)))
            }),
            Item::Impl(block) => {
                let implemented = block.trait_.as_ref().map(|(_, path, _)| &path.segments[0].ident);
                let is_dead = |name| {
                    members.contains(&(index, name))
                        || implemented.is_some_and(|it| of_traits.contains(&(it.clone(), name)))
                };
                let kept =
                    block.items.iter().filter(|it| !impl_member_name(it).is_some_and(is_dead));
                block.items = kept.cloned().collect();
            }
            _ => {}
        }
    }
    items.retain(|item| match item {
        Item::Impl(ItemImpl { generics, trait_, self_ty, .. }) => {
            let (implemented, bounds) = (trait_.as_ref().map(|it| &it.1), &generics.where_clause);
            words_in(&quote!(#generics #implemented #self_ty #bounds)).is_disjoint(&whole)
        }
        _ => name_of(item).is_none_or(|name| !whole.contains(&name.to_string())),
    });
}
