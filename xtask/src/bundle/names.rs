//! Gives the library's items and members short names, the shortest to those that are used most.
//!
//! An item's name is its alone, so any item can be renamed. With a field, a method or an associated
//! type, every member of that name changes together. A name that std has too then fails to compile, and
//! the caller tries again with that one kept.

use super::macros::{visit_arguments, visit_derived};
use super::scopes::is_unique;
use super::syntax::{derives_debug, impl_member_name, name_of, trait_member_name, words_in};
use quote::{format_ident, ToTokens};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{
    AssocType, Attribute, ExprMethodCall, ExprPath, Field, Ident, ImplItemConst, ImplItemFn,
    ImplItemType, Item, ItemMod, Macro, Member, Path, QSelf, TraitItem, TraitItemConst,
    TraitItemFn, TraitItemType, Type, TypePath, Visibility,
};

/// Members of std's types whose names the library is likely to share. One that is missing here costs
/// only another run of the compiler.
const IN_STD: &str = "MAX add all any as_slice capacity chunks clear cmp collect contains count \
    drain end entry extend fill filter find finish first flush fmt fold from get get_mut hash index \
    insert is_empty iter iter_mut join last len lines load map max min new next ok or peek pop position \
    push read remove replace reserve resize retain rev reverse set skip sort split start store sum \
    swap take trim truncate with_capacity write";

/// A letter, and then a letter with a digit or a capital after it. No keyword has that form, nor
/// has anything in std's prelude or among its methods.
pub fn short_names(letters: impl Iterator<Item = char> + Clone) -> impl Iterator<Item = Ident> {
    let pairs = letters.clone().flat_map(|first| {
        ('0'..='9').chain('A'..='Z').map(move |second| format_ident!("{first}{second}"))
    });
    letters.map(|letter| format_ident!("{letter}")).chain(pairs)
}

/// Each long name with its short one.
pub struct Names {
    items: HashMap<String, Ident>,
    members: HashMap<String, Ident>,
}

impl Names {
    /// For the flat `module`, which a solution with the words `mentioned` uses.
    pub fn of(module: &mut ItemMod, mentioned: &HashSet<String>) -> Names {
        let mut uses = Uses::default();
        Walker(&mut uses).visit_item_mod_mut(module);
        let (mut defined, mut kept) = (HashSet::new(), &uses.in_macros | mentioned);
        kept.extend(IN_STD.split_whitespace().map(str::to_owned));
        let items = Vec::from_iter(module.content.iter().flat_map(|(_, items)| items));
        let is_type = |item: &&&Item| matches!(item, Item::Struct(_) | Item::Enum(_));
        let types = HashSet::from_iter(items.iter().filter(is_type).filter_map(|it| name_of(it)));
        for item in items {
            kept.extend(added_to_std(item, &types).into_iter().map(Ident::to_string));
            let names = if must_keep_members(item) { &mut kept } else { &mut defined };
            names.extend(members_of(item).into_iter().map(Ident::to_string));
        }
        uses.items.retain(|name, _| !uses.in_macros.contains(name) && !mentioned.contains(name));
        uses.members.retain(|name, _| defined.contains(name) && !kept.contains(name));
        // Local variables have the small letters.
        let taken = &words_in(module) | mentioned;
        let for_items = short_names('A'..='Z').filter(|it| !taken.contains(&it.to_string()));
        let for_members = short_names(('a'..='z').chain('A'..='Z'));
        let for_members = for_members.filter(|it| !uses.all_members.contains(it));
        let for_members = for_members.filter(|it| !kept.contains(&it.to_string()));
        Names {
            items: by_frequency(&uses.items).zip(for_items).collect(),
            members: by_frequency(&uses.members).zip(for_members).collect(),
        }
    }

    pub fn shortened(&mut self, mut module: ItemMod) -> ItemMod {
        Walker(self).visit_item_mod_mut(&mut module);
        module
    }

    /// Keeps the long names whose short ones `error` quotes, and tells whether there were any.
    pub fn keep_those_in(&mut self, error: &str) -> bool {
        let (before, headline) = (self.members.len(), error.lines().next().unwrap_or_default());
        self.members.retain(|_, short| !headline.contains(&format!("`{short}`")));
        self.members.len() < before
    }
}

fn by_frequency(uses: &BTreeMap<String, usize>) -> impl Iterator<Item = String> {
    let mut names = Vec::from_iter(uses.keys().cloned());
    names.sort_by_key(|name| Reverse(uses[name]));
    names.into_iter()
}

fn members_of(item: &Item) -> Vec<&Ident> {
    match item {
        Item::Struct(own) => own.fields.iter().filter_map(|it| it.ident.as_ref()).collect(),
        Item::Enum(own) => {
            let fields = own.variants.iter().flat_map(|variant| &variant.fields);
            fields.filter_map(|field| field.ident.as_ref()).collect()
        }
        Item::Trait(own) => {
            let names = own.items.iter().filter_map(|member| match member {
                TraitItem::Type(associated) => Some(&associated.ident),
                _ => trait_member_name(member),
            });
            names.collect()
        }
        Item::Impl(block) if block.trait_.is_none() => {
            block.items.iter().filter_map(impl_member_name).collect()
        }
        _ => Vec::new(),
    }
}

/// The members that `item` gives to a type other than our `types`. Should that have its own of the
/// same name, a renamed call would still compile, and would come to ours.
fn added_to_std<'a>(item: &'a Item, types: &HashSet<&Ident>) -> Vec<&'a Ident> {
    let Item::Impl(block) = item else { return Vec::new() };
    let mut target = &*block.self_ty;
    while let Type::Reference(reference) = target {
        target = &reference.elem;
    }
    if let Type::Path(named) = target {
        let name = &named.path.segments[0].ident;
        if types.contains(name) || block.generics.type_params().any(|it| it.ident == *name) {
            return Vec::new();
        }
    }
    block.items.iter().filter_map(impl_member_name).collect()
}

