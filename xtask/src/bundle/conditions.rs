//! What `cfg` conditions come to in a bundle: `bundled` holds, and tests and features are off.

use super::syntax::{is_punct, is_word};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::punctuated::Punctuated;
use syn::{Meta, Token};

/// The value of `condition`, if it does not depend on where the bundle is compiled.
pub fn holds(condition: &Meta) -> Option<bool> {
    let Meta::List(list) = condition else {
        let is_off =
            ["test", "doc", "feature", "shuttle"].iter().any(|it| condition.path().is_ident(it));
        return is_off.then_some(false);
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).ok()?;
    let values = Vec::from_iter(parts.iter().map(holds));
    // One part with this value settles the whole.
    let settling = match list.path.get_ident()?.to_string().as_str() {
        "not" => return values.first()?.map(|value| !value),
        "all" => false,
        "any" => true,
        _ => return None,
    };
    if values.contains(&Some(settling)) {
        Some(settling)
    } else if values.contains(&None) {
        None
    } else {
        Some(!settling)
    }
}

/// Writes `all()`, which is always true, for `bundled` in every condition. A judge sets no such flag,
/// and must agree with us on those that are left to it, as in a macro.
pub fn with_bundled_set(stream: TokenStream) -> TokenStream {
    let (tokens, mut output) = (Vec::from_iter(stream), TokenStream::new());
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            token.to_tokens(&mut output);
            continue;
        };
        let content = match &tokens[..index] {
            [name] if is_word(Some(name), "cfg") || is_word(Some(name), "cfg_attr") => {
                in_condition(group.stream())
            }
            [.., name, mark] if is_word(Some(name), "cfg") && is_punct(Some(mark), '!') => {
                in_condition(group.stream())
            }
            _ => with_bundled_set(group.stream()),
        };
        let mut rewritten = Group::new(group.delimiter(), content);
        rewritten.set_span(group.span());
        rewritten.to_tokens(&mut output);
    }
    output
}

fn in_condition(stream: TokenStream) -> TokenStream {
    let rewritten = |token| match token {
        TokenTree::Ident(name) if name == "bundled" => quote!(all()),
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), in_condition(group.stream())).into_token_stream()
        }
        other => other.into(),
    };
    stream.into_iter().map(rewritten).collect()
}
