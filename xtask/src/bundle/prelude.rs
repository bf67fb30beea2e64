//! Imports the commonest names of std's prelude under names of our own, which can be shortened.

use super::macros::{visit_arguments, visit_derived};
use proc_macro2::Ident;
use quote::{format_ident, quote};
use std::collections::BTreeMap;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, Item, Macro, Path};

const NAMES: &str = "bool u16 u32 u64 u128 usize Clone Copy Default Err FnMut FnOnce IntoIterator \
    Iterator Option PartialEq Result Send Some String Sync Vec";

/// The length of a short name, and that of ` as XX,` in an import.
const SHORT_BYTES: usize = 2;
const IMPORT_BYTES: usize = 7;

/// `items` have been flattened, so none of them has one of these names. Returns the new names.
pub fn import_common_names(items: &mut Vec<Item>) -> Vec<Ident> {
    let mut uses = BTreeMap::from_iter(NAMES.split_whitespace().map(|name| (name.to_owned(), 0)));
    visit_first_words(items, |word| {
        if let Some(count) = uses.get_mut(&word.to_string()) {
            *count += 1;
        }
    });
    uses.retain(|name, count| *count * (name.len() - SHORT_BYTES) > name.len() + IMPORT_BYTES);
    visit_first_words(items, |word| {
        if uses.contains_key(&word.to_string()) {
            *word = unique(word);
        }
    });
    let names = Vec::from_iter(uses.keys().map(|name| format_ident!("{name}")));
    let uniques = Vec::from_iter(names.iter().map(unique));
    let (mut primitives, mut others) = (Vec::new(), Vec::new());
    for (name, unique) in names.iter().zip(&uniques) {
        let is_primitive = name.to_string().starts_with(char::is_lowercase);
        let imports = if is_primitive { &mut primitives } else { &mut others };
        imports.push(quote!(#name as #unique));
    }
    // A bare `use Default` would import the solution's macro of that name, if any, and not the derive.
    items.insert(0, parse_quote!(use {#(#primitives,)* std::prelude::v1::{#(#others),*}};));
    uniques
}

fn unique(name: &Ident) -> Ident {
    format_ident!("{name}_in_std_")
}

/// Shows `visit` the first word of every path.
fn visit_first_words(items: &mut [Item], visit: impl FnMut(&mut Ident)) {
    let mut visitor = FirstWords(visit);
    for item in items {
        visitor.visit_item_mut(item);
    }
}

struct FirstWords<F>(F);

impl<F: FnMut(&mut Ident)> VisitMut for FirstWords<F> {
    fn visit_path_mut(&mut self, path: &mut Path) {
        if path.leading_colon.is_none() {
            self.0(&mut path.segments[0].ident);
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        visit_derived(self, attribute);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        visit_arguments(self, call);
    }
}