/// Whether the solution may print the names of the item's fields.
fn must_keep_members(item: &Item) -> bool {
    match item {
        Item::Struct(syn::ItemStruct { vis, attrs, .. })
        | Item::Enum(syn::ItemEnum { vis, attrs, .. }) => {
            matches!(vis, Visibility::Public(_)) && derives_debug(attrs)
        }
        _ => false,
    }
}

/// What is done at each place where a name stands.
trait Action {
    fn at_item(&mut self, name: &mut Ident);
    fn at_member(&mut self, name: &mut Ident);
    fn at_unknown_macro(&mut self, _tokens: &impl ToTokens) {}
}

#[derive(Default)]
struct Uses {
    /// In order, so that a bundle is the same on every run.
    items: BTreeMap<String, usize>,
    members: BTreeMap<String, usize>,
    all_members: HashSet<Ident>,
    in_macros: HashSet<String>,
}

impl Action for Uses {
    fn at_item(&mut self, name: &mut Ident) {
        *self.items.entry(name.to_string()).or_default() += 1;
    }

    fn at_member(&mut self, name: &mut Ident) {
        *self.members.entry(name.to_string()).or_default() += 1;
        self.all_members.insert(name.clone());
    }

    fn at_unknown_macro(&mut self, tokens: &impl ToTokens) {
        self.in_macros.extend(words_in(tokens));
    }
}

impl Action for Names {
    fn at_item(&mut self, name: &mut Ident) {
        *name = self.items.get(&name.to_string()).unwrap_or(name).clone();
    }

    fn at_member(&mut self, name: &mut Ident) {
        *name = self.members.get(&name.to_string()).unwrap_or(name).clone();
    }
}

struct Walker<'a, A>(&'a mut A);

impl<A: Action> Walker<'_, A> {
    fn at_members_in(&mut self, qualifier: &Option<QSelf>, path: &mut Path) {
        // Only a type or a trait has members, and any other long path begins with a module of std.
        let is_of_type = path.segments[0].ident.to_string().starts_with(char::is_uppercase);
        let first_member = match qualifier {
            Some(qualifier) => qualifier.position,
            None if is_of_type => 1,
            None => return,
        };
        for segment in path.segments.iter_mut().skip(first_member) {
            self.0.at_member(&mut segment.ident);
        }
    }
}

impl<A: Action> VisitMut for Walker<'_, A> {
    fn visit_ident_mut(&mut self, name: &mut Ident) {
        if is_unique(&name.to_string()) {
            self.0.at_item(name);
        }
    }

    fn visit_member_mut(&mut self, member: &mut Member) {
        if let Member::Named(name) = member {
            self.0.at_member(name);
        }
    }

    fn visit_field_mut(&mut self, field: &mut Field) {
        if let Some(name) = &mut field.ident {
            self.0.at_member(name);
        }
        self.visit_type_mut(&mut field.ty);
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        self.0.at_member(&mut call.method);
        visit_mut::visit_expr_method_call_mut(self, call);
    }

    fn visit_expr_path_mut(&mut self, expression: &mut ExprPath) {
        self.at_members_in(&expression.qself, &mut expression.path);
        visit_mut::visit_expr_path_mut(self, expression);
    }

    fn visit_type_path_mut(&mut self, named: &mut TypePath) {
        self.at_members_in(&named.qself, &mut named.path);
        visit_mut::visit_type_path_mut(self, named);
    }

    fn visit_assoc_type_mut(&mut self, binding: &mut AssocType) {
        self.0.at_member(&mut binding.ident);
        visit_mut::visit_assoc_type_mut(self, binding);
    }

    fn visit_impl_item_type_mut(&mut self, associated: &mut ImplItemType) {
        self.0.at_member(&mut associated.ident);
        visit_mut::visit_impl_item_type_mut(self, associated);
    }

    fn visit_trait_item_type_mut(&mut self, associated: &mut TraitItemType) {
        self.0.at_member(&mut associated.ident);
        visit_mut::visit_trait_item_type_mut(self, associated);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        self.0.at_member(&mut function.sig.ident);
        visit_mut::visit_impl_item_fn_mut(self, function);
    }

    fn visit_impl_item_const_mut(&mut self, constant: &mut ImplItemConst) {
        self.0.at_member(&mut constant.ident);
        visit_mut::visit_impl_item_const_mut(self, constant);
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut TraitItemFn) {
        self.0.at_member(&mut function.sig.ident);
        visit_mut::visit_trait_item_fn_mut(self, function);
    }

    fn visit_trait_item_const_mut(&mut self, constant: &mut TraitItemConst) {
        self.0.at_member(&mut constant.ident);
        visit_mut::visit_trait_item_const_mut(self, constant);
    }

    fn visit_attribute_mut(&mut self, attribute: &mut Attribute) {
        visit_derived(self, attribute);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.visit_path_mut(&mut call.path);
        if !visit_arguments(self, call) {
            self.0.at_unknown_macro(&call.tokens);
        }
    }
}

#[test]
fn member_that_may_hide_one_of_std_keeps_its_name() {
    let mut module: ItemMod = syn::parse_quote! {
        mod flat {
            trait Word_ { fn count_ones(self) -> u32; }
            impl Word_ for u64 { fn count_ones(self) -> u32 { self.count_ones() } }
            struct Own_;
            impl Own_ { fn lengthy(&self) {} }
        }
    };
    let words = words_in(&Names::of(&mut module, &HashSet::new()).shortened(module));
    assert!(words.contains("count_ones") && !words.contains("lengthy"));
}
