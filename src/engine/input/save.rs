//! Saving an RDD: one `part-NNNNN` file for each partition, and `_SUCCESS`, committed together when the job ends.

use std::io::Write;
use std::rc::Rc;

use crate::engine::{Context, Failure, Language, Records, Res};
use crate::trace::{Commit, File, JobPurpose, RddId};

pub fn part_name(partition: u32) -> String {
    format!("part-{partition:05}")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Parts {
    Plain,
    Gzip,
    /// Hadoop's new API names them `part-r-NNNNN`.
    OfReducers,
}

/// The bytes of one part, as its task writes them.
type SavedPart<'a, L> = dyn FnMut(Records<L>) -> Res<L, Vec<u8>> + 'a;

impl<L: Language> Context<L> {
    pub fn save_as(self: &Rc<Self>, rdd: RddId, name: &str, form: Parts, write: &mut SavedPart<'_, L>) -> Res<L, ()> {
        let (files, directory) = (&self.world.files, self.world.files.resolve(name));
        let overwrites = self.conf.overwrite_output && files.entry(&directory.join("_SUCCESS")).is_some();
        if !overwrites && !files.may_save_to(&directory) {
            let message = format!("Output directory {} already exists", files.uri(&directory));
            let failure = Failure::exception("org.apache.hadoop.mapred.FileAlreadyExistsException", message);
            return self.fail(failure.hint("Spark never saves over a directory: delete it, or choose another"));
        }
        let parts = self.run_job(rdd, &self.all_partitions(rdd)?, JobPurpose::Action, |_, records| {
            let bytes = write(records)?;
            if form == Parts::Gzip {
                self.lift(compress(&bytes).map_err(|error| Failure::io(error.to_string())))
            } else {
                Ok(bytes)
            }
        })?;
        let name_of = |index| match form {
            Parts::Plain => part_name(index),
            Parts::Gzip => part_name(index) + ".gz",
            Parts::OfReducers => part_name(index).replace('-', "-r-"),
        };
        let named = parts.into_iter().zip(0..).map(|(bytes, index)| (name_of(index), bytes));
        let file = |(name, bytes): (String, _)| File { path: directory.join(&name).as_str().to_owned(), bytes };
        let saved = named.chain([("_SUCCESS".to_owned(), Vec::new())]).map(file).collect();
        files.commit(Commit { path: directory.as_str().to_owned(), files: saved, checkpoint: None });
        Ok(())
    }
}

fn compress(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
