//! Removes the variants that nothing builds, with the arms that match them. Most are errors of
//! queries that the solution does not ask, each with its message.

use super::library::Library;
use super::syntax::words_in;
use std::collections::HashSet;
use syn::visit_mut::{self, VisitMut};
use syn::{Arm, ExprMatch, Item, ItemEnum, Macro, Pat, Path};

pub fn remove_unbuilt(library: &mut Library) {
    let mut named = Named(library.mentioned.clone());
    for item in &mut library.items {
        named.visit_item_mut(item);
    }
    let mut removed = HashSet::new();
    for item in &mut library.items {
        let Item::Enum(own) = item else { continue };
        // An attribute may be `#[default]`.
        let (kept, unbuilt): (Vec<_>, Vec<_>) = own.variants.iter().cloned().partition(|variant| {
            !variant.attrs.is_empty() || named.0.contains(&variant.ident.to_string())
        });
        if can_shrink(own) && !kept.is_empty() {
            removed.extend(unbuilt.iter().map(|it| (own.ident.to_string(), it.ident.to_string())));
            own.variants = kept.into_iter().collect();
        }
    }
    let mut arms = Arms { removed };
    for item in &mut library.items {
        arms.visit_item_mut(item);
    }
}

/// An enum with no fields may be cast to its variants' numbers, and a parameter must stay in use.
fn can_shrink(own: &ItemEnum) -> bool {
    own.generics.params.is_empty() && own.variants.iter().any(|it| !it.fields.is_empty())
}

/// The enum and the variant, if the whole pattern of `arm` is one that names both.
fn variant_of(arm: &Arm) -> Option<(String, String)> {
    let path = match &arm.pat {
        Pat::Path(pattern) => &pattern.path,
        Pat::Struct(pattern) => &pattern.path,
        Pat::TupleStruct(pattern) => &pattern.path,
        _ => return None,
    };
    match Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string())).as_slice() {
        [own, variant] if own != "Self" => Some((own.clone(), variant.clone())),
        _ => None,
    }
}

/// The last word of every path, but for the variants that arms match whole.
struct Named(HashSet<String>);

impl VisitMut for Named {
    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        let own = variant_of(arm).map(|(_, variant)| variant).filter(|it| !self.0.contains(it));
        self.visit_pat_mut(&mut arm.pat);
        if let Some(variant) = own {
            self.0.remove(&variant);
        }
        if let Some((_, guard)) = &mut arm.guard {
            self.visit_expr_mut(guard);
        }
        self.visit_expr_mut(&mut arm.body);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.0.extend(path.segments.last().map(|last| last.ident.to_string()));
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.0.insert(pattern.ident.to_string());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_item_use_mut(&mut self, import: &mut syn::ItemUse) {
        self.0.extend(words_in(import));
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.0.extend(words_in(&call.tokens));
    }
}

struct Arms {
    removed: HashSet<(String, String)>,
}

impl VisitMut for Arms {
    fn visit_expr_match_mut(&mut self, choice: &mut ExprMatch) {
        choice.arms.retain(|arm| variant_of(arm).is_none_or(|it| !self.removed.contains(&it)));
        visit_mut::visit_expr_match_mut(self, choice);
    }
}
