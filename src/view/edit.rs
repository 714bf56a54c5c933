//! Changes to a program's text that the page makes for the user.

/// Replaces a range of UTF-8 bytes in one source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub source: u32,
    pub start: u32,
    pub end: u32,
    pub text: String,
}

/// The text of source number `source` after those of `edits` that are for it. They count bytes of `text`, and one
/// that overlaps an earlier one is left out.
pub fn apply(text: &str, source: u32, edits: &[TextEdit]) -> String {
    let mut edits: Vec<&TextEdit> = edits.iter().filter(|edit| edit.source == source).collect();
    edits.sort_by_key(|edit| edit.start);
    let (mut result, mut done) = (String::new(), 0);
    for edit in edits {
        let (start, end) = (edit.start as usize, edit.end as usize);
        if let (Some(kept), Some(_)) = (text.get(done..start), text.get(start..end)) {
            result.extend([kept, &edit.text]);
            done = end;
        }
    }
    result + &text[done..]
}
