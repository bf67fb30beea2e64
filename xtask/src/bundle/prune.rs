//! Removes the library code that a solution does not lead to. The compiler says what that is.
//!
//! Each round blanks the items reported as dead, and the imports and `impl` blocks that named what
//! the round before removed. Blanking moves no byte, so the text is parsed only once.

use super::locals::words_in;
use super::rustc::{diagnose, Check, Diagnostic, Edition};
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, File, Ident, ImplItem, Item, TraitItem, UseGroup, UseTree};

/// The errors for a name that does not resolve.
const UNRESOLVED: [&str; 5] = ["E0405", "E0412", "E0425", "E0432", "E0433"];

pub enum Pruned {
    Libraries(Vec<Item>),
    /// The compiler's errors.
    Broken(String),
}

/// `solution` is the text of a whole program, all of which counts as alive. `mentioned` holds the
/// names in it.
pub fn prune(
    solution: &str,
    mentioned: &HashSet<String>,
    mut libraries: File,
    edition: Edition,
) -> Result<Pruned> {
    KeepMentioned(mentioned).visit_file_mut(&mut libraries);
    for library in &mut libraries.items {
        if let Item::Mod(module) = library {
            module.attrs.insert(0, parse_quote!(#[warn(dead_code, unused_imports)]));
        }
    }
    let solution = format!("#![allow(unused)]\n{solution}");
    let mut text = prettyplease::unparse(&libraries);
    let mut pieces = Pieces::default();
    pieces.visit_file(&syn::parse_file(&text)?);
    let mut check = Check::Names;
    loop {
        let diagnostics = diagnose(&format!("{solution}{text}"), edition, check)?;
        let mut needless: Vec<_> = (diagnostics.iter())
            .flat_map(|diagnostic| {
                diagnostic.offsets.iter().map(move |offset| (diagnostic, offset))
            })
            .filter_map(|(diagnostic, offset)| {
                pieces.blamed_by(diagnostic, offset.checked_sub(solution.len())?)
            })
            .filter(|range| !text[range.clone()].trim().is_empty())
            .collect();
        if let (true, Check::Names) = (needless.is_empty(), check) {
            check = Check::Everything;
            continue;
        } else if needless.is_empty() {
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error);
            let errors: String = errors.map(|error| error.rendered.as_str()).collect();
            if !errors.is_empty() {
                return Ok(Pruned::Broken(errors));
            }
            let mut items = syn::parse_file(&text)?.items;
            needless = unnamed_types(&items, mentioned);
            if needless.is_empty() {
                drop_empty(&mut items, mentioned);
                return Ok(Pruned::Libraries(items));
            }
        }
        check = Check::Names;
        for range in needless {
            text.replace_range(range.clone(), &" ".repeat(range.len()));
        }
    }
}

/// The types that only their own `impl` blocks name. The compiler counts one as alive if it
/// implements a trait that the solution keeps.
fn unnamed_types(items: &[Item], mentioned: &HashSet<String>) -> Vec<Range<usize>> {
    let (mut pending, mut types, mut named) =
        (Vec::from_iter(items), Vec::new(), mentioned.clone());
    while let Some(item) = pending.pop() {
        let own = match item {
            Item::Mod(module) => {
                pending.extend(module.content.iter().flat_map(|(_, items)| items));
                continue;
            }
            Item::Use(_) => continue,
            Item::Struct(syn::ItemStruct { ident, .. }) => {
                types.push((ident.to_string(), item.span().byte_range()));
                Some(ident)
            }
            Item::Impl(block) => match &*block.self_ty {
                syn::Type::Path(own) => own.path.segments.last().map(|last| &last.ident),
                _ => None,
            },
            _ => None,
        };
        named.extend(words_in(item).into_iter().filter(|word| own.is_none_or(|own| own != word)));
    }
    types.into_iter().filter(|(name, _)| !named.contains(name)).map(|(_, bytes)| bytes).collect()
}

/// The name of an item that the compiler may call dead.
fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

/// Importing an item or implementing a method does not make it alive, yet the solution needs it.
struct KeepMentioned<'a>(&'a HashSet<String>);

