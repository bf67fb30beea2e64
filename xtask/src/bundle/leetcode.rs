//! What LeetCode declares around a solution.

use syn::{parse_quote, File, Item};

/// Stands in for LeetCode while the solution is compiled. A glob import gives way to anything of the
/// same name in the solution.
pub fn supplied() -> [Item; 2] {
    let module = parse_quote! {
        mod supplied {
            use std::{cell::RefCell, rc::Rc};
            pub struct Solution;
            pub fn main() {}
            #[derive(Debug, PartialEq, Eq)]
            pub struct TreeNode {
                pub val: i32,
                pub left: Option<Rc<RefCell<TreeNode>>>,
                pub right: Option<Rc<RefCell<TreeNode>>>,
            }
            impl TreeNode {
                pub fn new(val: i32) -> Self {
                    TreeNode { val, left: None, right: None }
                }
            }
            #[derive(Clone, Debug, PartialEq, Eq)]
            pub struct ListNode {
                pub val: i32,
                pub next: Option<Box<ListNode>>,
            }
            impl ListNode {
                pub fn new(val: i32) -> Self {
                    ListNode { val, next: None }
                }
            }
            #[derive(Debug, PartialEq, Eq)]
            pub enum NestedInteger {
                Int(i32),
                List(Vec<NestedInteger>),
            }
        }
    };
    [module, parse_quote! { use supplied::*; }]
}

/// Removes the empty `Solution` that the author declared in order to compile.
pub fn remove_supplied(code: &mut File) {
    code.items.retain(|item| !matches!(item, Item::Struct(item) if item.ident == "Solution" && item.fields.is_empty()));
}
