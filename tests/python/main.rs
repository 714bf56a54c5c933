//! What Spark cannot be asked about PySpark programs: messages, the trace, files, repeated runs and editor help.
//!
//! The host is like the worker's: one interpreter serves every run, and the workspace is not on its disk.
#![cfg(feature = "cli")]

mod messages;
mod runs;
mod trace;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rddscope::cli::ChildPython;
use rddscope::run::{
    self, Bytes, Entry, Host, Interpreter, Language, Mode, Outcome, Request, Snapshot, Source, Workspace,
};
use rddscope::trace::{Commit, Diagnostic, Event, Report, Stream};

struct Apart(ChildPython);

impl Interpreter for Apart {
    fn call(&self, request: &[u8], serve: &dyn Fn(&[u8]) -> Vec<u8>) -> Result<Vec<u8>, String> {
        self.0.call(request, serve)
    }

    fn shares_disk(&self) -> bool {
        false
    }
}

struct Recorder {
    python: Rc<Apart>,
    root: PathBuf,
    files: Workspace,
    reports: RefCell<Vec<Report>>,
}

impl Snapshot for Recorder {
    fn entry(&self, path: &str) -> Option<Entry> {
        self.files.entry(path)
    }

    fn list(&self, directory: &str) -> Vec<String> {
        self.files.list(directory)
    }

    fn read(&self, path: &str) -> Result<Bytes, String> {
        self.files.read(path)
    }

    fn root(&self) -> String {
        self.root.display().to_string()
    }

    fn allows_saving_again(&self) -> bool {
        true
    }
}

impl Host for Recorder {
    fn files(&self) -> &dyn Snapshot {
        self
    }

    fn report(&self, report: Report) {
        self.reports.borrow_mut().push(report);
    }

    fn python(&self) -> Result<Rc<dyn Interpreter>, String> {
        Ok(self.python.clone())
    }
}

struct Tab {
    python: Rc<Apart>,
    root: PathBuf,
    files: Workspace,
    /// The modules that a program can import.
    others: Vec<Source>,
}

struct Ran {
    outcome: Outcome,
    events: Vec<Event>,
    commits: Vec<Commit>,
}

fn source(name: &str, text: &str) -> Source {
    Source { name: name.to_owned(), text: text.to_owned() }
}

impl Tab {
    fn new() -> Tab {
        let test = std::thread::current().name().unwrap().replace(':', "-");
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python").join(test);
        let _ = std::fs::remove_dir_all(&root);
        std::fs::create_dir_all(&root).unwrap();
        let python = Rc::new(Apart(ChildPython::start(&root.join("main.py")).unwrap()));
        Tab { python, root, files: Workspace::default(), others: Vec::new() }
    }

    fn execute(&mut self, program: &str, mode: Mode) -> Ran {
        let sources = [vec![source("main.py", program)], self.others.clone()].concat();
        let arguments = vec!["first".to_owned()];
        let request = Request { language: Language::Python, sources, arguments, seed: 1, mode, ..Request::default() };
        let (python, root, files) = (self.python.clone(), self.root.clone(), self.files.clone());
        let host = Rc::new(Recorder { python, root, files, reports: RefCell::default() });
        let mut ran = Ran { outcome: run::run(&request, host.clone()), events: Vec::new(), commits: Vec::new() };
        for report in host.reports.take() {
            match report {
                Report::Event(event) => ran.events.push(event),
                Report::Commit(commit) => ran.commits.push(commit),
                _ => {}
            }
        }
        ran.commits.iter().for_each(|commit| self.files.apply(commit.clone()));
        ran
    }

    #[track_caller]
    fn run(&mut self, program: &str) -> Ran {
        let ran = self.execute(program, Mode::Run);
        assert_eq!(ran.outcome, Outcome::Finished, "{program}");
        ran
    }

    #[track_caller]
    fn output(&mut self, program: &str) -> String {
        self.run(program).printed(Stream::Out)
    }

    /// Why the program failed, and the text that the message points at.
    #[track_caller]
    fn failure<'a>(&mut self, program: &'a str) -> (Diagnostic, &'a str) {
        let Outcome::Failed(diagnostic) = self.execute(program, Mode::Run).outcome else { panic!("{program} ran") };
        let span = diagnostic.span.unwrap_or_else(|| panic!("{diagnostic:?}"));
        (diagnostic, &program[span.start as usize..span.end as usize])
    }
}

impl Ran {
    fn printed(&self, wanted: Stream) -> String {
        let text = |event: &Event| match event {
            Event::Output { stream, text, .. } if *stream == wanted => Some(text.clone()),
            _ => None,
        };
        self.events.iter().filter_map(text).collect()
    }
}