impl VisitMut for KeepMentioned<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let is_public = |item: &Item| match item {
            Item::Fn(function) => matches!(function.vis, syn::Visibility::Public(_)),
            _ => true,
        };
        match name_of(item).filter(|name| self.0.contains(&name.to_string())) {
            Some(_) if is_public(item) => *item = parse_quote!(#[allow(dead_code)] #item),
            _ => visit_mut::visit_item_mut(self, item),
        }
    }
}

/// Syntax that can be removed whole, by its bytes.
struct Piece {
    whole: Range<usize>,
    /// Where a diagnostic about the piece itself, and not its insides, begins.
    head: Range<usize>,
}

#[derive(Default)]
struct Pieces {
    definitions: Vec<Piece>,
    /// Imports and `impl` blocks. An outer one comes before those inside it.
    references: Vec<Piece>,
}

impl Pieces {
    fn blamed_by(&self, diagnostic: &Diagnostic, offset: usize) -> Option<Range<usize>> {
        let pieces = match diagnostic.code.as_str() {
            "dead_code" | "E0407" => &self.definitions,
            code if code == "unused_imports" || UNRESOLVED.contains(&code) => &self.references,
            _ => return None,
        };
        let innermost = pieces.iter().rfind(|piece| piece.head.contains(&offset));
        innermost.map(|piece| piece.whole.clone())
    }

    fn define(&mut self, node: &impl Spanned, name: &Ident) {
        let whole = node.span().byte_range();
        self.definitions.push(Piece { head: whole.start..name.span().byte_range().end, whole });
    }
}

impl Visit<'_> for Pieces {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(_) => {
                let whole = item.span().byte_range();
                self.references.push(Piece { head: whole.clone(), whole });
            }
            Item::Impl(block) => {
                let whole = item.span().byte_range();
                let head = whole.start..block.brace_token.span.open().byte_range().start;
                self.references.push(Piece { head, whole });
            }
            _ => name_of(item).into_iter().for_each(|name| self.define(item, name)),
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, member: &ImplItem) {
        match member {
            ImplItem::Fn(function) => self.define(member, &function.sig.ident),
            ImplItem::Const(constant) => self.define(member, &constant.ident),
            _ => {}
        }
        visit::visit_impl_item(self, member);
    }

    fn visit_trait_item(&mut self, member: &TraitItem) {
        if let TraitItem::Fn(function) = member {
            self.define(member, &function.sig.ident);
        }
    }

    fn visit_use_group(&mut self, group: &UseGroup) {
        for branch in group.items.pairs() {
            let whole = branch.span().byte_range();
            self.references.push(Piece { head: whole.clone(), whole });
        }
        visit::visit_use_group(self, group);
    }
}

/// Drops the imports, blocks and modules that have nothing left in them.
fn drop_empty(items: &mut Vec<Item>, mentioned: &HashSet<String>) {
    items.retain_mut(|item| match item {
        Item::Use(import) => imports_something(&mut import.tree),
        Item::Impl(block) => block.trait_.is_some() || !block.items.is_empty(),
        Item::Mod(module) => module.content.as_mut().is_some_and(|(_, items)| {
            drop_empty(items, mentioned);
            !items.is_empty() || mentioned.contains(&module.ident.to_string())
        }),
        _ => true,
    });
}

fn imports_something(tree: &mut UseTree) -> bool {
    match tree {
        UseTree::Path(path) => imports_something(&mut path.tree),
        UseTree::Group(group) => {
            let branches = std::mem::take(&mut group.items).into_iter();
            group.items = branches
                .filter_map(|mut branch| imports_something(&mut branch).then_some(branch))
                .collect();
            !group.items.is_empty()
        }
        _ => true,
    }
}
