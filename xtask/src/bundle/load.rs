//! Parses a crate, with its modules and the files that it includes written in place.

use super::conditions::with_bundled_set;
use super::includes::{expanded, file_named, MAX_DEPTH};
use super::strip::strip;
use anyhow::{anyhow, ensure, Context, Result};
use quote::ToTokens;
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, Expr, ExprLit, File, Item, ItemMod, Lit, Meta, Token};

pub fn crate_at(file: &Path) -> Result<File> {
    crate_without(file, None)
}

/// The crate without its top-level module `left_out`, whose files are never read.
pub fn crate_without(file: &Path, left_out: Option<&'static str>) -> Result<File> {
    Scope { left_out, ..Scope::default() }.load(file, parent(file))
}

fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// Where the files are that some items name.
#[derive(Clone, Default)]
struct Scope {
    /// For a plain `mod`, for a `#[path]`, and for an `include!`.
    modules: PathBuf,
    paths: PathBuf,
    includes: PathBuf,
    depth: usize,
    /// Whether a `cfg` stands over the items, so that their files may be absent.
    is_conditional: bool,
    left_out: Option<&'static str>,
}

impl Scope {
    /// `modules` is where those that `file` declares are.
    fn load(&self, file: &Path, modules: &Path) -> Result<File> {
        ensure!(self.depth < MAX_DEPTH, "{}: this module includes itself", file.display());
        if self.is_conditional && !file.exists() {
            return Ok(parse_quote!(compile_error!("this module's file was not found");));
        }
        let text = std::fs::read_to_string(file)
            .with_context(|| format!("cannot read {}", file.display()))?;
        let at_its_place = |error: syn::Error| {
            let start = error.span().start();
            anyhow!("{}:{}:{}: {error}", file.display(), start.line, start.column + 1)
        };
        let mut parsed = syn::parse_file(&text).map_err(at_its_place)?;
        if text.contains("bundled") {
            parsed = syn::parse2(with_bundled_set(parsed.into_token_stream()))?;
        }
        strip(&mut parsed);
        let (folder, depth) = (parent(file).to_owned(), self.depth + 1);
        if text.contains("include") {
            let whole = expanded(parsed.into_token_stream(), &folder, depth);
            parsed = syn::parse2(whole).map_err(at_its_place)?;
        }
        let (modules, paths) = (modules.to_owned(), folder.clone());
        Scope { modules, paths, includes: folder, depth, ..*self }.fill(&mut parsed.items)?;
        Ok(parsed)
    }

    fn fill(&self, items: &mut Vec<Item>) -> Result<()> {
        for mut item in std::mem::take(items) {
            match item {
                Item::Mod(module) if self.left_out.is_some_and(|name| module.ident == name) => {}
                Item::Mod(mut module) => {
                    // Whichever file a condition would choose, the twin stands in for it.
                    if self.twin_of(&module).exists() {
                        module.attrs.retain(|attribute| !attribute.path().is_ident("cfg_attr"));
                    }
                    for mut module in one_for_each_path(module) {
                        self.fill_module(&mut module)?;
                        items.push(module.into());
                    }
                }
                Item::Macro(call)
                    if call.mac.path.segments.iter().any(|it| it.ident == "include") =>
                {
                    let file = file_named(call.mac.tokens, &self.includes).unwrap_or_default();
                    let (included, conditions) = (self.load(&file, parent(&file))?, &call.attrs);
                    items.extend(included.items.iter().map(|it| parse_quote!(#(#conditions)* #it)));
                }
                _ => {
                    let mut in_bodies = InBodies(self, Ok(()));
                    visit_mut::visit_item_mut(&mut in_bodies, &mut item);
                    in_bodies.1?;
                    items.push(item);
                }
            }
        }
        Ok(())
    }

    /// A std-only twin stands in for the module of the same name.
    fn twin_of(&self, module: &ItemMod) -> PathBuf {
        self.modules.join("twins").join(format!("{}.rs", module.ident.unraw()))
    }

    fn fill_module(&self, module: &mut ItemMod) -> Result<()> {
        let stated = module.attrs.iter().find_map(|attribute| path_in(&attribute.meta));
        module.attrs.retain(|attribute| !attribute.path().is_ident("path"));
        let (name, stated) =
            (module.ident.unraw().to_string(), stated.map(|it| self.paths.join(it)));
        let has_condition = module.attrs.iter().any(|attribute| attribute.path().is_ident("cfg"));
        let is_conditional = self.is_conditional || has_condition;
        let scope = Scope { is_conditional, left_out: None, ..self.clone() };
        let own_folder = self.modules.join(&name);
        if let Some((_, items)) = &mut module.content {
            let modules = stated.unwrap_or(own_folder);
            return Scope { paths: modules.clone(), modules, ..scope }.fill(items);
        }
        let loaded = if let Some(file) = stated {
            scope.load(&file, parent(&file))?
        } else {
            let usual = own_folder.with_extension("rs");
            let choices = [self.twin_of(module), own_folder.join("mod.rs")];
            scope.load(choices.iter().find(|file| file.exists()).unwrap_or(&usual), &own_folder)?
        };
        module.attrs.extend(loaded.attrs);
        (module.content, module.semi) = (Some((Default::default(), loaded.items)), None);
        Ok(())
    }
}

/// Fills the modules that functions declare.
struct InBodies<'a>(&'a Scope, Result<()>);

impl VisitMut for InBodies<'_> {
    fn visit_item_mod_mut(&mut self, module: &mut ItemMod) {
        if self.1.is_ok() {
            self.1 = self.0.fill_module(module);
        }
    }
}

fn path_in(attribute: &Meta) -> Option<String> {
    match &attribute.require_name_value().ok().filter(|pair| pair.path.is_ident("path"))?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}

/// A module whose file a `cfg_attr` chooses becomes one module for each choice.
fn one_for_each_path(mut module: ItemMod) -> Vec<ItemMod> {
    let choice = |attribute: &Attribute| {
        let parts =
            attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
        let path = parts.iter().skip(1).find_map(path_in)?;
        attribute.path().is_ident("cfg_attr").then(|| (parts[0].clone(), path))
    };
    let choices = Vec::from_iter(module.attrs.iter().filter_map(choice));
    module.attrs.retain(|attribute| choice(attribute).is_none());
    let mut modules = Vec::new();
    for (condition, path) in choices {
        modules.push(parse_quote!(#[cfg(#condition)] #[path = #path] #module));
        module.attrs.insert(0, parse_quote!(#[cfg(not(#condition))]));
    }
    modules.into_iter().chain([module]).collect()
}
