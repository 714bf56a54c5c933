//! `HadoopRDD`: files cut into splits of about equal size in bytes, with no regard for where records end.

use std::cell::RefCell;
use std::io::Read as _;
use std::ops::Range;
use std::rc::Rc;

use super::glob::{InputFile, list_input};
use crate::engine::files::Path;
use crate::engine::limits::MAX_FILE_BYTES;
use crate::engine::rdd::{Computed, Kind, Read};
use crate::engine::{Bytes, Context, Failure, Language, Res, Source};
use crate::trace::{Diagnostic, DiagnosticKind, RddId};

/// The block size of Hadoop's local file system, which no split exceeds.
const BLOCK_SIZE: u64 = 32 << 20;
/// The last split of a file may be this many times the split size.
const SPLIT_SLOP: f64 = 1.1;
const RECURSIVE: &str = "mapreduce.input.fileinputformat.input.dir.recursive";
const OTHER_CODECS: [&str; 5] = [".bz2", ".lz4", ".snappy", ".zst", ".deflate"];

/// What a record reader is given: a whole file, unpacked, and the part of it in which its records start.
pub struct Split {
    pub path: Path,
    pub bytes: Bytes,
    pub range: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum Splitting {
    /// Hadoop's old API aims at this many splits.
    AtLeast(i32),
    /// Its new API cuts files into blocks, or pieces of this size if that is smaller.
    AtMostBytes(u64),
}

type Reader<L> = Box<dyn Fn(&Rc<Context<L>>, Split) -> Res<L, Source<L>>>;

struct Hadoop<L: Language> {
    paths: String,
    splitting: Splitting,
    min_split_size: u64,
    reader: Reader<L>,
    splits: RefCell<Vec<(Path, Range<u64>)>>,
}

fn is_gzip(path: &Path) -> bool {
    path.name().ends_with(".gz")
}

impl<L: Language> Kind<L> for Hadoop<L> {
    fn class(&self) -> &str {
        if let Splitting::AtLeast(_) = self.splitting { "HadoopRDD" } else { "NewHadoopRDD" }
    }

    fn get_partitions(&self, sc: &Context<L>, _: &[u32]) -> Res<L, u32> {
        let files = sc.input_files(&self.paths)?;
        let goal = match self.splitting {
            Splitting::AtLeast(count) => files.iter().map(|file| file.size).sum::<u64>() / count.max(1) as u64,
            Splitting::AtMostBytes(size) => size,
        };
        let split_size = goal.clamp(self.min_split_size, BLOCK_SIZE);
        let mut splits = Vec::new();
        for InputFile { path, size } in files.into_iter().filter(|file| file.size > 0) {
            let mut start = 0;
            while !is_gzip(&path) && (size - start) as f64 / split_size as f64 > SPLIT_SLOP {
                splits.push((path.clone(), start..start + split_size));
                sc.check_partition_count(splits.len() as u64)?;
                start += split_size;
            }
            splits.push((path, start..size));
        }
        let count = splits.len() as u32;
        self.splits.replace(splits);
        Ok(count)
    }

    fn compute(&self, read: &Read<L>) -> Res<L, Computed<L>> {
        let (path, range) = self.splits.borrow()[read.partition as usize].clone();
        let bytes = read.task.sc.read_input(&path)?;
        let range = if is_gzip(&path) { 0..bytes.len() } else { range.start as usize..range.end as usize };
        Ok(Computed::Source((self.reader)(&read.task.sc, Split { path, bytes, range })?))
    }
}

impl<L: Language> Context<L> {
    /// A `HadoopRDD`, of Hadoop's old API.
    pub fn hadoop_file(
        &self,
        paths: &str,
        min_partitions: i32,
        min_split_size: u64,
        reader: Reader<L>,
    ) -> Res<L, RddId> {
        self.split_file(paths, Splitting::AtLeast(min_partitions), min_split_size, reader)
    }

    /// An RDD that is named after its path. A missing file is noticed only when partitions are needed.
    pub fn split_file(
        &self,
        paths: &str,
        splitting: Splitting,
        min_split_size: u64,
        reader: Reader<L>,
    ) -> Res<L, RddId> {
        self.assert_not_stopped()?;
        let kind = Hadoop { paths: paths.to_owned(), splitting, min_split_size, reader, splits: RefCell::default() };
        let id = self.add_plain(kind, Vec::new())?;
        self.set_name(id, paths);
        self.next_broadcast_id();
        Ok(id)
    }

    pub(super) fn input_files(&self, paths: &str) -> Res<L, Vec<InputFile>> {
        let recursive = self.hadoop_conf.borrow().get(RECURSIVE).is_some_and(|value| value == "true");
        let files = self.lift(list_input(&self.world.files, paths, recursive))?;
        files.iter().try_for_each(|file| self.lift(self.world.files.check_size(file.path.as_str(), file.size)))?;
        Ok(files)
    }

    /// A file's contents, unpacked if its name ends in `.gz`.
    pub(super) fn read_input(&self, path: &Path) -> Res<L, Bytes> {
        if let Some(extension) = OTHER_CODECS.iter().find(|extension| path.name().ends_with(*extension)) {
            let refusal = Diagnostic::new(DiagnosticKind::Unsupported, format!("{extension} files are not supported"));
            return self.fail(Failure::Halt(refusal.hint(format!("unpack {}, or pack it with gzip", path.as_str()))));
        }
        let bytes = self.lift(self.world.files.read(path))?;
        if !is_gzip(path) {
            return Ok(bytes);
        }
        let (mut decoder, mut unpacked) = (flate2::read::MultiGzDecoder::new(&bytes[..]), Vec::new());
        loop {
            // In portions, so that a preview's budget or the size limit ends it early.
            let mut portion = Vec::new();
            let length = decoder.by_ref().take(MAX_FILE_BYTES / 64).read_to_end(&mut portion);
            let length = self.lift(length.map_err(|error| Failure::io(format!("{}: {error}", path.as_str()))))?;
            self.lift(self.world.files.check_size(path.as_str(), (unpacked.len() + length) as u64))?;
            unpacked.append(&mut portion);
            self.spend(length as u64 / 32)?;
            if length == 0 {
                return Ok(Rc::new(unpacked));
            }
        }
    }
}
