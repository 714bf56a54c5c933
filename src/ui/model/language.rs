//! What differs between the languages in the page.

use super::library::{EXAMPLES, Example, PYTHON_EXAMPLES};
use crate::run::Language;

impl Language {
    pub const ALL: [Language; 2] = [Language::Scala, Language::Python];

    /// Its name in links and in the store.
    pub fn id(self) -> &'static str {
        self.choose("scala", "python")
    }

    pub fn from_id(id: &str) -> Option<Language> {
        Language::ALL.into_iter().find(|language| language.id() == id)
    }

    /// The language of a stored program or checkpoint.
    pub fn stored(id: &str) -> Language {
        Language::from_id(id).unwrap_or_default()
    }

    pub fn title(self) -> &'static str {
        self.choose("Scala", "Python")
    }

    /// The first is the one that opens when the user has no program of their own.
    pub fn examples(self) -> &'static [Example] {
        self.choose(EXAMPLES, PYTHON_EXAMPLES)
    }

    /// An expression that makes a small RDD.
    pub fn first_rdd(self) -> &'static str {
        self.choose("sc.parallelize(1 to 10)", "sc.parallelize(range(10))")
    }

    pub(super) fn main_source(self) -> &'static str {
        self.choose("Main.scala", "main.py")
    }

    pub(super) fn further_source(self, number: u32) -> String {
        self.choose(format!("File{number}.scala"), format!("module{number}.py"))
    }

    /// Python imports a source only if its name says that it is Python.
    pub(super) fn source_name(self, typed: &str) -> String {
        let lacks_extension = self == Language::Python && !typed.ends_with(".py");
        format!("{typed}{}", if lacks_extension { ".py" } else { "" })
    }

    fn choose<T>(self, scala: T, python: T) -> T {
        match self {
            Language::Scala => scala,
            Language::Python => python,
        }
    }
}
