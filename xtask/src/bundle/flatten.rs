//! Puts the items of every module side by side, each under a name that is its alone.
//!
//! They then need no imports, no paths and no `pub` among themselves, and a word in one item can mean
//! only one other item. Whatever shadows a module's name inside an item, such as a local variable, is
//! renamed along with it, and so goes on shadowing it.

use super::macros;
use super::scopes::{conditions_among, leaves, Leaf, ModulePath, Scopes};
use super::syntax::{begins_with_separator, definition, ends_with_separator, is_punct, is_word};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{
    parse_quote, Attribute, ConstParam, ExprPath, FieldPat, FieldValue, Item, ItemUse, Macro,
    PatIdent, Path, QSelf, TypeParam, TypePath, Visibility,
};

/// `crates` are the modules that `scopes` was made from.
pub fn flattened(crates: Vec<Item>, scopes: &Scopes) -> Vec<Item> {
    let mut flat = Vec::from_iter(scopes.kept_imports());
    add(crates, &mut Resolver { scopes, module: Vec::new() }, &[], &mut flat);
    flat
}

fn add(items: Vec<Item>, resolver: &mut Resolver, conditions: &[Attribute], flat: &mut Vec<Item>) {
    for mut item in items {
        match item {
            Item::Use(_) => {}
            Item::Mod(module) => {
                let all = conditions.iter().cloned().chain(conditions_among(&module.attrs));
                let content = module.content.map(|(_, items)| items).unwrap_or_default();
                resolver.module.push(module.ident.to_string());
                add(content, resolver, &Vec::from_iter(all), flat);
                resolver.module.pop();
            }
            _ => {
                resolver.visit_item_mut(&mut item);
                if !conditions.is_empty() {
                    item = parse_quote!(#(#conditions)* #item);
                }
                flat.push(item);
            }
        }
    }
}

/// Rewrites the names and paths of one module.
struct Resolver<'a> {
    scopes: &'a Scopes,
    module: ModulePath,
}

impl Resolver<'_> {
    fn rename(&self, name: &mut Ident) {
        if let (_, Some(unique)) = self.scopes.resolve(&self.module, std::slice::from_ref(name)) {
            *name = unique.clone();
        }
    }

    /// `path` without its modules, and with the unique name of its item.
    fn flat_path(&self, path: &[Ident]) -> Vec<Ident> {
        let (modules, unique) = self.scopes.resolve(&self.module, path);
        let first = unique.unwrap_or(&path[modules]);
        [first].into_iter().chain(&path[modules + 1..]).cloned().collect()
    }

    /// Returns how many segments went.
    fn shorten(&self, path: &mut Path) -> usize {
        if path.leading_colon.is_some() {
            return 0;
        }
        let flat = self.flat_path(&Vec::from_iter(path.segments.iter().map(|it| it.ident.clone())));
        let modules = path.segments.len() - flat.len();
        path.segments = std::mem::take(&mut path.segments).into_iter().skip(modules).collect();
        path.segments[0].ident = flat[0].clone();
        modules
    }

    /// For `<Type as Trait>::member`, and for a plain path.
    fn visit_qualified(&mut self, qualifier: &mut Option<QSelf>, path: &mut Path) {
        let modules = self.shorten(path);
        visit_mut::visit_path_mut(self, path);
        if let Some(qualifier) = qualifier {
            qualifier.position -= modules;
            self.visit_qself_mut(qualifier);
        }
    }

    /// For a macro of unknown grammar, where whatever looks like a path is taken for one.
    fn in_tokens(&self, stream: TokenStream) -> TokenStream {
        let (tokens, mut output) = (Vec::from_iter(stream), Vec::new());
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            rest = after;
            let back = |count| output.get(output.len().wrapping_sub(count));
            let is_member = is_punct(back(1), '.') && !is_punct(back(2), '.');
            let is_variable = is_punct(back(1), '$') && !is_word(Some(token), "crate");
            match token {
                TokenTree::Group(group) => output
                    .push(Group::new(group.delimiter(), self.in_tokens(group.stream())).into()),
                TokenTree::Ident(first)
                    if !is_member && !is_variable && !ends_with_separator(&output) =>
                {
                    let mut path = vec![first.clone()];
                    while let [_, _, TokenTree::Ident(next), after @ ..] = rest {
                        if !begins_with_separator(rest) {
                            break;
                        }
                        path.push(next.clone());
                        rest = after;
                    }
                    output.pop_if(|last| is_punct(Some(last), '$'));
                    let path = self.flat_path(&path);
                    output.extend(quote!(#(#path)::*));
                }
                _ => output.push(token.clone()),
            }
        }
        output.into_iter().collect()
    }
}

impl VisitMut for Resolver<'_> {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let is_noise = |attribute: &Attribute| {
            ["allow", "expect", "warn"].iter().any(|it| attribute.path().is_ident(it))
        };
        attributes.retain(|attribute| !is_noise(attribute));
    }

    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        if matches!(visibility, Visibility::Restricted(_)) {
            *visibility = Visibility::Inherited;
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Some(definition) = definition(item) {
            self.rename(definition.name);
        }
        visit_mut::visit_item_mut(self, item);
    }

    // This one is inside a function.
    fn visit_item_use_mut(&mut self, import: &mut ItemUse) {
        let branches = leaves(&import.tree, &[]).into_iter().map(|Leaf { path, name }| {
            let path = self.flat_path(&path);
            let Some(mut name) = name else { return quote!(#(#path::)* *) };
            self.rename(&mut name);
            quote!(#(#path)::* as #name)
        });
        import.tree = parse_quote!({ #(#branches),* });
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.visit_qualified(&mut None, path);
    }

    fn visit_expr_path_mut(&mut self, expression: &mut ExprPath) {
        self.visit_qualified(&mut expression.qself, &mut expression.path);
    }

    fn visit_type_path_mut(&mut self, named: &mut TypePath) {
        self.visit_qualified(&mut named.qself, &mut named.path);
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.rename(&mut pattern.ident);
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_type_param_mut(&mut self, parameter: &mut TypeParam) {
        self.rename(&mut parameter.ident);
        visit_mut::visit_type_param_mut(self, parameter);
    }

    fn visit_const_param_mut(&mut self, parameter: &mut ConstParam) {
        self.rename(&mut parameter.ident);
        visit_mut::visit_const_param_mut(self, parameter);
    }

    // `Pair { left }` is written out, as the field and the variable are renamed apart.
    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if macros::visit_arguments(self, call) {
            return;
        }
        call.tokens = self.in_tokens(call.tokens.clone());
        self.shorten(&mut call.path);
    }
}
