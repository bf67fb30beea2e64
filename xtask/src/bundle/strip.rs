//! Removes docs, the choice of instruction sets, and whatever a condition rules out of a bundle.

use super::conditions::holds;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{
    parse_quote, Attribute, Block, ExprArray, ExprCall, ExprMatch, ExprMethodCall, ExprStruct,
    FieldsNamed, FieldsUnnamed, File, ImplItem, Item, ItemEnum, ItemImpl, ItemMod, ItemTrait, Meta,
    PatStruct, Signature, Token, TypeImplTrait, TypeParamBound,
};

pub fn strip(file: &mut File) {
    // Most files have no condition, and to ask each piece of them is slow.
    if rules_out_anything(|finder| finder.visit_file(file)) {
        RuledOut.visit_file_mut(file);
    }
    Noise.visit_file_mut(file);
}

/// Removes `use<..>` from return types, as the judges' oldest compiler cannot read it. Edition 2021
/// captures no more without it. In edition 2024, such a type then borrows from every argument.
pub fn strip_captures(module: &mut ItemMod) {
    Captures.visit_item_mod_mut(module);
}

struct Captures;

impl VisitMut for Captures {
    fn visit_type_impl_trait_mut(&mut self, opaque: &mut TypeImplTrait) {
        let is_capture = |bound: &_| matches!(bound, &TypeParamBound::PreciseCapture(_));
        let bounds = std::mem::take(&mut opaque.bounds);
        opaque.bounds = bounds.into_iter().filter(|bound| !is_capture(bound)).collect();
        visit_mut::visit_type_impl_trait_mut(self, opaque);
    }
}

/// Whether `attribute` is known to keep what it is on, or to remove it.
fn keeps(attribute: &Attribute) -> Option<bool> {
    if attribute.path().is_ident("cfg") {
        return holds(&attribute.parse_args().ok()?);
    }
    attribute.path().is_ident("test").then_some(false)
}

/// Attributes come first in any piece of syntax, whatever its kind.
fn is_kept(node: &impl ToTokens) -> bool {
    let leading = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
    };
    all_keep(&leading.parse2(node.to_token_stream()).unwrap_or_default())
}

/// The same, without printing the kinds of item that are long.
fn is_item_kept(item: &Item) -> bool {
    match item {
        Item::Fn(function) => all_keep(&function.attrs),
        Item::Impl(block) => all_keep(&block.attrs),
        Item::Mod(module) => all_keep(&module.attrs),
        _ => is_kept(item),
    }
}

fn all_keep(attributes: &[Attribute]) -> bool {
    attributes.iter().all(|attribute| keeps(attribute) != Some(false))
}

fn retain_kept<T: ToTokens>(list: &mut Punctuated<T, Token![,]>) {
    *list = std::mem::take(list).into_pairs().filter(|pair| is_kept(pair.value())).collect();
}

/// What a `cfg_attr` stands for, if its condition is settled. Any other attribute stands for itself.
fn applied(attribute: Attribute) -> Vec<Attribute> {
    if !attribute.path().is_ident("cfg_attr") {
        return vec![attribute];
    }
    let parts = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    let mut parts = parts.into_iter().flatten();
    match parts.next().as_ref().and_then(holds) {
        Some(true) => {
            let style = attribute.style;
            parts.flat_map(|meta| applied(Attribute { style, ..parse_quote!(#[#meta]) })).collect()
        }
        Some(false) => Vec::new(),
        None => vec![attribute],
    }
}

struct ConditionFinder(bool);

impl Visit<'_> for ConditionFinder {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        self.0 |= keeps(attribute) == Some(false);
    }
}

/// Whether anything is ruled out in what `visit` shows the finder.
fn rules_out_anything(visit: impl FnOnce(&mut ConditionFinder)) -> bool {
    let mut finder = ConditionFinder(false);
    visit(&mut finder);
    finder.0
}

/// Removes the attributes that a bundle does not need.
struct Noise;

impl VisitMut for Noise {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        *attributes = attributes.drain(..).flat_map(applied).collect();
        attributes.retain(|attribute| {
            let name = &attribute.path().segments[0].ident;
            let is_noise = ["doc", "multiversion", "must_use", "non_exhaustive"]
                .iter()
                .any(|noise| name == noise);
            !is_noise && keeps(attribute) != Some(true)
        });
    }
}

/// Removes what a condition rules out.
struct RuledOut;

impl VisitMut for RuledOut {
    fn visit_file_mut(&mut self, file: &mut File) {
        // A file may rule itself out, with `#![cfg(...)]`.
        let is_ruled_out = !all_keep(&file.attrs);
        file.items.retain(|item| !is_ruled_out && is_item_kept(item));
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        if let Some((_, items)) = &mut module.content {
            items.retain(is_item_kept);
        }
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        block.items.retain(|member| match member {
            ImplItem::Fn(function) => all_keep(&function.attrs),
            _ => is_kept(member),
        });
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_item_trait_mut(&mut self, own: &mut ItemTrait) {
        own.items.retain(is_kept);
        visit_mut::visit_item_trait_mut(self, own);
    }

    fn visit_item_enum_mut(&mut self, own: &mut ItemEnum) {
        retain_kept(&mut own.variants);
        visit_mut::visit_item_enum_mut(self, own);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut FieldsNamed) {
        retain_kept(&mut fields.named);
        visit_mut::visit_fields_named_mut(self, fields);
    }

    fn visit_fields_unnamed_mut(&mut self, fields: &mut FieldsUnnamed) {
        retain_kept(&mut fields.unnamed);
        visit_mut::visit_fields_unnamed_mut(self, fields);
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        retain_kept(&mut signature.inputs);
        visit_mut::visit_signature_mut(self, signature);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        if rules_out_anything(|finder| finder.visit_block(block)) {
            block.stmts.retain(is_kept);
            visit_mut::visit_block_mut(self, block);
        }
    }

    fn visit_expr_array_mut(&mut self, array: &mut ExprArray) {
        retain_kept(&mut array.elems);
        visit_mut::visit_expr_array_mut(self, array);
    }

    fn visit_expr_call_mut(&mut self, call: &mut ExprCall) {
        retain_kept(&mut call.args);
        visit_mut::visit_expr_call_mut(self, call);
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        retain_kept(&mut call.args);
        visit_mut::visit_expr_method_call_mut(self, call);
    }

    fn visit_expr_match_mut(&mut self, choice: &mut ExprMatch) {
        choice.arms.retain(is_kept);
        visit_mut::visit_expr_match_mut(self, choice);
    }

    fn visit_expr_struct_mut(&mut self, literal: &mut ExprStruct) {
        retain_kept(&mut literal.fields);
        visit_mut::visit_expr_struct_mut(self, literal);
    }

    fn visit_pat_struct_mut(&mut self, pattern: &mut PatStruct) {
        retain_kept(&mut pattern.fields);
        visit_mut::visit_pat_struct_mut(self, pattern);
    }
}
