//! Writes once what the library's modules repeat: the head of an `impl` block, and a type in signatures.

use super::syntax::words_in;
use proc_macro2::Ident;
use quote::{format_ident, quote, ToTokens};
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::visit_mut::VisitMut;
use syn::{parse_quote, FnArg, Item, ItemImpl, ReturnType, Signature, Type};

/// With fewer uses, an alias takes more bytes than it saves.
const FEWEST_USES: usize = 8;

/// Joins the `impl` blocks of no trait that have the same head.
pub fn join_impl_blocks(items: &mut Vec<Item>) {
    let mut first_with_head = HashMap::new();
    for item in std::mem::take(items) {
        let Item::Impl(block @ ItemImpl { trait_: None, .. }) = item else {
            items.push(item);
            continue;
        };
        let ItemImpl { attrs, generics, self_ty, .. } = &block;
        let bounds = &generics.where_clause;
        let head = quote!(#(#attrs)* #generics #self_ty #bounds).to_string();
        let place = *first_with_head.entry(head).or_insert(items.len());
        match items.get_mut(place) {
            Some(Item::Impl(first)) => first.items.extend(block.items),
            _ => items.push(block.into()),
        }
    }
}

/// Gives an alias to each type that many signatures spell out. `items` have been flattened, and
/// `imported` are the names that they have for std's prelude.
pub fn alias_common_types(items: &mut Vec<Item>, imported: &[Ident]) {
    let mut uses = BTreeMap::new();
    visit_signature_types(items, |spelled| {
        let text = spelled.to_token_stream().to_string();
        uses.entry(text).or_insert_with(|| (spelled.clone(), 0)).1 += 1;
    });
    uses.retain(|text, (_, count)| {
        let is_one_word = !text.contains(' ');
        *count >= FEWEST_USES && !is_one_word
    });
    let names = items.iter().filter_map(name_of_type_without_lifetimes).chain(imported);
    let names = HashSet::from_iter(names.map(Ident::to_string));
    let (mut aliases, mut definitions) = (HashMap::new(), Vec::new());
    for (text, (spelled, _)) in uses {
        let alias = format_ident!("Alias{}_", aliases.len());
        if let Some(definition) = definition(&alias, &spelled, &names) {
            definitions.push(definition);
            aliases.insert(text, alias);
        }
    }
    visit_signature_types(items, |spelled| {
        if let Some(alias) = aliases.get(&spelled.to_token_stream().to_string()) {
            *spelled = parse_quote!(#alias);
        }
    });
    items.extend(definitions);
}

fn name_of_type_without_lifetimes(item: &Item) -> Option<&Ident> {
    let (name, generics) = match item {
        Item::Enum(own) => (&own.ident, &own.generics),
        Item::Struct(own) => (&own.ident, &own.generics),
        _ => return None,
    };
    generics.lifetimes().next().is_none().then_some(name)
}

/// `None` unless the type is made of `names` alone, or is a reference to such a type. The alias of a
/// reference has a lifetime parameter, which a signature elides as it did for the `&`.
fn definition(alias: &Ident, spelled: &Type, names: &HashSet<String>) -> Option<Item> {
    let is_plain = |inner: &Type| {
        !inner.to_token_stream().to_string().contains('&') && words_in(inner).is_subset(names)
    };
    match spelled {
        Type::Reference(reference) if reference.lifetime.is_none() => {
            let (mutability, target) = (reference.mutability, &reference.elem);
            is_plain(target).then(|| parse_quote!(type #alias<'a> = &'a #mutability #target;))
        }
        _ => is_plain(spelled).then(|| parse_quote!(type #alias = #spelled;)),
    }
}

/// Shows `visit` the type of every parameter and of every result.
fn visit_signature_types(items: &mut [Item], visit: impl FnMut(&mut Type)) {
    let mut visitor = SignatureTypes(visit);
    for item in items {
        visitor.visit_item_mut(item);
    }
}

struct SignatureTypes<F>(F);

impl<F: FnMut(&mut Type)> VisitMut for SignatureTypes<F> {
    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        for input in &mut signature.inputs {
            if let FnArg::Typed(parameter) = input {
                self.0(&mut parameter.ty);
            }
        }
        if let ReturnType::Type(_, result) = &mut signature.output {
            self.0(result);
        }
    }

    fn visit_block_mut(&mut self, _: &mut syn::Block) {}
}
