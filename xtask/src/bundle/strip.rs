//! Removes docs, tests, optional features and the choice of instruction sets.

use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, ExprStruct, FieldsNamed, File, ItemImpl, ItemMod, Meta, Token};

pub fn strip(file: &mut File) {
    Stripper.visit_file_mut(file);
}

#[derive(Clone, Copy)]
struct Stripper;

impl Stripper {
    /// The value of a `cfg` condition in a bundle, if it does not depend on where that is compiled.
    fn holds(self, condition: &Meta) -> Option<bool> {
        let Meta::List(list) = condition else {
            let is_off = ["test", "doc", "feature", "shuttle"]
                .iter()
                .any(|it| condition.path().is_ident(it));
            return is_off.then_some(false);
        };
        let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
        let values = Vec::from_iter(parts.iter().map(|part| self.holds(part)));
        // One part with this value settles the whole.
        let settling = match list.path.get_ident()?.to_string().as_str() {
            "not" => return values.first()?.map(|value| !value),
            "all" => false,
            "any" => true,
            _ => return None,
        };
        if values.contains(&Some(settling)) {
            Some(settling)
        } else if values.contains(&None) {
            None
        } else {
            Some(!settling)
        }
    }

    /// Whether `attribute` is known to keep what it is on, or to remove it.
    fn keeps(self, attribute: &Attribute) -> Option<bool> {
        if attribute.path().is_ident("cfg") {
            return self.holds(&attribute.parse_args().ok()?);
        }
        attribute.path().is_ident("test").then_some(false)
    }

    /// Attributes come first in any piece of syntax, whatever its kind.
    fn spares(self, node: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| {
            let attributes = input.call(Attribute::parse_outer)?;
            input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
        };
        let attributes = leading.parse2(node.to_token_stream()).unwrap_or_default();
        attributes.iter().all(|attribute| self.keeps(attribute) != Some(false))
    }
}

impl VisitMut for Stripper {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| {
            let name = &attribute.path().segments[0].ident;
            let is_noise = ["doc", "multiversion", "must_use", "non_exhaustive"]
                .iter()
                .any(|noise| name == noise);
            !is_noise && self.keeps(attribute) != Some(true)
        });
    }

    fn visit_file_mut(&mut self, file: &mut File) {
        file.items.retain(|node| self.spares(node));
        visit_mut::visit_file_mut(self, file);
    }

    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        module.content.iter_mut().for_each(|(_, items)| items.retain(|node| self.spares(node)));
        visit_mut::visit_item_mod_mut(self, module);
    }

    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        block.items.retain(|node| self.spares(node));
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(|node| self.spares(node));
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_fields_named_mut(&mut self, fields: &mut FieldsNamed) {
        fields.named = std::mem::take(&mut fields.named)
            .into_iter()
            .filter(|node| self.spares(node))
            .collect();
        visit_mut::visit_fields_named_mut(self, fields);
    }

    fn visit_expr_struct_mut(&mut self, literal: &mut ExprStruct) {
        literal.fields = std::mem::take(&mut literal.fields)
            .into_pairs()
            .filter(|node| self.spares(node))
            .collect();
        visit_mut::visit_expr_struct_mut(self, literal);
    }
}
