//! `java.nio.ByteBuffer`, over an array that the program can see, with the highest byte first.

use std::cell::Cell;
use std::ops::Range;

use super::exceptions::{BUFFER_OVERFLOW, BUFFER_UNDERFLOW};
use super::{byte_array, bytes_at};
use crate::scala::library::core::exceptions::{ILLEGAL_ARGUMENT, INDEX_OUT_OF_BOUNDS, throw, throw_bare};
use crate::scala::library::{Call, Class, class, def, refused};
use crate::scala::value::{Native, Result, Value};

struct Buffer {
    array: Value,
    position: Cell<usize>,
    limit: Cell<usize>,
}

impl Native for Buffer {
    fn class(&self) -> &'static Class {
        &BYTE_BUFFER
    }
}

fn wrap(array: Value) -> Result {
    let limit = Cell::new(array.as_array()?.items.borrow().len());
    Ok(Value::native(Buffer { array, position: Cell::new(0), limit }))
}

fn this<'a>(c: &'a Call) -> Result<&'a Buffer> {
    c.this()
}

/// So many bytes at an index, or else at the position, which moves past them.
fn claim(c: &Call, count: usize, index: Option<&Value>, failure: &'static Class) -> Result<Range<usize>> {
    let Buffer { position, limit, .. } = this(c)?;
    let start = index.map_or(Ok(position.get()), |index| index.as_int().map(|index| index as usize))?;
    if start.saturating_add(count) > limit.get() {
        return Err(throw_bare(if index.is_some() { &INDEX_OUT_OF_BOUNDS } else { failure }));
    } else if index.is_none() {
        position.set(start + count);
    }
    Ok(start..start + count)
}

fn put(c: &Call, bytes: &[u8]) -> Result {
    let range = claim(c, bytes.len(), None, &BUFFER_OVERFLOW)?;
    this(c)?.array.as_array()?.items.borrow_mut().splice(range, bytes.iter().map(|&byte| Value::Byte(byte as i8)));
    Ok(c.this.clone())
}

fn get(c: &Call, count: usize) -> Result<i64> {
    let range = claim(c, count, c.given(0), &BUFFER_UNDERFLOW)?;
    let bytes = this(c)?.array.as_array()?.items.borrow();
    bytes[range].iter().try_fold(0, |bits, byte| Ok(bits << 8 | byte.as_long()? & 0xff))
}

fn remaining(c: &Call) -> Result<usize> {
    Ok(this(c)?.limit.get() - this(c)?.position.get())
}

fn restart(c: &Call, limit: usize) -> Result {
    this(c)?.limit.set(limit);
    this(c)?.position.set(0);
    Ok(c.this.clone())
}

macro_rules! getters {
    ($($name:ident $ty:ident $count:literal $convert:expr;)*) => {
        &[$(
            def(concat!("def ", stringify!($name), "(): ", stringify!($ty)), "Reads the next value.", |c| {
                get(c, $count).map($convert).map(Value::$ty)
            }),
            def(concat!("def ", stringify!($name), "(index: Int): ", stringify!($ty)), "Reads at an index.", |c| {
                get(c, $count).map($convert).map(Value::$ty)
            }),
        )*]
    };
}

static BYTE_BUFFER: Class = class(
    "java.nio",
    "abstract class ByteBuffer",
    &[
        getters! {
            get Byte 1 |bits| bits as i8;
            getShort Short 2 |bits| bits as i16;
            getInt Int 4 |bits| bits as i32;
            getLong Long 8 |bits| bits;
            getFloat Float 4 |bits| f32::from_bits(bits as u32);
            getDouble Double 8 |bits| f64::from_bits(bits as u64);
        },
        &[
            def("def put(byte: Byte): C", "Writes a byte.", |c| put(c, &[c.int(0)? as u8])),
            def("def put(bytes: Array[Byte]): C", "Writes bytes.", |c| put(c, &bytes_at(c, 0)?)),
            def("def putShort(n: Short): C", "Writes two bytes.", |c| put(c, &(c.int(0)? as i16).to_be_bytes())),
            def("def putInt(n: Int): C", "Writes four bytes.", |c| put(c, &c.int(0)?.to_be_bytes())),
            def("def putLong(n: Long): C", "Writes eight bytes.", |c| put(c, &c.long(0)?.to_be_bytes())),
            def("def putFloat(x: Float): C", "Writes four bytes.", |c| put(c, &(c.double(0)? as f32).to_be_bytes())),
            def("def putDouble(x: Double): C", "Writes eight bytes.", |c| put(c, &c.double(0)?.to_be_bytes())),
            def("def get(target: Array[Byte]): C", "Fills an array with the next bytes.", |c| {
                let range = claim(c, c.array(0)?.items.borrow().len(), None, &BUFFER_UNDERFLOW)?;
                let bytes = this(c)?.array.as_array()?.items.borrow()[range].to_vec();
                c.array(0)?.items.replace(bytes);
                Ok(c.this.clone())
            }),
            def("def array(): Array[Byte]", "The array behind it.", |c| Ok(this(c)?.array.clone())),
            def("def position(): Int", "Where the next byte is.", |c| Ok(Value::size(this(c)?.position.get()))),
            def("def limit(): Int", "Where its bytes end.", |c| Ok(Value::size(this(c)?.limit.get()))),
            def("def remaining(): Int", "How many bytes are left.", |c| remaining(c).map(Value::size)),
            def("def hasRemaining(): Boolean", "Whether any byte is left.", |c| Ok((remaining(c)? > 0).into())),
            def("def flip(): C", "Turns to reading what was written.", |c| restart(c, this(c)?.position.get())),
            def("def rewind(): C", "Goes back to the start.", |c| restart(c, this(c)?.limit.get())),
            refused("order", "the highest byte always comes first; use `Integer.reverseBytes` for the other order"),
        ],
    ],
);

pub static CLASSES: &[&Class] = &[
    &BYTE_BUFFER,
    &class(
        "java.nio",
        "object ByteBuffer",
        &[&[
            def("def wrap(bytes: Array[Byte]): ByteBuffer", "Reads and writes an array.", |c| wrap(c.arg(0).clone())),
            def("def allocate(capacity: Int): ByteBuffer", "So many zero bytes.", |c| {
                let size = c.int(0)?;
                let size = usize::try_from(size)
                    .map_err(|_| throw(&ILLEGAL_ARGUMENT, format!("capacity < 0: ({size} < 0)")))?;
                c.vm.reserve(size)?;
                wrap(byte_array(&vec![0; size]))
            }),
        ]],
    ),
];
