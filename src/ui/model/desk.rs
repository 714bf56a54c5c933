//! The program in the editor, and the user's other programs.
//!
//! An example, a link or a checkpoint's reader is only borrowed. The first edit turns it into a new program of the
//! user's own, so opening something never replaces anything that they wrote.

use super::Shared;
use super::library::{EXAMPLES, Example};
use crate::run::Source;
use crate::store::{Change, Program, SourceFile};

const EXAMPLE_PREFIX: &str = "example:";
const NEW_PROGRAM: &str = "val numbers = sc.parallelize(1 to 10)\n";

#[derive(Clone, Default, PartialEq)]
pub struct Desk {
    pub program: Shared<Program>,
    /// The index of the source in the editor.
    pub source: usize,
    /// Counts openings, so that the editor can tell new text from its own edits.
    pub opened: u32,
    /// The user's own, last edited first.
    pub saved: Shared<Vec<Shared<Program>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Open {
    /// One of the user's programs, or an example, by its id.
    Known(String),
    Borrowed {
        name: String,
        sources: Vec<SourceFile>,
        arguments: String,
    },
    New,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Text(String),
    Arguments(String),
    Rename(String),
    AddSource,
    /// These three change the source that is in the editor.
    RenameSource(String),
    RemoveSource,
    MakeMain,
}

impl Open {
    /// A program of one source.
    pub fn text(name: &str, text: &str) -> Open {
        // The editor keeps only line feeds, and spans must count the same text.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let sources = vec![SourceFile { name: "Main.scala".to_owned(), text }];
        Open::Borrowed { name: name.to_owned(), sources, arguments: String::new() }
    }
}

impl Example {
    pub fn program_id(&self) -> String {
        format!("{EXAMPLE_PREFIX}{}", self.id)
    }
}

impl Desk {
    pub fn open(&mut self, open: Open) {
        let (id, open) = match open {
            Open::Known(id) => match self.saved.iter().find(|program| program.id == id) {
                Some(program) => return self.show(program.clone()),
                None => {
                    let example = EXAMPLES.iter().find(|example| example.program_id() == id).unwrap_or(&EXAMPLES[0]);
                    (example.program_id(), Open::text(&format!("Example: {}", example.title), example.text))
                }
            },
            Open::New => (String::new(), Open::text("New program", NEW_PROGRAM)),
            borrowed => (String::new(), borrowed),
        };
        if let Open::Borrowed { name, sources, arguments } = open {
            self.show(Shared::new(Program { id, name, language: "scala".to_owned(), sources, arguments, edited: 0 }));
        }
    }

    fn show(&mut self, program: Shared<Program>) {
        (self.program, self.source) = (program, 0);
        self.opened += 1;
    }

    pub fn is_own(&self) -> bool {
        !self.program.id.is_empty() && !self.program.id.starts_with(EXAMPLE_PREFIX)
    }

    pub fn text(&self) -> &str {
        self.program.sources.get(self.source).map_or("", |source| &source.text)
    }

    pub fn edit(&mut self, edit: Edit, now: u64, seed: u32) -> Change {
        if !self.is_own() {
            let taken = |name: &str| self.saved.iter().any(|program| program.name == name);
            let name = unused(|n| if n == 1 { "My program".to_owned() } else { format!("My program {n}") }, taken);
            let program = self.program.edit();
            (program.id, program.name) = (format!("{now:x}-{seed:x}"), name);
        }
        let program = self.program.edit();
        program.edited = now;
        let sources = &mut program.sources;
        let taken = |name: &str| sources.iter().any(|source| source.name == name);
        match edit {
            Edit::Text(text) => {
                sources.get_mut(self.source).into_iter().for_each(|source| source.text.clone_from(&text))
            }
            Edit::Arguments(arguments) => program.arguments = arguments,
            Edit::Rename(name) if !name.trim().is_empty() => name.trim().clone_into(&mut program.name),
            Edit::AddSource => {
                let name = unused(|n| format!("File{}.scala", n + 1), taken);
                sources.push(SourceFile { name, text: String::new() });
                self.source = sources.len() - 1;
            }
            Edit::RenameSource(name) if !name.trim().is_empty() && !taken(name.trim()) => {
                name.trim().clone_into(&mut sources[self.source].name);
            }
            Edit::RemoveSource if sources.len() > 1 => {
                sources.remove(self.source);
                self.source = self.source.saturating_sub(1);
            }
            Edit::MakeMain => {
                sources[..=self.source].rotate_right(1);
                self.source = 0;
            }
            Edit::Rename(_) | Edit::RenameSource(_) | Edit::RemoveSource => {}
        }
        let saved = self.saved.edit();
        saved.retain(|other| other.id != self.program.id);
        saved.insert(0, self.program.clone());
        Change::SaveProgram(self.program.0.clone())
    }

    pub fn sources(&self) -> Vec<Source> {
        let source = |file: &SourceFile| Source { name: file.name.clone(), text: file.text.clone() };
        self.program.sources.iter().map(source).collect()
    }

    /// Split at spaces, as a shell does; quotes keep spaces.
    pub fn arguments(&self) -> Vec<String> {
        let (mut arguments, mut word, mut quote) = (Vec::new(), None::<String>, None);
        for c in self.program.arguments.chars() {
            match (quote, c) {
                (Some(open), _) if c == open => quote = None,
                (None, '"' | '\'') => (quote, word) = (Some(c), word.or(Some(String::new()))),
                (None, _) if c.is_whitespace() => arguments.extend(word.take()),
                _ => word.get_or_insert_default().push(c),
            }
        }
        arguments.extend(word);
        arguments
    }
}

fn unused(name: impl Fn(u32) -> String, taken: impl Fn(&str) -> bool) -> String {
    (1..).map(name).find(|name| !taken(name)).unwrap_or_default()
}
