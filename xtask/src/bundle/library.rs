//! The libraries as one module, with the public paths that the solution may take into it.

use super::extern_names::ExternNames;
use super::flatten::flattened;
use super::scopes::{Access, Binding, ModulePath, Scope, Scopes};
use super::syntax::{definition, name_of};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashSet;
use syn::{ImplItem, Item, Visibility};

#[derive(Clone)]
pub struct Library {
    /// Side by side, whatever crate and module they are from.
    pub items: Vec<Item>,
    /// Every word of the solution.
    pub mentioned: HashSet<String>,
    /// The public paths of the crates and modules that the solution mentions.
    modules: Vec<ModulePath>,
    exports: Vec<Export>,
}

/// A public path to an item.
#[derive(Clone)]
struct Export {
    module: ModulePath,
    name: String,
    unique: Ident,
}

impl Library {
    /// `crates` are public modules.
    pub fn link(mut crates: Vec<Item>, mentioned: HashSet<String>) -> Library {
        let scopes = Scopes::of(&mut crates);
        let items = flattened(crates, &scopes);
        let mut library = Library { items, mentioned, modules: Vec::new(), exports: Vec::new() };
        library.add_exports(&scopes, scopes.scope(&Vec::new()), &Vec::new());
        library.hide_the_unmentioned();
        library
    }

    fn add_exports(&mut self, scopes: &Scopes, scope: &Scope, module: &ModulePath) {
        for (name, Binding { target, access }) in &scope.items {
            // A glob import puts a trait's methods in scope without a mention of it.
            let is_trait = matches!(self.item(target), Some(Item::Trait(_)));
            if *access == Access::Public && (is_trait || self.mentioned.contains(name)) {
                let (module, name, unique) = (module.clone(), name.clone(), target.clone());
                self.exports.push(Export { module, name, unique });
            }
        }
        for (name, Binding { target, access }) in &scope.modules {
            if *access == Access::Public && self.mentioned.contains(name) {
                let inner = [&module[..], std::slice::from_ref(name)].concat();
                self.add_exports(scopes, scopes.scope(target), &inner);
                self.modules.push(inner);
            }
        }
    }

    /// Whether the solution names no library at all.
    pub fn is_empty(&self) -> bool {
        self.modules.is_empty()
    }

    fn item(&self, unique: &Ident) -> Option<&Item> {
        self.items.iter().find(|item| name_of(item) == Some(unique))
    }

    /// The unique names of the public items that the solution mentions.
    pub fn roots(&self) -> HashSet<String> {
        let mentioned = self.exports.iter().filter(|it| self.mentioned.contains(&it.name));
        mentioned.map(|export| export.unique.to_string()).collect()
    }

    /// `unused` has an item's unique name once for each of its public paths that is not taken. The
    /// solution may mention `Search`, say, and mean only one of the two.
    pub fn withdraw_exports(&mut self, unused: &[&str]) {
        let all = self.exports.clone();
        self.exports.retain(|Export { unique, .. }| {
            let paths = all.iter().filter(|other| other.unique == *unique).count();
            unused.iter().filter(|&name| unique == name).count() < paths
        });
    }

    /// The module `crates`, in which the libraries look as they did.
    pub fn exports(&self, names: &ExternNames) -> TokenStream {
        let (crates, others) = (self.exports_in(&[], &names.module), names.other_names());
        quote!(pub mod crates { #crates #others })
    }

    fn exports_in(&self, module: &[String], home: &Ident) -> TokenStream {
        let (mut leaves, mut content) = (Vec::new(), TokenStream::new());
        for Export { name, unique, .. } in self.exports.iter().filter(|it| it.module == module) {
            if self.item(unique).is_some() {
                let name = format_ident!("{name}");
                leaves.push(quote!(#unique as #name));
            }
        }
        if !leaves.is_empty() {
            content.extend(quote!(pub use crate::#home::{#(#leaves),*};));
        }
        for inner in self.modules.iter().filter(|inner| inner[..inner.len() - 1] == *module) {
            let (name, exports) =
                (format_ident!("{}", inner[module.len()]), self.exports_in(inner, home));
            content.extend(quote!(pub mod #name { #exports }));
        }
        content
    }

    /// Takes `pub` from functions and constants. A type may reach the solution without being named.
    fn hide_the_unmentioned(&mut self) {
        let roots = self.roots();
        for item in &mut self.items {
            let is_value = matches!(item, Item::Const(_) | Item::Fn(_) | Item::Static(_));
            if let Item::Impl(block) = item {
                for member in &mut block.items {
                    let (visibility, name) = match member {
                        ImplItem::Const(constant) => (&mut constant.vis, &constant.ident),
                        ImplItem::Fn(function) => (&mut function.vis, &function.sig.ident),
                        _ => continue,
                    };
                    if !self.mentioned.contains(&name.to_string()) {
                        *visibility = Visibility::Inherited;
                    }
                }
            } else if let Item::Struct(
                hidden @ syn::ItemStruct { vis: Visibility::Inherited, .. },
            ) = item
            {
                for field in &mut hidden.fields {
                    field.vis = Visibility::Inherited;
                }
            } else if let Some(found) = definition(item) {
                if is_value && !roots.contains(&found.name.to_string()) {
                    *found.visibility = Visibility::Inherited;
                }
            }
        }
    }
}
