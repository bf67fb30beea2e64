//! Puts what `include_str!`, `include_bytes!` and an expression's `include!` name in their place, so
//! that nothing leads back to the author's disk. They may stand inside other macros, so this works on
//! tokens. An `include!` of items is left for `load`.

use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use std::fs;
use std::path::{Path, PathBuf};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Token};

/// Deeper than this, files include each other in a circle.
pub const MAX_DEPTH: usize = 32;

/// `folder` is that of the file which `stream` is from.
pub fn expanded(stream: TokenStream, folder: &Path, depth: usize) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in stream {
        let TokenTree::Group(group) = token else {
            output.push(token);
            continue;
        };
        let contents = match &output[..] {
            [.., TokenTree::Ident(name), TokenTree::Punct(mark)] if mark.as_char() == '!' => {
                contents(&name.to_string(), group.stream(), folder, depth)
            }
            _ => None,
        };
        if let Some(contents) = contents {
            output.truncate(output.len() - 2);
            for prefix in [&["std", ":", ":"][..], &["core", ":", ":"], &[":", ":"]] {
                let rest = output.len().saturating_sub(prefix.len());
                if output[rest..].iter().map(TokenTree::to_string).eq(prefix.iter().copied()) {
                    output.truncate(rest);
                }
            }
            output.extend(contents);
        } else {
            let mut inner = Group::new(group.delimiter(), expanded(group.stream(), folder, depth));
            inner.set_span(group.span());
            output.push(inner.into());
        }
    }
    output.into_iter().collect()
}

/// What a call of the macro `name` stands for, if it includes an expression.
fn contents(
    name: &str,
    arguments: TokenStream,
    folder: &Path,
    depth: usize,
) -> Option<TokenStream> {
    ["include", "include_str", "include_bytes"].contains(&name).then_some(())?;
    let file = file_named(arguments.clone(), folder).filter(|_| depth < MAX_DEPTH);
    // It may be meant for another system, so only the compiler can say whether it is missed.
    let missing = format!("cannot include {arguments}");
    let Some((bytes, file)) = file.and_then(|file| Some((fs::read(&file).ok()?, file))) else {
        return Some(quote!(compile_error!(#missing)));
    };
    Some(match (name, std::str::from_utf8(&bytes)) {
        ("include_bytes", _) => Literal::byte_string(&bytes).into_token_stream(),
        (_, Err(_)) => quote!(compile_error!(#missing)),
        ("include_str", Ok(text)) => Literal::string(text).into_token_stream(),
        (_, Ok(text)) => {
            let expression = syn::parse_str::<Expr>(text).ok()?.into_token_stream();
            let expression = expanded(expression, file.parent()?, depth + 1);
            quote!((#expression))
        }
    })
}

/// The file that the arguments of such a macro name.
pub fn file_named(arguments: TokenStream, folder: &Path) -> Option<PathBuf> {
    joined(arguments, folder).map(|name| folder.join(name))
}

fn joined(arguments: TokenStream, folder: &Path) -> Option<String> {
    let parts = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(arguments).ok()?;
    let text = |part: Expr| match part {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        Expr::Macro(call) if call.mac.path.is_ident("concat") => joined(call.mac.tokens, folder),
        Expr::Macro(call) if call.mac.tokens.to_string() == "\"CARGO_MANIFEST_DIR\"" => {
            let folder = folder.join(".").canonicalize().ok()?;
            let package = folder.ancestors().find(|folder| folder.join("Cargo.toml").exists())?;
            package.to_str().map(str::to_owned)
        }
        _ => None,
    };
    parts.into_iter().map(text).collect()
}
