//! Sequence files of simple types, as Hadoop writes them, and object files, which are sequence files of batches.

use std::rc::Rc;

use super::min_partitions;
use crate::engine::checkpoint::part;
use crate::engine::input::Split;
use crate::engine::input::sequence_file::{self, MARKER_INTERVAL, Writer, read_text, write_text};
use crate::engine::rdd::{MapPartitions, Read};
use crate::engine::{Failure, Language, Step, source};
use crate::scala::library::{Call, Class, class};
use crate::scala::spark::context::new_rdd;
use crate::scala::spark::handle::Rdd;
use crate::scala::spark::language::{Sc, Scala};
use crate::scala::spark::rdd::{Conversion, action};
use crate::scala::value::{Abrupt, Array, Result, Tag, Value};
use crate::trace::RddId;

const RECORDS_PER_BATCH: usize = 10;
const PACKAGE: &str = "org.apache.hadoop.io.";

/// The name of Hadoop's class for a Scala type.
fn writable(tag: &Tag) -> Result<&'static str> {
    Ok(match tag {
        Tag::Int => "IntWritable",
        Tag::Long => "LongWritable",
        Tag::Float => "FloatWritable",
        Tag::Double => "DoubleWritable",
        Tag::Boolean => "BooleanWritable",
        Tag::Class(name) if &**name == "java.lang.String" => "Text",
        Tag::Array(element) if **element == Tag::Byte => "BytesWritable",
        _ => {
            return Err(Abrupt::unsupported(
                "a sequence file's keys and values must be String, Int, Long, Float, Double, Boolean or Array[Byte]",
            ));
        }
    })
}

fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as i32).to_be_bytes(), bytes].concat()
}

fn to_bytes(value: &Value) -> Result<Vec<u8>> {
    Ok(match value {
        Value::Int(number) => number.to_be_bytes().into(),
        Value::Long(number) => number.to_be_bytes().into(),
        Value::Float(number) => number.to_be_bytes().into(),
        Value::Double(number) => number.to_be_bytes().into(),
        Value::Bool(truth) => vec![u8::from(*truth)],
        Value::Array(array) => {
            with_length(&array.items.borrow().iter().map(|byte| Ok(byte.as_int()? as u8)).collect::<Result<Vec<_>>>()?)
        }
        text => {
            let mut bytes = Vec::new();
            write_text(&mut bytes, text.as_str()?);
            bytes
        }
    })
}

fn from_bytes(class: &str, mut bytes: &[u8]) -> Option<Value> {
    Some(match class {
        "IntWritable" => i32::from_be_bytes(bytes.try_into().ok()?).into(),
        "LongWritable" => i64::from_be_bytes(bytes.try_into().ok()?).into(),
        "FloatWritable" => f32::from_be_bytes(bytes.try_into().ok()?).into(),
        "DoubleWritable" => f64::from_be_bytes(bytes.try_into().ok()?).into(),
        "BooleanWritable" => (*bytes.first()? != 0).into(),
        "Text" => (*read_text(&mut bytes)?).into(),
        "NullWritable" => Value::Null,
        _ => Value::Array(Rc::new(Array::new(
            Tag::Byte,
            bytes.get(4..)?.iter().map(|byte| Value::Byte(*byte as i8)).collect(),
        ))),
    })
}

