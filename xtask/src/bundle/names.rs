//! Gives the library's long private names short ones.
//!
//! Every use of a name changes together, whatever it means there. A name that the standard library
//! has too then fails to compile, and the caller tries again with that one kept.

use super::locals::words_in;
use quote::format_ident;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{File, Ident, ItemConst, ItemStruct, Macro, Signature, Variant};

/// Each long name with its short one.
pub struct Names(BTreeMap<String, Ident>);

impl Names {
    /// For the functions, structs, fields and constants of `file`, apart from those in `kept`.
    pub fn of(file: &File, kept: &HashSet<String>) -> Names {
        let mut found = Found::default();
        found.visit_file(file);
        let taken = &words_in(file) | kept;
        // No keyword or standard method of two letters, such as `eq`, begins with one of these.
        let pairs =
            "bchjkpqrstvwxyz".chars().flat_map(|a| ('a'..='z').map(move |b| format!("{a}{b}")));
        let is_free =
            |name: &String| !taken.contains(name) && !taken.contains(&name.to_uppercase());
        let short = pairs.filter(is_free);
        let is_long =
            |&name: &&String| name.len() > 5 && !kept.contains(name) && !found.shown.contains(name);
        let cased = |(long, short): (String, String)| {
            let short =
                if long.starts_with(char::is_uppercase) { short.to_uppercase() } else { short };
            (long, format_ident!("{short}"))
        };
        Names(found.defined.iter().filter(is_long).cloned().zip(short).map(cased).collect())
    }

    pub fn shortened(&mut self, mut file: File) -> File {
        self.visit_file_mut(&mut file);
        file
    }

    /// Keeps the long names whose short ones `error` quotes, and tells whether there were any.
    pub fn keep_those_in(&mut self, error: &str) -> bool {
        let (before, headline) = (self.0.len(), error.lines().next().unwrap_or_default());
        self.0.retain(|_, short| !headline.contains(&format!("{short}`")));
        self.0.len() < before
    }
}

impl VisitMut for Names {
    fn visit_ident_mut(&mut self, name: &mut Ident) {
        *name = self.0.get(&name.to_string()).unwrap_or(name).clone();
    }
}

#[derive(Default)]
struct Found {
    /// In order, so that a bundle is the same on every run.
    defined: BTreeSet<String>,
    /// In a macro, or in what `Debug` prints of an error.
    shown: HashSet<String>,
}

impl Visit<'_> for Found {
    fn visit_signature(&mut self, function: &Signature) {
        self.defined.insert(function.ident.to_string());
    }

    fn visit_item_const(&mut self, constant: &ItemConst) {
        self.defined.insert(constant.ident.to_string());
        visit::visit_item_const(self, constant);
    }

    fn visit_item_struct(&mut self, item: &ItemStruct) {
        let fields =
            item.fields.iter().filter_map(|field| field.ident.as_ref()).map(Ident::to_string);
        let is_printed = item.attrs.iter().any(|attribute| words_in(attribute).contains("Debug"));
        if is_printed {
            self.shown.extend(fields)
        } else {
            self.defined.extend(fields.chain([item.ident.to_string()]))
        }
    }

    fn visit_variant(&mut self, variant: &Variant) {
        self.shown.extend(words_in(variant));
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.shown.extend(words_in(&call.tokens));
    }
}
