//! What "Run on Spark" downloads: the files that start the program, and the workspace's data, as a zip.

use std::io::{self, Cursor, Write};
use std::rc::Rc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::run::{File, Mode, Request};
use crate::store::{Origin, StoredFile};
use crate::ui::model::Model;

const FOLDER: &str = "run-on-spark";
/// Compressing more than this would keep the page waiting.
const MAX_COMPRESSED_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct Archive {
    pub request: Request,
    data: Vec<Rc<StoredFile>>,
}

impl Archive {
    pub const NAME: &str = "run-on-spark.zip";

    pub fn of(model: &Model) -> Archive {
        let request = model.request(Mode::Run);
        let texts = || request.sources.iter().map(|source| &source.text).chain(&request.arguments);
        let is_named = |path: &str| texts().any(|text| text.contains(path.split('/').next().unwrap_or(path)));
        // Spark refuses to save over what is there, so a program that saves gets no earlier output.
        let saves = texts().any(|text| text.contains("saveAs"));
        let is_wanted = |file: &&Rc<StoredFile>| match file.origin {
            Origin::Sample | Origin::Added | Origin::Linked => true,
            Origin::Saved => !saves && is_named(&file.path),
            Origin::Checkpoint => false,
        };
        let data = model.files.files.values().filter(is_wanted).cloned().collect();
        Archive { request, data }
    }

    /// A file of the program takes the place of a data file with its path.
    pub fn zip(&self, program: &[File]) -> io::Result<Vec<u8>> {
        let data = self.data.iter().filter(|data| program.iter().all(|file| file.path != data.path));
        let files =
            program.iter().map(|file| (&file.path, &file.bytes)).chain(data.map(|file| (&file.path, &file.bytes)));
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            let is_small = bytes.len() <= MAX_COMPRESSED_BYTES;
            let options = SimpleFileOptions::default()
                .compression_method(if is_small { CompressionMethod::Deflated } else { CompressionMethod::Stored })
                .unix_permissions(if path == "run.sh" { 0o755 } else { 0o644 });
            let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
            zip.start_file(format!("{FOLDER}/{}", parts.join("/")), options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
