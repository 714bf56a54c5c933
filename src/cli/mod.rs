//! `rddscope run`: one run, with the current directory as its workspace.
//!
//! Standard output is only what the program prints. Everything that rddscope has to say goes to standard error.

mod disk;
mod excerpt;
mod python;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::SystemTime;

use clap::{Args, Parser};

use crate::run::{self, Language, Notebook, Outcome, Request, Source};
pub use python::ChildPython;
use terminal::Terminal;

/// The interpreter recurses as the program does, and needs more than a main thread has in a debug build.
const STACK_BYTES: usize = 1 << 30;
const DEFAULT_MASTER: &str = "local[2]";

/// Apache Spark's RDD core, without a JVM
#[derive(Parser)]
#[command(name = "rddscope", version)]
enum Command {
    /// Run a Spark program
    Run(RunOptions),
}

#[derive(Args)]
struct RunOptions {
    /// A Scala snippet or file with a main object, a Python script, or a notebook
    program: PathBuf,
    /// Files with further definitions
    more_sources: Vec<PathBuf>,
    /// The master, unless the program sets its own [default: local[2]]
    #[arg(long, value_name = "local[N]")]
    master: Option<String>,
    /// A Spark setting
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    conf: Vec<(String, String)>,
    /// Write Spark's event log, as JSON lines
    #[arg(long, value_name = "FILE")]
    event_log: Option<PathBuf>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARG")]
    arguments: Vec<String>,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned())).ok_or("expected KEY=VALUE")
}

pub fn main() -> ExitCode {
    let Command::Run(options) = Command::parse();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run_program(options));
    let finished = thread.map_err(|error| format!("cannot start the run: {error}"));
    match finished.and_then(|thread| thread.join().unwrap_or_else(|_| Err("this is a bug in rddscope".to_owned()))) {
        Ok(code) => code,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run_program(options: RunOptions) -> Result<ExitCode, String> {
    let request = request(&options)?;
    let terminal = Rc::new(Terminal::new(options.event_log.as_deref(), &options.program)?);
    let outcome = run::run(&request, terminal.clone());
    terminal.finish()?;
    match outcome {
        Outcome::Finished => Ok(ExitCode::SUCCESS),
        Outcome::Exited(status) => Ok(ExitCode::from(status as u8)),
        Outcome::Failed(diagnostic) => {
            anstream::eprintln!("{}", excerpt::render(&diagnostic, &request.sources));
            Ok(ExitCode::FAILURE)
        }
        Outcome::OutOfBudget(_) => Err("the run used up its work budget".to_owned()),
    }
}

fn request(options: &RunOptions) -> Result<Request, String> {
    let paths = std::iter::once(&options.program).chain(&options.more_sources);
    let sources = paths.map(|path| read_source(path)).collect::<Result<Vec<_>, _>>()?;
    let language = Language::of(&options.program.to_string_lossy());
    if let Some(other) = sources.iter().find(|source| Language::of(&source.name) != language) {
        return Err(format!("{} is not {language:?}, as the program is", other.name));
    }
    // Of two settings with one key, the later counts.
    let mut conf = vec![("spark.master".to_owned(), DEFAULT_MASTER.to_owned())];
    conf.extend(options.conf.iter().cloned());
    conf.extend(options.master.clone().map(|master| ("spark.master".to_owned(), master)));
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Ok(Request {
        language,
        sources,
        arguments: options.arguments.clone(),
        conf,
        seed: now.subsec_nanos() ^ now.as_secs() as u32,
        clock: now.as_millis() as u64,
        ..Request::default()
    })
}

fn read_source(path: &Path) -> Result<Source, String> {
    if path.extension().is_some_and(|extension| extension == "java") {
        return Err(format!("{} is Java, and rddscope runs only Scala and Python programs", path.display()));
    }
    let mut text = std::fs::read_to_string(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb")) {
        let notebook = serde_json::from_str::<Notebook>(text.trim_start_matches('\u{feff}'));
        text = notebook.map_err(|error| format!("{} is not a Jupyter notebook: {error}", path.display()))?.program();
    }
    Ok(Source { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), text })
}
