//! `ObjectOutputStream`, as programs use it to find out whether a value is serializable. It makes no bytes.

use crate::scala::library::{Class, class, def, refused};
use crate::scala::value::{Native, Value};

const NO_BYTES: &str = "Java's serialized form is not produced here; writeObject only checks that there is one";

struct Sink(&'static Class);

impl Native for Sink {
    fn class(&self) -> &'static Class {
        self.0
    }
}

static BYTES: Class = class(
    "java.io",
    "class ByteArrayOutputStream",
    &[&[
        def("def this()", "A place for writeObject to write to.", |_| Ok(Value::native(Sink(&BYTES)))),
        def("def close(): Unit", "Does nothing.", |_| Ok(Value::Unit)),
        refused("size", NO_BYTES),
        refused("toByteArray", NO_BYTES),
        refused("toString", NO_BYTES),
    ]],
);

static OBJECTS: Class = class(
    "java.io",
    "class ObjectOutputStream",
    &[&[
        def("def this(out: ByteArrayOutputStream)", "A stream that checks what is written to it.", |c| {
            c.native::<Sink>(0).map(|_| Value::native(Sink(&OBJECTS)))
        }),
        def("def writeObject(value: Any): Unit", "Throws NotSerializableException where Java would.", |c| {
            c.vm.copy(c.arg(0)).map(|_| Value::Unit)
        }),
        def("def flush(): Unit", "Does nothing.", |_| Ok(Value::Unit)),
        def("def close(): Unit", "Does nothing.", |_| Ok(Value::Unit)),
    ]],
);

pub static CLASSES: &[&Class] = &[&BYTES, &OBJECTS];
