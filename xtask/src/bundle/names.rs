//! The names that a piece of code mentions, and in what role. Working on tokens covers the insides
//! of macros too.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashSet;

#[derive(Default)]
pub struct Mentions {
    /// Names that stand alone or begin a path: they mean something declared or imported nearby.
    pub bare: HashSet<String>,
    /// Names after `::`.
    pub qualified: HashSet<String>,
    /// The same names with the type in front of them, where a path gives one.
    pub associated: HashSet<(Option<String>, String)>,
    /// Names called after a dot.
    pub methods: HashSet<String>,
}

pub fn is_punct(token: Option<&TokenTree>, character: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

impl Mentions {
    pub fn of(node: &impl ToTokens) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.scan(node.to_token_stream());
        mentions
    }

    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) =
                (|back| tokens.get(index.wrapping_sub(back)), tokens.get(index + 1));
            let is_called = matches!(after, Some(TokenTree::Group(_))) || is_punct(after, ':');
            match token {
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Ident(_) if is_word(before(1), "fn") => {}
                TokenTree::Ident(name) if is_punct(before(1), '.') && !is_punct(before(2), '.') => {
                    self.methods.extend(is_called.then(|| name.to_string()));
                }
                TokenTree::Ident(name) if is_punct(before(1), ':') && is_punct(before(2), ':') => {
                    let is_type =
                        |owner: &String| owner.starts_with(char::is_uppercase) && owner != "Self";
                    self.associated.insert((
                        before(3).map(TokenTree::to_string).filter(is_type),
                        name.to_string(),
                    ));
                    self.qualified.insert(name.to_string());
                }
                TokenTree::Ident(name) => _ = self.bare.insert(name.to_string()),
                TokenTree::Literal(literal) => {
                    // A format string can name a constant.
                    let text = literal.to_string();
                    let captures =
                        text.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next());
                    self.bare.extend(captures.map(str::to_owned));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}
