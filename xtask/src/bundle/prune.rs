//! Removes the library items that a solution does not lead to.
//!
//! Items are matched by name, without types. That can keep an item that merely shares a name with a
//! needed one, but never loses one that is needed.

use super::names::Mentions;
use std::collections::HashSet;
use syn::{File, ImplItem, Item, ItemImpl, Type, UseTree};

#[derive(Default)]
struct Needs {
    /// Every type, trait, function and constant in the libraries.
    declared: HashSet<String>,
    items: HashSet<String>,
    /// Members named by a path, with their type if that is known.
    associated: HashSet<(Option<String>, String)>,
    methods: HashSet<String>,
}

pub fn unused(libraries: &mut Vec<Item>, solution: &File) {
    let mut needs = Needs::default();
    needs.declare(libraries);
    let mut mentions = Mentions::of(solution);
    // A solution may call a type by a name of its own.
    mentions.associated = mentions.qualified.iter().map(|name| (None, name.clone())).collect();
    needs.add(mentions, &needs.declared.clone());
    let mut known = 0;
    while known < needs.size() {
        known = needs.size();
        needs.follow(libraries);
    }
    needs.sweep(libraries);
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

fn is_std(tree: &UseTree) -> bool {
    matches!(tree, UseTree::Path(path) if path.ident == "std")
}

impl Needs {
    fn size(&self) -> usize {
        self.items.len() + self.associated.len() + self.methods.len()
    }

    fn declare(&mut self, items: &[Item]) {
        self.declared.extend(items.iter().filter_map(name_of));
        for item in items {
            if let Item::Mod(module) = item {
                module.content.iter().for_each(|(_, items)| self.declare(items));
            }
        }
    }

    /// A bare name counts only if it is `in_scope`; otherwise it is a local variable.
    fn add(&mut self, mentions: Mentions, in_scope: &HashSet<String>) {
        self.items.extend(mentions.bare.intersection(in_scope).chain(&mentions.qualified).cloned());
        self.associated.extend(mentions.associated);
        self.methods.extend(mentions.methods);
    }

    /// Adds what the needed items of a module mention.
    fn follow(&mut self, items: &[Item]) {
        let mut in_scope: HashSet<String> = items.iter().filter_map(name_of).collect();
        for item in items {
            if let Item::Use(import) = item {
                let Mentions { bare, qualified, .. } = Mentions::of(import);
                in_scope
                    .extend(bare.into_iter().chain(qualified).filter(|_| !is_std(&import.tree)));
            }
        }
        for item in items {
            match item {
                Item::Mod(module) => {
                    module.content.iter().for_each(|(_, items)| self.follow(items))
                }
                Item::Use(_) => {}
                _ => self
                    .needed_part(item)
                    .iter()
                    .for_each(|part| self.add(Mentions::of(part), &in_scope)),
            }
        }
    }

    fn needed_part(&self, item: &Item) -> Option<Item> {
        match item {
            Item::Impl(block) => self.needed_impl(block).map(Item::Impl),
            _ => name_of(item).is_none_or(|name| self.items.contains(&name)).then(|| item.clone()),
        }
    }

    fn needed_impl(&self, block: &ItemImpl) -> Option<ItemImpl> {
        let mut subject = &*block.self_ty;
        while let Type::Reference(reference) = subject {
            subject = &reference.elem;
        }
        let mut heads = Mentions::of(subject).bare;
        heads.extend(block.trait_.iter().flat_map(|(_, path, _)| Mentions::of(path).bare));
        if heads.intersection(&self.declared).any(|name| !self.items.contains(name)) {
            return None;
        }
        let mut block = block.clone();
        if block.trait_.is_some() {
            return Some(block);
        }
        let is_named = |name: &syn::Ident| {
            let mut owners = heads.iter().cloned().map(Some).chain([None]);
            owners.any(|owner| self.associated.contains(&(owner, name.to_string())))
        };
        block.items.retain(|member| match member {
            ImplItem::Fn(function) => {
                let name = &function.sig.ident;
                is_named(name)
                    || (function.sig.receiver().is_some()
                        && self.methods.contains(&name.to_string()))
            }
            ImplItem::Const(constant) => is_named(&constant.ident),
            _ => true,
        });
        (!block.items.is_empty()).then_some(block)
    }

    fn sweep(&self, items: &mut Vec<Item>) {
        items.retain_mut(|item| match item {
            Item::Mod(module) => module.content.as_mut().is_some_and(|(_, items)| {
                self.sweep(items);
                items.iter().any(|item| !matches!(item, Item::Use(_)))
            }),
            // An import from std may be of a trait, which is used without being named.
            Item::Use(import) => is_std(&import.tree) || self.sweep_import(&mut import.tree),
            _ => self.needed_part(item).map(|part| *item = part).is_some(),
        });
    }

    fn sweep_import(&self, tree: &mut UseTree) -> bool {
        match tree {
            UseTree::Path(path) => self.sweep_import(&mut path.tree),
            UseTree::Name(leaf) => [&self.items, &self.declared]
                .iter()
                .all(|set| set.contains(&leaf.ident.to_string())),
            UseTree::Group(group) => {
                let branches = std::mem::take(&mut group.items).into_iter();
                group.items = branches
                    .filter_map(|mut branch| self.sweep_import(&mut branch).then_some(branch))
                    .collect();
                !group.items.is_empty()
            }
            UseTree::Rename(_) | UseTree::Glob(_) => true,
        }
    }
}
