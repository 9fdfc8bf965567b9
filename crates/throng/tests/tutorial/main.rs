//! Keeps the tutorial and its program from drifting apart.

const PAGE: &str = include_str!("../../../../docs/tutorial.md");
const PROGRAM: &str = include_str!("../../examples/first_horde.rs");

/// The lines that say something, without their indentation or the file's own heading.
fn code_lines(code: &str) -> impl Iterator<Item = &str> {
    code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//!"))
}

#[test]
fn the_blocks_of_the_page_add_up_to_the_program() {
    let blocks = PAGE.split("```").filter_map(|block| block.strip_prefix("rust"));
    assert_eq!(blocks.flat_map(code_lines).collect::<Vec<_>>(), code_lines(PROGRAM).collect::<Vec<_>>());
}

#[test]
fn the_program_is_under_a_hundred_lines() {
    assert!(PROGRAM.lines().count() < 100);
}
