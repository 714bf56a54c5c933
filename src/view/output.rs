//! The program's output, cut down to what a page can show without stalling.

use crate::trace::state::Printed;
use crate::trace::{Stream, TaskId};

/// Bytes kept from the start of a long output, and again from its end.
const KEPT_BYTES: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Text(Stream, String),
    /// What a task wrote to standard error, where all that a Python task prints goes.
    Task(TaskId, String),
    /// This many bytes are left out here.
    Gap(usize),
}

pub fn passages(output: &[Printed]) -> Vec<Passage> {
    let total: usize = output.iter().map(|printed| printed.text.len()).sum();
    if total <= 2 * KEPT_BYTES {
        return between(output, 0, total);
    }
    let (head, tail) = (between(output, 0, KEPT_BYTES), between(output, total - KEPT_BYTES, total));
    head.into_iter().chain([Passage::Gap(total - 2 * KEPT_BYTES)]).chain(tail).collect()
}

fn between(output: &[Printed], from: usize, until: usize) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut offset = 0;
    for Printed { stream, text, task } in output {
        let [start, end] = [from, until].map(|at| text.floor_char_boundary(at.saturating_sub(offset)));
        offset += text.len();
        let text = &text[start..end];
        match (passages.last_mut(), task.filter(|_| *stream == Stream::Err)) {
            _ if text.is_empty() => {}
            (Some(Passage::Text(last, joined)), None) if last == stream => joined.push_str(text),
            (Some(Passage::Task(last, joined)), Some(task)) if *last == task => joined.push_str(text),
            (_, None) => passages.push(Passage::Text(*stream, text.to_owned())),
            (_, Some(task)) => passages.push(Passage::Task(task, text.to_owned())),
        }
    }
    passages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_output_keeps_both_ends_and_whole_characters() {
        let printed = |text: String| Printed { stream: Stream::Out, task: None, text };
        let shown =
            passages(&[printed("start".to_owned()), printed("词".repeat(KEPT_BYTES)), printed("end".to_owned())]);
        let [Passage::Text(_, head), Passage::Gap(gap), Passage::Text(_, tail)] = shown.as_slice() else {
            panic!("{} passages", shown.len());
        };
        assert!(head.starts_with("start词") && tail.ends_with("词end"));
        assert_eq!(*gap, KEPT_BYTES + 8);
    }
}
