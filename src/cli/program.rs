//! The arguments that name a program and its settings, and the request that they make.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::Args;

use crate::run::{Language, Notebook, Request, Source};

const DEFAULT_MASTER: &str = "local[2]";

#[derive(Args)]
pub struct Program {
    /// A Scala snippet or file with a main object, a Python script, or a notebook
    #[arg(value_name = "PROGRAM")]
    pub path: PathBuf,
    /// Files with further definitions
    more_sources: Vec<PathBuf>,
    /// The master, unless the program sets its own [default: local[2]]
    #[arg(long, value_name = "MASTER")]
    master: Option<String>,
    /// A Spark setting
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    conf: Vec<(String, String)>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARG")]
    arguments: Vec<String>,
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned())).ok_or("expected KEY=VALUE")
}

impl Program {
    pub fn request(&self) -> Result<Request, String> {
        let paths = std::iter::once(&self.path).chain(&self.more_sources);
        let sources = paths.map(|path| read_source(path)).collect::<Result<Vec<_>, _>>()?;
        let language = Language::of(&self.path.to_string_lossy());
        if let Some(other) = sources.iter().find(|source| Language::of(&source.name) != language) {
            return Err(format!("{} is not {language:?}, as the program is", other.name));
        }
        // Of two settings with one key, the later counts.
        let mut conf = vec![("spark.master".to_owned(), DEFAULT_MASTER.to_owned())];
        conf.extend(self.conf.iter().cloned());
        conf.extend(self.master.clone().map(|master| ("spark.master".to_owned(), master)));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Ok(Request {
            language,
            sources,
            arguments: self.arguments.clone(),
            conf,
            seed: now.subsec_nanos() ^ now.as_secs() as u32,
            clock: now.as_millis() as u64,
            ..Request::default()
        })
    }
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
