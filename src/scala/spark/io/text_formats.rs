//! `hadoopFile`, `saveAsHadoopFile` and their forms for Hadoop's new API, with the text formats.

use super::writables::{self, class_at};
use super::{hadoop, min_partitions, save_lines};
use crate::engine::input::sequence_file::write_text;
use crate::engine::input::{DELIMITER, Parts, Splitting, read_lines};
use crate::scala::library::{Call, Class, Member, class, def};
use crate::scala::spark::context::new_rdd;
use crate::scala::spark::handle::Rdd;
use crate::scala::spark::language::{Sc, Scala};
use crate::scala::spark::rdd::action;
use crate::scala::value::{Abrupt, Result, Tag, Value};

const MAX_SPLIT_SIZE: &str = "mapreduce.input.fileinputformat.split.maxsize";

static OLD_INPUT: Class = class("org.apache.hadoop.mapred", "class TextInputFormat", &[]);
static NEW_INPUT: Class = class("org.apache.hadoop.mapreduce.lib.input", "class TextInputFormat", &[]);
static OLD_OUTPUT: Class = class("org.apache.hadoop.mapred", "class TextOutputFormat[K, V]", &[]);
static NEW_OUTPUT: Class = class("org.apache.hadoop.mapreduce.lib.output", "class TextOutputFormat[K, V]", &[]);

pub static CLASSES: &[&Class] = &[&OLD_INPUT, &NEW_INPUT, &OLD_OUTPUT, &NEW_OUTPUT];

const LINES: &str = "With TextInputFormat: each line's byte offset and text, in two objects that are reused.";
const PAIRS: &str = "With TextOutputFormat: writes each key and value on a line, with a tab between them.";

/// Members of `SparkContext`.
pub static READ: &[Member] = &[
    def(
        "def hadoopFile[K, V](path: String, inputFormatClass: Class[_], keyClass: Class[K], valueClass: Class[V], minPartitions: Int = defaultMinPartitions): RDD[(K, V)]",
        LINES,
        |c| read_old(c, 1, 4),
    ),
    def(
        "def hadoopFile[K, V, F](path: String, minPartitions: Int = defaultMinPartitions)(implicit fm: ClassTag[F]): RDD[(K, V)]",
        LINES,
        |c| read_old(c, 2, 1),
    ),
    def(
        "def newAPIHadoopFile[K, V, F](path: String, fClass: Class[F], kClass: Class[K], vClass: Class[V], conf: conf.Configuration = hadoopConfiguration): RDD[(K, V)]",
        LINES,
        read_new,
    ),
    def("def newAPIHadoopFile[K, V, F](path: String)(implicit fm: ClassTag[F]): RDD[(K, V)]", LINES, read_new),
];

/// Members of `PairRDDFunctions`.
pub static SAVE: &[Member] = &[
    action("def saveAsHadoopFile[F](path: String)(implicit fm: ClassTag[F]): Unit", PAIRS, |c| {
        save(c, 1, &OLD_OUTPUT, Parts::Plain)
    }),
    action(
        "def saveAsHadoopFile(path: String, keyClass: Class[_], valueClass: Class[_], outputFormatClass: Class[_]): Unit",
        PAIRS,
        |c| save(c, 3, &OLD_OUTPUT, Parts::Plain),
    ),
    action("def saveAsNewAPIHadoopFile[F](path: String)(implicit fm: ClassTag[F]): Unit", PAIRS, |c| {
        save(c, 1, &NEW_OUTPUT, Parts::OfReducers)
    }),
    action(
        "def saveAsNewAPIHadoopFile(path: String, keyClass: Class[_], valueClass: Class[_], outputFormatClass: Class[_]): Unit",
        PAIRS,
        |c| save(c, 3, &NEW_OUTPUT, Parts::OfReducers),
    ),
];

fn check_format(c: &Call, index: usize, supported: &Class) -> Result<()> {
    if class_at(c, index) != Tag::Class(supported.full_name().into()) {
        return Err(Abrupt::unsupported(format!("{} supports only {}", c.name, supported.full_name())));
    }
    Ok(())
}

fn read(c: &Call, sc: &Sc, splitting: Splitting, delimiter: Option<String>) -> Result<crate::trace::RddId> {
    let reader = move |_: &Sc, split| {
        let refill = writables::reused_pair(["LongWritable", "Text"]);
        Ok(read_lines::<Scala>(split, delimiter.clone(), move |offset, line| {
            let mut text = Vec::new();
            write_text(&mut text, line);
            refill([offset.to_be_bytes().into(), text])
        }))
    };
    sc.split_file(c.str(0)?, splitting, 1, Box::new(reader))
}

fn read_old(c: &Call, format: usize, partitions: usize) -> Result {
    check_format(c, format, &OLD_INPUT)?;
    new_rdd(c, |sc| {
        let delimiter = sc.hadoop_conf.borrow().get(DELIMITER).cloned();
        read(c, sc, Splitting::AtLeast(min_partitions(c, sc, partitions)?), delimiter)
    })
}

fn read_new(c: &Call) -> Result {
    check_format(c, 1, &NEW_INPUT)?;
    new_rdd(c, |sc| {
        let settings = c.given(4).map_or(Ok(&sc.hadoop_conf), hadoop::settings)?.borrow().clone();
        let size = settings.get(MAX_SPLIT_SIZE).and_then(|size| size.parse().ok()).unwrap_or(u64::MAX);
        read(c, sc, Splitting::AtMostBytes(size), settings.get(DELIMITER).cloned())
    })
}

/// A null key or value is left out, and so is a pair of two.
fn save(c: &Call, format: usize, supported: &Class, form: Parts) -> Result {
    check_format(c, format, supported)?;
    save_lines(c, &Rdd::of(c)?, form, |pair| {
        let fields = <[&Value; 2]>::from(pair.as_pair()?).into_iter().filter(|field| !writables::is_null(field));
        let fields = fields.map(|field| c.vm.show(field)).collect::<Result<Vec<_>>>()?;
        Ok((!fields.is_empty()).then(|| fields.join("\t").as_str().into()))
    })
}