/// A `HadoopRDD` of the pairs in sequence files whose keys and values have these classes.
fn open(c: &Call, sc: &Sc, classes: [&'static str; 2]) -> Result<RddId> {
    let read = move |_: &Sc, Split { path, bytes, range }: Split| {
        let fault = |fault: &str| Failure::io(format!("{} {fault}", path.as_str()));
        let contents = sequence_file::read(&bytes, range).map_err(fault)?;
        for (found, wanted) in [&contents.key_class, &contents.value_class].into_iter().zip(classes) {
            if found.strip_prefix(PACKAGE) != Some(wanted) {
                return Err(fault(&format!("holds {found}, which cannot be read as {PACKAGE}{wanted}")).into());
            }
        }
        let pair = |(key, value): &(&[u8], &[u8])| {
            Some(Value::pair(from_bytes(classes[0], key)?, from_bytes(classes[1], value)?))
        };
        let pairs: Option<Vec<Value>> = contents.records.iter().map(pair).collect();
        Ok(source::<Scala>(pairs.ok_or_else(|| fault("is a damaged SequenceFile"))?))
    };
    sc.hadoop_file(c.str(0)?, min_partitions(c, sc)?, MARKER_INTERVAL as u64, Box::new(read))
}

fn save(c: &Call, rdd: &Rdd, [key, value]: [&str; 2], encode: impl Fn(&Value) -> Result<[Vec<u8>; 2]>) -> Result {
    rdd.sc.save(rdd.id, c.str(0)?, false, &mut |records| {
        let mut writer = Writer::new(&format!("{PACKAGE}{key}"), &format!("{PACKAGE}{value}"));
        records.for_each(|record| {
            encode(record).map(|[key, value]| writer.append(&key, &value))?;
            rdd.sc.lift(c.vm.world.files.check_size(c.str(0)?, writer.bytes.len() as u64))
        })?;
        Ok(writer.bytes)
    })?;
    Ok(Value::Unit)
}

pub fn sequence_file(c: &Call) -> Result {
    let classes = [writable(&c.tag(2))?, writable(&c.tag(3))?];
    new_rdd(c, |sc| sc.map_partitions(open(c, sc, classes)?, MapPartitions::unchanged().preserving_sizes()))
}

pub fn object_file(c: &Call) -> Result {
    let unpack = MapPartitions::each_record(|read: &Read<Scala>| {
        let sc = read.task.sc.clone();
        Ok(Step::FlatMap(Box::new(move |pair: &Value| {
            let batch = to_bytes(pair.as_pair()?.1)?;
            let payload = part::open(Scala::NAME, &batch[4..])
                .map_err(|fault| Failure::io(format!("The object file {fault}")))?;
            Ok(source::<Scala>(sc.language.decode(payload)?))
        })))
    });
    new_rdd(c, |sc| sc.map_partitions(open(c, sc, ["NullWritable", "BytesWritable"])?, unpack))
}

pub fn save_objects(c: &Call) -> Result {
    let in_batches = MapPartitions::whole_partition(|_: &Read<Scala>, mut records| {
        Ok(Box::new(move || {
            let batch = std::iter::from_fn(|| records.pull().transpose())
                .take(RECORDS_PER_BATCH)
                .collect::<Result<Vec<_>>>()?;
            Ok((!batch.is_empty()).then(|| Value::array(batch)))
        }))
    });
    let rdd = Rdd::of(c)?.apply(in_batches)?.apply(MapPartitions::unchanged().preserving_sizes())?;
    save(c, &rdd, ["NullWritable", "BytesWritable"], |batch| {
        Ok([Vec::new(), with_length(&part::seal(Scala::NAME, &rdd.sc.language.encode(&c.vm.items(batch)?)?))])
    })
}

pub static SEQUENCE_FILE_FUNCTIONS: Class = class(
    "org.apache.spark.rdd",
    "class SequenceFileRDDFunctions[K, V] extends Serializable",
    &[&[action(
        "def saveAsSequenceFile(path: String, codec: Option[Any] = None): Unit",
        "Writes the pairs as Hadoop sequence files.",
        |c| {
            if matches!(c.arg(1), Value::Option(Some(_))) {
                return Err(Abrupt::unsupported("compressed sequence files are not supported"));
            }
            let classes = [writable(&Conversion::tag(c, 0))?, writable(&Conversion::tag(c, 1))?];
            let rdd = Rdd::of(c)?.apply(MapPartitions::unchanged().preserving_sizes())?;
            save(c, &rdd, classes, |pair| {
                pair.as_pair().and_then(|(key, value)| Ok([to_bytes(key)?, to_bytes(value)?]))
            })
        },
    )]],
);

pub static CLASSES: &[&Class] = &[&SEQUENCE_FILE_FUNCTIONS];
