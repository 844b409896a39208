//! The cutting down of a source that does not compile.

use layout::Doubt;

/// What `clang -E` printed. Every line of each draft is said to have an error.
pub fn outline(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    layout::declared_classes(text);
    let (before, rest) = text.split_once("#if").unwrap_or_default();
    let doubts = Doubt::of_condition("A", before, rest);
    let check = |draft: &str| {
        let lines = 1..=draft.lines().count();
        Ok(Some(
            lines.map(|line| format!("a:{line}: error: unknown type name 'UIImage'\n")).collect(),
        ))
    };
    assert!(layout::outline(text, &doubts, check).unwrap().is_some());
}
