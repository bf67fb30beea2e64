//! The library's calls of macros, whose arguments the parser leaves as tokens.

use super::syntax::{ends_with_separator, is_punct};
use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use std::collections::HashSet;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{parse_quote, Attribute, Expr, ExprLit, Lit, LitStr, Macro, Meta, Pat, Path, Token};

/// Shows `visitor` the arguments of one of std's common macros, with the names that its format string
/// captures. False for any other macro, whose grammar is unknown.
pub fn visit_arguments(visitor: &mut impl VisitMut, call: &mut Macro) -> bool {
    let name = call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    let tokens = call.tokens.clone();
    let visited = match name.strip_prefix("debug_").unwrap_or(&name) {
        "vec" => elements(visitor, tokens),
        "matches" => scrutinee_and_pattern(visitor, tokens),
        "format" | "format_args" | "panic" | "unreachable" => formatted(visitor, tokens, 0),
        "print" | "println" | "eprint" | "eprintln" => formatted(visitor, tokens, 0),
        "assert" | "write" | "writeln" => formatted(visitor, tokens, 1),
        "assert_eq" | "assert_ne" => formatted(visitor, tokens, 2),
        _ => return false,
    };
    let Ok(tokens) = visited else { return false };
    call.tokens = tokens;
    true
}

/// Shows `visitor` the traits in a `derive`. Any other attribute names nothing of the library.
pub fn visit_derived(visitor: &mut impl VisitMut, attribute: &mut Attribute) {
    let Meta::List(list) = &mut attribute.meta else { return };
    if !list.path.is_ident("derive") {
        return;
    }
    if let Ok(mut traits) = list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) {
        traits.iter_mut().for_each(|path| visitor.visit_path_mut(path));
        list.tokens = traits.into_token_stream();
    }
}

fn elements(visitor: &mut impl VisitMut, tokens: TokenStream) -> syn::Result<TokenStream> {
    let mut array = syn::parse2(quote!([#tokens]))?;
    visitor.visit_expr_mut(&mut array);
    Ok(syn::parse2::<Group>(array.into_token_stream())?.stream())
}

fn scrutinee_and_pattern(
    visitor: &mut impl VisitMut,
    tokens: TokenStream,
) -> syn::Result<TokenStream> {
    let visit = |input: ParseStream| {
        let mut value = input.parse()?;
        input.parse::<Token![,]>()?;
        let mut pattern = Pat::parse_multi_with_leading_vert(input)?;
        visitor.visit_expr_mut(&mut value);
        visitor.visit_pat_mut(&mut pattern);
        let mut visited = quote!(#value, #pattern);
        if input.parse::<Option<Token![if]>>()?.is_some() {
            let mut guard = input.parse()?;
            visitor.visit_expr_mut(&mut guard);
            visited.extend(quote!(if #guard));
        }
        input.parse::<Option<Token![,]>>()?;
        Ok(visited)
    };
    visit.parse2(tokens)
}

/// For a list of expressions, of which the one at `position` is a format string.
fn formatted(
    visitor: &mut impl VisitMut,
    tokens: TokenStream,
    position: usize,
) -> syn::Result<TokenStream> {
    let mut arguments = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens)?;
    arguments.pop_punct();
    for (index, argument) in arguments.iter_mut().enumerate() {
        match argument {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if index == position => {
                *text = LitStr::new(&captures(visitor, &text.value()), text.span());
            }
            _ => visitor.visit_expr_mut(argument),
        }
    }
    Ok(arguments.into_token_stream())
}

/// Visits `name` and `width` in `{name:>width$}`.
fn captures(visitor: &mut impl VisitMut, mut rest: &str) -> String {
    let mut visited = |word: &str| {
        let Ok(name) = syn::parse_str::<Ident>(word) else { return word.to_owned() };
        let mut variable = parse_quote!(#name);
        visitor.visit_expr_mut(&mut variable);
        variable.into_token_stream().to_string()
    };
    let mut output = String::new();
    while let Some((text, after)) = rest.split_once('{') {
        output += text;
        output.push('{');
        if let Some(after) = after.strip_prefix('{') {
            output.push('{');
            rest = after;
            continue;
        }
        let (placeholder, after) = after.split_at(after.find('}').unwrap_or(after.len()));
        let (name, style) =
            placeholder.split_at(placeholder.find(':').unwrap_or(placeholder.len()));
        output += &visited(name);
        for part in style.split_inclusive('$') {
            let Some(part) = part.strip_suffix('$') else {
                output += part;
                continue;
            };
            let flags = part.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
            let name = part[flags.len()..].trim_start_matches(|c: char| c.is_ascii_digit());
            output += &format!("{}{}$", &part[..part.len() - name.len()], visited(name));
        }
        rest = after;
    }
    output + rest
}

/// Names in full those of std's macros that the solution has `hidden` by its own.
pub fn qualified(stream: TokenStream, hidden: &HashSet<String>) -> TokenStream {
    let (tokens, mut output) = (Vec::from_iter(stream), TokenStream::new());
    for (index, token) in tokens.iter().enumerate() {
        output.extend(match (token, &tokens[index + 1..]) {
            (TokenTree::Group(group), _) => {
                Group::new(group.delimiter(), qualified(group.stream(), hidden)).into_token_stream()
            }
            (TokenTree::Ident(name), [mark, TokenTree::Group(_), ..])
                if is_punct(Some(mark), '!')
                    && hidden.contains(&name.to_string())
                    && !ends_with_separator(&tokens[..index]) =>
            {
                quote!(std::#name)
            }
            _ => token.to_token_stream(),
        });
    }
    output
}

/// The names of the macros that `code` defines.
pub fn defined_in(code: &impl ToTokens) -> HashSet<String> {
    let text = code.to_token_stream().to_string();
    let definitions = text.split("macro_rules !").skip(1);
    definitions.filter_map(|rest| rest.split_whitespace().next()).map(str::to_owned).collect()
}
