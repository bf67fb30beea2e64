//! What each name means in each module of the libraries.
//!
//! Every definition gets a name that is its alone: its own, with underscores after it. An import is
//! followed to the definition. One that leads out of the libraries, as to `std::fmt`, or that has a
//! `cfg`, counts as a definition itself. As in the compiler, the imports are tried again and again
//! until none brings anything new. Those of modules that were left out never do.

use super::syntax::{definition, derives_debug};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::{parse_quote, Attribute, Item, UseTree, Visibility};

/// A crate's name, then those of the modules on the way down. The crates lie in the empty path.
pub type ModulePath = Vec<String>;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Private,
    Restricted,
    Public,
}

impl Access {
    pub fn of(visibility: &Visibility) -> Access {
        match visibility {
            Visibility::Inherited => Access::Private,
            Visibility::Restricted(_) => Access::Restricted,
            Visibility::Public(_) => Access::Public,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Binding<T> {
    pub target: T,
    pub access: Access,
}

/// A module and a function may share a name.
#[derive(Clone, Default, PartialEq)]
pub struct Scope {
    pub modules: BTreeMap<String, Binding<ModulePath>>,
    pub items: BTreeMap<String, Binding<Ident>>,
}

/// One leaf of a `use`.
pub struct Leaf {
    pub path: Vec<Ident>,
    /// `None` for a glob.
    pub name: Option<Ident>,
}

pub fn leaves(tree: &UseTree, prefix: &[Ident]) -> Vec<Leaf> {
    let path = |last: &Ident| {
        let is_prefix_itself = last == "self" && !prefix.is_empty();
        Vec::from_iter(prefix.iter().chain((!is_prefix_itself).then_some(last)).cloned())
    };
    match tree {
        UseTree::Path(inner) => leaves(&inner.tree, &path(&inner.ident)),
        UseTree::Group(group) => group.items.iter().flat_map(|it| leaves(it, prefix)).collect(),
        UseTree::Glob(_) => vec![Leaf { path: prefix.to_vec(), name: None }],
        UseTree::Rename(it) => vec![Leaf { path: path(&it.ident), name: Some(it.rename.clone()) }],
        UseTree::Name(it) => {
            let path = path(&it.ident);
            vec![Leaf { name: path.last().cloned(), path }]
        }
    }
}

struct Import {
    module: ModulePath,
    leaf: Leaf,
    access: Access,
    /// Its own `cfg` attributes, and those of the modules round it.
    conditions: Vec<Attribute>,
}

#[derive(Default)]
pub struct Scopes {
    scopes: BTreeMap<ModulePath, Scope>,
    taken: HashSet<Ident>,
    /// The imports that count as definitions, by their text.
    kept_imports: BTreeMap<String, TokenStream>,
    /// The names of those, by the path that they import, or by their place if they have conditions.
    import_names: HashMap<String, Ident>,
}

pub fn conditions_among(attributes: &[Attribute]) -> impl Iterator<Item = Attribute> + '_ {
    attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).cloned()
}

/// Whether `name` is one that a definition was given.
pub fn is_unique(name: &str) -> bool {
    name.ends_with('_') && name != "_"
}

impl Scopes {
    /// `crates` are modules.
    pub fn of(crates: &mut [Item]) -> Scopes {
        let (mut scopes, mut imports) = (Scopes::default(), Vec::new());
        scopes.declare(crates, &Vec::new(), &[], &mut imports);
        // A glob gives way to any other import of the same name.
        let (named, globs): (Vec<_>, _) =
            imports.into_iter().partition(|it| it.leaf.name.is_some());
        loop {
            let before = scopes.scopes.clone();
            for import in &named {
                scopes.bind(import);
            }
            if scopes.scopes == before {
                for glob in &globs {
                    scopes.bind_all(glob, &named);
                }
            }
            if scopes.scopes == before {
                return scopes;
            }
        }
    }

    pub fn scope(&self, module: &ModulePath) -> &Scope {
        &self.scopes[module]
    }

