//! Gives the library's local variables short names, which saves a fifth of a bundle.
//!
//! Within one function every use of a name changes together, so shadowing is kept. A name is left
//! alone if it might mean something else there: an item, or anything in a macro of unknown grammar.

use super::macros::visit_arguments;
use super::names::short_names;
use super::scopes::is_unique;
use super::syntax::{name_of, words_in};
use proc_macro2::Ident;
use quote::ToTokens;
use std::collections::{BTreeSet, HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{
    parse_quote, Block, ExprPath, ImplItemFn, Item, ItemFn, Macro, PatIdent, Signature, TraitItemFn,
};

/// `items` have been flattened.
pub fn shorten(items: &mut [Item]) {
    for item in items {
        Functions.visit_item_mut(item);
    }
}

struct Functions;

impl VisitMut for Functions {
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        shorten_in(&mut function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        shorten_in(&mut function.sig, &mut function.block);
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut TraitItemFn) {
        let mut empty = Block { brace_token: Default::default(), stmts: Vec::new() };
        shorten_in(&mut function.sig, function.default.as_mut().unwrap_or(&mut empty));
    }
}

fn shorten_in(signature: &mut Signature, body: &mut Block) {
    let mut locals = Locals { kept: HashSet::from(["drop".to_owned()]), ..Locals::default() };
    locals.visit_signature_mut(signature);
    locals.visit_block_mut(body);
    let Locals { mut bound, kept, uses_of_self } = locals;
    if is_worth_renaming_self(signature, body, uses_of_self) {
        bound.insert("self".to_owned());
    }
    let short = short_names('a'..='z').filter(|name| !kept.contains(&name.to_string()));
    let long = bound.into_iter().filter(|name| !kept.contains(name));
    let mut renamer = Renamer(long.zip(short).collect());
    renamer.visit_signature_mut(signature);
    renamer.visit_block_mut(body);
    if let Some(short) = renamer.0.get("self") {
        body.stmts.insert(0, parse_quote!(let #short = self;));
    }
}

/// To move a `self` that is no reference would change when it is dropped.
fn is_worth_renaming_self(signature: &Signature, body: &Block, uses: usize) -> bool {
    let is_reference = signature.receiver().is_some_and(|it| it.reference.is_some());
    let saves_bytes = uses * ("self".len() - 1) > "let a=self;".len();
    // Any other is in a string, a macro or a function of its own.
    let is_every_one = || body.to_token_stream().to_string().matches("self").count() == uses;
    is_reference && saves_bytes && is_every_one()
}

#[derive(Default)]
struct Locals {
    /// In order, so that a bundle is the same on every run.
    bound: BTreeSet<String>,
    kept: HashSet<String>,
    uses_of_self: usize,
}

impl VisitMut for Locals {
    fn visit_expr_path_mut(&mut self, expression: &mut ExprPath) {
        self.uses_of_self += usize::from(expression.path.is_ident("self"));
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        let name = pattern.ident.to_string();
        // A capital begins a constant or a variant.
        if !name.starts_with(char::is_uppercase) && !is_unique(&name) {
            self.bound.insert(name);
        }
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Use(import) => self.kept.extend(words_in(import)),
            _ => self.kept.extend(name_of(item).map(Ident::to_string)),
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if !visit_arguments(self, call) {
            self.kept.extend(words_in(&call.tokens));
        }
    }
}

struct Renamer(HashMap<String, Ident>);

impl Renamer {
    fn rename(&self, name: &mut Ident) {
        if let Some(short) = self.0.get(&name.to_string()) {
            *name = short.clone();
        }
    }
}

impl VisitMut for Renamer {
    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.rename(&mut pattern.ident);
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_expr_path_mut(&mut self, expression: &mut ExprPath) {
        if expression.qself.is_none() && expression.path.segments.len() == 1 {
            self.rename(&mut expression.path.segments[0].ident);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        visit_arguments(self, call);
    }
}
