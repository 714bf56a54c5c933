//! The program in the editor, and the user's other programs.
//!
//! An example, a link or a checkpoint's reader is only borrowed. The first edit turns it into a new program of the
//! user's own, so opening something never replaces anything that they wrote.
//!
//! A program has one language. Switching to the other sets it aside, and switching back takes it up again.

use super::Shared;
use super::library::Example;
use crate::run::{Language, Source};
use crate::store::{Change, Program, SourceFile};
use crate::view::edit::{self, TextEdit};
use crate::view::words;

const EXAMPLE_PREFIX: &str = "example:";
/// The largest text that opens as a program.
const MAX_PROGRAM_BYTES: usize = 1 << 20;

#[derive(Clone, Default, PartialEq)]
pub struct Desk {
    pub program: Shared<Program>,
    /// The index of the source in the editor.
    pub source: usize,
    /// Counts openings, so that the editor can tell new text from its own edits.
    pub opened: u32,
    /// Counts the edits that did not come from the editor.
    pub rewrites: u32,
    /// The user's own, last edited first.
    pub saved: Shared<Vec<Shared<Program>>>,
    /// The program is Python from a link or a file, and is not previewed before the user runs or edits it.
    pub held: bool,
    /// What was open last in the other language, and whether it was held.
    aside: Option<(Shared<Program>, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Open {
    /// One of the user's programs, or an example, by its id.
    Known(String),
    Borrowed {
        name: String,
        language: Language,
        sources: Vec<SourceFile>,
        arguments: String,
    },
    New,
    /// What was open last in this language.
    Language(Language),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Text(String),
    /// Also brings the source of the first change into the editor.
    Rewrite(Vec<TextEdit>),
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
    pub fn text(language: Language, name: &str, text: &str) -> Open {
        Open::source(language, name, language.main_source(), text)
    }

    /// The text of the user's file `path`, as a source called `source`.
    pub fn file(path: &str, source: &str, text: &str) -> Result<Open, String> {
        if text.len() > MAX_PROGRAM_BYTES {
            let most = words::bytes(MAX_PROGRAM_BYTES as u64);
            return Err(format!("{path} was not opened: a program may have at most {most}."));
        }
        Ok(Open::source(Language::of(source), path, source, text))
    }

    fn source(language: Language, name: &str, source: &str, text: &str) -> Open {
        // The editor keeps only line feeds, and spans must count the same text.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let sources = vec![SourceFile { name: source.to_owned(), text }];
        Open::Borrowed { name: name.to_owned(), language, sources, arguments: String::new() }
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
                    let find = |language: Language| {
                        Some((language, language.examples().iter().find(|example| example.program_id() == id)?))
                    };
                    let opening = (self.language(), &self.language().examples()[0]);
                    let (language, example) = Language::ALL.into_iter().find_map(find).unwrap_or(opening);
                    (example.program_id(), Open::text(language, &format!("Example: {}", example.title), example.text))
                }
            },
            Open::New => (String::new(), Open::text(self.language(), "New program", &self.language().new_program())),
            Open::Language(language) => return self.switch(language),
            borrowed => (String::new(), borrowed),
        };
        if let Open::Borrowed { name, language, sources, arguments } = open {
            self.show(Shared::new(Program {
                id,
                name,
                language: language.id().to_owned(),
                sources,
                arguments,
                edited: 0,
            }));
        }
    }

    fn switch(&mut self, language: Language) {
        let is_in = |program: &Program| Language::stored(&program.language) == language;
        match self.aside.take_if(|(program, _)| is_in(program)) {
            Some((program, held)) => {
                self.show(program);
                self.held = held;
            }
            None => {
                let own = self.saved.iter().find(|program| is_in(program)).map(|program| program.id.clone());
                self.open(Open::Known(own.unwrap_or_else(|| language.examples()[0].program_id())));
            }
        }
    }

    fn show(&mut self, program: Shared<Program>) {
        if Language::stored(&program.language) != self.language() && !self.program.sources.is_empty() {
            self.aside = Some((self.program.clone(), self.held));
        }
        (self.program, self.source, self.held) = (program, 0, false);
        self.opened += 1;
    }

    /// Takes a deleted program off the desk.
    pub fn forget(&mut self, id: &str) {
        self.saved.edit().retain(|program| program.id != id);
        self.aside.take_if(|(program, _)| program.id == id);
    }

    pub fn language(&self) -> Language {
        Language::stored(&self.program.language)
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
        self.held = false;
        let language = self.language();
        let program = self.program.edit();
        program.edited = now;
        let sources = &mut program.sources;
        let taken = |name: &str| sources.iter().any(|source| source.name == name);
        match edit {
            Edit::Text(text) => {
                sources.get_mut(self.source).into_iter().for_each(|source| source.text.clone_from(&text))
            }
            Edit::Rewrite(edits) => {
                for (index, source) in sources.iter_mut().enumerate() {
                    source.text = edit::apply(&source.text, index as u32, &edits);
                }
                self.source = edits.first().map_or(self.source, |edit| (edit.source as usize).min(sources.len() - 1));
                self.rewrites += 1;
            }
            Edit::Arguments(arguments) => program.arguments = arguments,
            Edit::Rename(name) if !name.trim().is_empty() => name.trim().clone_into(&mut program.name),
            Edit::AddSource => {
                let name = unused(|n| language.further_source(n + 1), taken);
                sources.push(SourceFile { name, text: String::new() });
                self.source = sources.len() - 1;
            }
            Edit::RenameSource(name) if !name.trim().is_empty() && !taken(&language.source_name(name.trim())) => {
                sources[self.source].name = language.source_name(name.trim());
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