    pub fn kept_imports(&self) -> impl Iterator<Item = Item> + '_ {
        self.kept_imports.values().map(|import| parse_quote!(#import))
    }

    /// For a path written in `module`: how many of its segments name modules, and the unique name of
    /// what the next one means, if that is known.
    pub fn resolve(&self, module: &ModulePath, path: &[Ident]) -> (usize, Option<&Ident>) {
        let (count, last) = self.descend(module, &path[..path.len() - 1]);
        (count, self.scope(&last).items.get(&path[count].to_string()).map(|it| &it.target))
    }

    /// Follows `path` for as long as it names modules, and tells how far that was and where it ended.
    fn descend(&self, from: &ModulePath, path: &[Ident]) -> (usize, ModulePath) {
        let mut module = from.clone();
        for (count, segment) in path.iter().enumerate() {
            let name = segment.to_string();
            let scope = self.scope(&module);
            match name.as_str() {
                "crate" => module.truncate(1),
                "super" => _ = module.pop(),
                "self" => {}
                _ if scope.modules.contains_key(&name) => {
                    module = scope.modules[&name].target.clone();
                }
                _ if count == 0 && self.scope(&Vec::new()).modules.contains_key(&name) => {
                    module = vec![name];
                }
                _ => return (count, module),
            }
        }
        (path.len(), module)
    }

    fn declare(
        &mut self,
        items: &mut [Item],
        module: &ModulePath,
        conditions: &[Attribute],
        imports: &mut Vec<Import>,
    ) {
        let with = |own| Vec::from_iter(conditions.iter().cloned().chain(conditions_among(own)));
        // Under different conditions, one name may be declared twice.
        let mut scope = self.scopes.remove(module).unwrap_or_default();
        for item in items {
            // Such a struct prints its name.
            let keeps_name = matches!(item, Item::Struct(it)
                if Access::of(&it.vis) == Access::Public && derives_debug(&it.attrs));
            if let Item::Mod(syn::ItemMod { attrs, vis, ident, content: Some(content), .. }) = item
            {
                let target = [&module[..], &[ident.to_string()]].concat();
                self.declare(&mut content.1, &target, &with(attrs), imports);
                scope
                    .modules
                    .insert(ident.to_string(), Binding { target, access: Access::of(vis) });
            } else if let Item::Use(import) = item {
                let (access, conditions) = (Access::of(&import.vis), with(&import.attrs));
                for leaf in leaves(&import.tree, &[]) {
                    let (module, conditions) = (module.clone(), conditions.clone());
                    imports.push(Import { module, leaf, access, conditions });
                }
            } else if let Some(found) = definition(item).filter(|it| it.name != "_") {
                let (name, access) = (found.name.to_string(), Access::of(found.visibility));
                let wanted = if keeps_name { found.name.clone() } else { underscored(found.name) };
                scope
                    .items
                    .entry(name)
                    .or_insert_with(|| Binding { target: self.unique(wanted), access });
            }
        }
        self.scopes.insert(module.clone(), scope);
    }

    fn unique(&mut self, mut name: Ident) -> Ident {
        while !self.taken.insert(name.clone()) {
            name = underscored(&name);
        }
        name
    }

    fn keep(&mut self, import: TokenStream) {
        self.kept_imports.insert(import.to_string(), import);
    }

    fn scope_mut(&mut self, module: &ModulePath) -> &mut Scope {
        self.scopes.entry(module.clone()).or_default()
    }

    /// The path from the flat module to what `path` means in `module`, if that is known yet.
    fn flat_path(&self, module: &ModulePath, path: &[Ident]) -> Option<Vec<Ident>> {
        if ["std", "core"].iter().any(|name| path[0] == name) {
            return Some(path.to_vec());
        }
        let (count, name) = self.resolve(module, path);
        Some([name?].into_iter().chain(&path[count + 1..]).cloned().collect())
    }

    fn bind(&mut self, import: &Import) {
        let Import { module, leaf: Leaf { path, name: Some(name) }, access, conditions } = import
        else {
            return;
        };
        let (count, target) = self.descend(module, path);
        if count == path.len() {
            let binding = Binding { target, access: *access };
            self.scope_mut(module).modules.insert(name.to_string(), binding);
        }
        let Some(flat) = self.flat_path(module, path) else { return };
        let target = if flat.len() == 1 && conditions.is_empty() {
            flat[0].clone()
        } else {
            let flat = quote!(#(#flat)::*);
            // Imports of one name under different conditions must stay one name.
            let key =
                if conditions.is_empty() { flat.to_string() } else { format!("{module:?} {name}") };
            let known = self.import_names.get(&key).cloned();
            let target = known.unwrap_or_else(|| self.unique(underscored(&path[path.len() - 1])));
            self.import_names.insert(key, target.clone());
            self.keep(quote!(#(#conditions)* use #flat as #target;));
            target
        };
        let items = &mut self.scope_mut(module).items;
        items.entry(name.to_string()).or_insert(Binding { target, access: *access });
    }

    fn bind_all(&mut self, glob: &Import, named: &[Import]) {
        let Import { module, leaf: Leaf { path, .. }, access, conditions } = glob;
        let (count, source) = self.descend(module, path);
        if count < path.len() {
            // It is of an enum, or of one of std's modules.
            if let Some(flat) = self.flat_path(module, path) {
                self.keep(quote!(#(#conditions)* use #(#flat::)* *;));
            }
            return;
        }
        let is_imported = |name: &String| {
            named.iter().any(|it| it.module == *module && it.leaf.name.iter().any(|it| it == name))
        };
        let passed_on = |name, own: Access| match own {
            _ if is_imported(name) => None,
            Access::Private if !module.starts_with(&source) => None,
            Access::Public => Some(*access),
            _ if *access == Access::Public => Some(own),
            _ => Some(*access),
        };
        let Scope { modules, items } = self.scope(&source).clone();
        let scope = self.scope_mut(module);
        for (name, Binding { target, access }) in &modules {
            if let Some(access) = passed_on(name, *access) {
                let binding = Binding { target: target.clone(), access };
                scope.modules.entry(name.clone()).or_insert(binding);
            }
        }
        for (name, Binding { target, access }) in &items {
            if let Some(access) = passed_on(name, *access) {
                scope
                    .items
                    .entry(name.clone())
                    .or_insert(Binding { target: target.clone(), access });
            }
        }
    }
}

fn underscored(name: &Ident) -> Ident {
    format_ident!("{name}_")
}
