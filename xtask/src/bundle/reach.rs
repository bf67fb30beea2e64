//! Removes the library code that no chain of names leads to from the solution.
//!
//! An item's name is its alone, but a method's may be that of many. So this keeps too much and never
//! too little, and saves the compiler most of its work.

use super::library::Library;
use super::syntax::{impl_member_name, name_of, trait_member_name, words_in};
use quote::{quote, ToTokens};
use std::collections::HashSet;
use syn::{Item, ItemImpl, ItemUse, Macro};

/// What is kept or removed as one: an item, or a member of an `impl` block of no trait.
struct Unit<'a> {
    /// It is alive once every one of these is named,
    all_of: Vec<String>,
    /// and one of these, if there are any.
    one_of: Vec<String>,
    /// Most units are dead, and their code is never read.
    code: Vec<&'a dyn ToTokens>,
}

impl Unit<'_> {
    fn is_alive(&self, named: &HashSet<String>) -> bool {
        let is_named = |name| named.contains(name);
        self.all_of.iter().all(is_named)
            && (self.one_of.is_empty() || self.one_of.iter().any(is_named))
    }
}

pub fn remove_unreachable(library: &mut Library) {
    let is_type_or_trait =
        |item: &&Item| matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Trait(_));
    let types = library.items.iter().filter(is_type_or_trait).filter_map(name_of);
    let types = HashSet::from_iter(types.map(ToString::to_string));
    let units =
        Vec::from_iter(library.items.iter().map(|item| units_of(item, &library.items, &types)));

    let mut named = &library.mentioned | &library.roots();
    let mut pending = Vec::from_iter(units.iter().flatten());
    loop {
        let alive = Vec::from_iter(pending.extract_if(.., |unit| unit.is_alive(&named)));
        if alive.is_empty() {
            break;
        }
        named.extend(alive.into_iter().flat_map(|unit| &unit.code).flat_map(words_in));
    }

    let alive = Vec::from_iter(units.iter().flatten().map(|unit| unit.is_alive(&named)));
    let mut alive = alive.into_iter();
    library.items.retain_mut(|item| match item {
        Item::Impl(ItemImpl { trait_: None, items: members, .. }) => {
            members.retain(|_| alive.next() == Some(true));
            !members.is_empty()
        }
        _ => alive.next() == Some(true),
    });
}

fn units_of<'a>(item: &'a Item, all: &[Item], types: &HashSet<String>) -> Vec<Unit<'a>> {
    let mut one_of = Vec::from_iter(name_of(item).map(ToString::to_string));
    let mut all_of = Vec::new();
    match item {
        Item::Impl(ItemImpl { trait_: None, generics, self_ty, items: members, .. }) => {
            let (bounds, own) = (&generics.where_clause, &words_in(self_ty) & types);
            let unit = |member| Unit {
                all_of: own.iter().cloned().collect(),
                one_of: impl_member_name(member).iter().map(ToString::to_string).collect(),
                code: vec![generics, self_ty, bounds, member],
            };
            return members.iter().map(unit).collect();
        }
        Item::Impl(ItemImpl { trait_: Some((_, implemented, _)), self_ty, .. }) => {
            all_of.extend(&words_in(&quote!(#implemented #self_ty)) & types);
        }
        // A trait may be used through its methods alone.
        Item::Trait(own) => {
            one_of.extend(own.items.iter().filter_map(trait_member_name).map(ToString::to_string));
        }
        Item::Use(import) if may_be_trait(import, &one_of) => one_of.clear(),
        Item::Macro(call) if call.ident.is_none() => {
            one_of.extend(&implemented_by(&call.mac, all) & types);
        }
        _ => {}
    }
    vec![Unit { all_of, one_of, code: vec![item] }]
}

/// The words before `for` in the definition of a macro, among which are the traits that it implements.
fn implemented_by(call: &Macro, all: &[Item]) -> HashSet<String> {
    let is_called = |item: &&Item| {
        matches!(item, Item::Macro(_)) && name_of(item).is_some_and(|it| call.path.is_ident(it))
    };
    let text = all.iter().find(is_called).to_token_stream().to_string();
    let words = Vec::from_iter(text.split_whitespace());
    words.windows(2).filter(|pair| pair[1] == "for").map(|pair| pair[0].to_owned()).collect()
}

/// Only the compiler knows whether an import from std is of a trait, but these modules have none with
/// methods, outside the prelude.
fn may_be_trait(import: &ItemUse, names: &[String]) -> bool {
    let without_traits = ["atomic", "cmp", "collections", "marker", "sync", "vec"];
    let is_from_one = |word: &String| without_traits.contains(&word.trim_end_matches('_'));
    names.iter().any(|name| name.starts_with(char::is_uppercase))
        && !words_in(import).iter().any(is_from_one)
}
