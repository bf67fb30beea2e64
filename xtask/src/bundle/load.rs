//! Parses a crate, with its modules written in place.

use super::strip::strip;
use anyhow::{anyhow, ensure, Context, Result};
use std::path::{Path, PathBuf};
use syn::{Expr, ExprLit, File, Item, ItemMod, Lit};

/// Deeper than this, modules include each other in a circle.
const MAX_DEPTH: usize = 32;

pub fn crate_at(file: &Path) -> Result<File> {
    load(file, parent(file), 0)
}

fn parent(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// `folder` is where the modules that `file` declares are.
fn load(file: &Path, folder: &Path, depth: usize) -> Result<File> {
    ensure!(depth < MAX_DEPTH, "{}: this module includes itself", file.display());
    let text =
        std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut parsed = syn::parse_file(&text).map_err(|error| {
        let start = error.span().start();
        anyhow!("{}:{}:{}: {error}", file.display(), start.line, start.column + 1)
    })?;
    strip(&mut parsed);
    fill(&mut parsed.items, folder, parent(file), depth)?;
    Ok(parsed)
}

/// `base` is what a `#[path]` among `items` is relative to.
fn fill(items: &mut [Item], folder: &Path, base: &Path, depth: usize) -> Result<()> {
    for item in items {
        let Item::Mod(module) = item else { continue };
        let (name, stated) =
            (module.ident.to_string(), take_path(module).map(|path| base.join(path)));
        let own_folder = folder.join(&name);
        if let Some((_, items)) = &mut module.content {
            fill(items, &own_folder, &own_folder, depth)?;
            continue;
        }
        let loaded = if let Some(file) = stated {
            load(&file, parent(&file), depth + 1)?
        } else {
            // A std-only twin stands in for the module of the same name.
            let usual = own_folder.with_extension("rs");
            let choices = [folder.join("twins").join(name + ".rs"), own_folder.join("mod.rs")];
            load(
                choices.iter().find(|file| file.exists()).unwrap_or(&usual),
                &own_folder,
                depth + 1,
            )?
        };
        module.attrs.extend(loaded.attrs);
        (module.content, module.semi) = (Some((Default::default(), loaded.items)), None);
    }
    Ok(())
}

fn take_path(module: &mut ItemMod) -> Option<PathBuf> {
    let index = module.attrs.iter().position(|attribute| attribute.path().is_ident("path"))?;
    match &module.attrs.remove(index).meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value().into()),
        _ => None,
    }
}
