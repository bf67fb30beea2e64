//! Prints library code with no more white space than its tokens need.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{ExprCall, ExprMethodCall, ExprTuple, ItemMod, Signature, WhereClause};

/// A line ends at the first statement after this many bytes, as some editors choke on longer ones.
const LINE_BYTES: usize = 400;

/// Pairs of marks that would be read as one token, or as a comment.
const FUSING: &str = ":: -> => == != <= >= && << <- += -= *= /= %= ^= &= |= .. .= // /*";

pub fn compacted(code: impl ToTokens) -> String {
    let mut printer = Printer::default();
    printer.print(code.into_token_stream());
    printer.text
}

/// Removes the commas that end lists, where the printer cannot tell that they mean nothing.
pub fn remove_last_commas(module: &mut ItemMod) {
    LastCommas.visit_item_mod_mut(module);
}

struct LastCommas;

impl VisitMut for LastCommas {
    fn visit_expr_call_mut(&mut self, call: &mut ExprCall) {
        call.args.pop_punct();
        visit_mut::visit_expr_call_mut(self, call);
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        call.args.pop_punct();
        visit_mut::visit_expr_method_call_mut(self, call);
    }

    fn visit_expr_tuple_mut(&mut self, tuple: &mut ExprTuple) {
        // A tuple of one prints its comma anyway.
        tuple.elems.pop_punct();
        visit_mut::visit_expr_tuple_mut(self, tuple);
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        signature.inputs.pop_punct();
        visit_mut::visit_signature_mut(self, signature);
    }

    fn visit_where_clause_mut(&mut self, clause: &mut WhereClause) {
        clause.predicates.pop_punct();
        visit_mut::visit_where_clause_mut(self, clause);
    }
}

#[derive(Clone, Copy, Default)]
enum Last {
    Word,
    /// A mark that ends its token.
    Mark(char),
    #[default]
    Other,
}

#[derive(Default)]
struct Printer {
    text: String,
    line_start: usize,
    last: Last,
}

impl Printer {
    fn print(&mut self, stream: TokenStream) {
        for token in stream {
            match token {
                TokenTree::Group(group) => self.group(group.delimiter(), group.stream()),
                TokenTree::Punct(mark) => self.mark(mark.as_char(), mark.spacing()),
                word => {
                    self.text.extend(matches!(self.last, Last::Word).then_some(' '));
                    self.text += &word.to_string();
                    self.last = Last::Word;
                }
            }
        }
    }

    fn group(&mut self, delimiter: Delimiter, stream: TokenStream) {
        let (open, close) = match delimiter {
            Delimiter::Brace => ('{', '}'),
            Delimiter::Bracket => ('[', ']'),
            Delimiter::Parenthesis | Delimiter::None => ('(', ')'),
        };
        self.text.push(open);
        self.last = Last::Other;
        self.print(stream);
        // In parentheses a last comma may be what makes a tuple.
        if close != ')' && matches!(self.last, Last::Mark(',')) {
            self.text.pop();
        }
        self.text.push(close);
        self.last = Last::Other;
    }

    fn mark(&mut self, mark: char, spacing: Spacing) {
        let needs_space = match self.last {
            Last::Word => matches!(mark, '#' | '\''),
            Last::Mark(last) => FUSING.split(' ').any(|pair| pair.chars().eq([last, mark])),
            Last::Other => false,
        };
        self.text.extend(needs_space.then_some(' '));
        self.text.push(mark);
        self.last = if spacing == Spacing::Alone { Last::Mark(mark) } else { Last::Other };
        if mark == ';' && self.text.len() - self.line_start > LINE_BYTES {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }
}

#[test]
fn compacted_code_parses_to_the_same_code() {
    let code = r#"fn f<'a>(a: &'a mut Vec<Vec<u8>>, t: (u8,)) -> bool {
        let b: Option<u8> = 'x: loop { break 'x Some(b'a' / *a[0].first().unwrap()) };
        1 < -2 && 3 & &4 == 0 || (0..=1).any(|_| "a  b" != r"c")
    }"#;
    let file = syn::parse_file(code).unwrap();
    let short = compacted(&file);
    assert!(short.len() < code.len() * 5 / 6, "{short}");
    assert_eq!(
        prettyplease::unparse(&syn::parse_file(&short).unwrap()),
        prettyplease::unparse(&file)
    );
}
