//! `java.io.File`, and the everyday part of `java.nio.file`.

use super::reader::{lines_of, open_reader, read_text};
use super::writer::{open_writer, write_file};
use super::{path_of, read_bytes};
use crate::engine::files::Entry;
use crate::scala::eval::Vm;
use crate::scala::library::core::exceptions::throw;
use crate::scala::library::java::address::uri;
use crate::scala::library::java::exceptions::NO_SUCH_FILE;
use crate::scala::library::java::{byte_array, bytes_at, nothing, or_null, parts_of, shown};
use crate::scala::library::text::charset_at;
use crate::scala::library::{Call, Class, class, def, refused};
use crate::scala::value::{Abrupt, Native, Result, Serial, Str, Value};

const NO_STREAMS: &str = "it gives a Java stream; use `File.listFiles` or `Source.fromFile`";

/// A path as it was written, without repeated or final slashes.
struct Name(&'static Class, Str);

impl Native for Name {
    fn class(&self) -> &'static Class {
        self.0
    }

    fn show(&self, _: &Vm, _: &Value) -> Result<String> {
        Ok(self.1.to_string())
    }

    fn equals(&self, _: &Vm, other: &Value) -> Result<bool> {
        Ok(other.downcast::<Name>().is_some_and(|other| std::ptr::eq(other.0, self.0) && other.1 == self.1))
    }

    fn hash(&self, _: &Vm, _: &Value) -> Result<i32> {
        Ok(self.1.hash_code() ^ 1_234_321)
    }

    fn compare(&self, _: &Vm, _: &Value, other: &Value) -> Result<i32> {
        Ok(self.1.compare_to(&other.expect::<Name>()?.1))
    }

    fn parts(&self, _: &Vm) -> Result<Serial> {
        Ok(if std::ptr::eq(self.0, &FILE) { Serial::Immutable(vec![self.1.clone().into()]) } else { Serial::Refused })
    }
}

fn name(class: &'static Class, text: &str) -> Value {
    let parts: Vec<_> = text.split('/').filter(|part| !part.is_empty()).collect();
    let root = if text.starts_with('/') { "/" } else { "" };
    Value::native(Name(class, format!("{root}{}", parts.join("/")).as_str().into()))
}

fn joined(c: &Call, class: &'static Class, parts: &[Value]) -> Result {
    let parts = parts.iter().map(|part| c.vm.show(part)).collect::<Result<Vec<_>>>()?;
    Ok(name(class, &parts.join("/")))
}

fn text<'a>(c: &'a Call) -> Result<&'a str> {
    Ok(&c.this::<Name>()?.1)
}

/// The receiver, or the first argument of one of `Files`' methods.
fn subject<'a>(c: &'a Call) -> &'a Value {
    if c.class.is_object() { c.arg(0) } else { c.this }
}

fn entry(c: &Call) -> Result<Option<Entry>> {
    Ok(c.vm.world.files.entry(&path_of(c, subject(c))?))
}

fn exists(c: &Call) -> Result {
    Ok(entry(c)?.is_some().into())
}

fn is_directory(c: &Call) -> Result {
    Ok((entry(c)? == Some(Entry::Directory)).into())
}

fn is_file(c: &Call) -> Result {
    Ok(matches!(entry(c)?, Some(Entry::File { .. })).into())
}

fn size(c: &Call) -> Result {
    Ok(if let Some(Entry::File { size }) = entry(c)? { size as i64 } else { 0 }.into())
}

/// A directory must be empty.
fn delete(c: &Call) -> Result {
    let (files, path) = (&c.vm.world.files, path_of(c, subject(c))?);
    Ok((files.list(&path).is_empty() && files.delete(&path)).into())
}

fn copy_file(c: &Call, target: &Value) -> Result {
    write_file(c, target, read_bytes(c, subject(c))?.to_vec()).map(|()| target.clone())
}

fn move_file(c: &Call, target: &Value) -> Result {
    if path_of(c, target)? != path_of(c, subject(c))? {
        copy_file(c, target)?;
        delete(c)?;
    }
    Ok(target.clone())
}

fn make_directories(c: &Call) -> Result {
    let is_new = entry(c)?.is_none();
    c.vm.world.files.make_directories(&path_of(c, subject(c))?);
    Ok(is_new.into())
}

fn absolute(c: &Call) -> Result<String> {
    let files = &c.vm.world.files;
    Ok(match text(c)? {
        rooted if rooted.starts_with('/') => rooted.into(),
        relative => format!("{}/{relative}", files.absolute(&files.resolve("."))),
    })
}

fn last_part<'a>(c: &'a Call) -> Result<&'a str> {
    Ok(text(c)?.rsplit('/').next().unwrap_or_default())
}

fn parent<'a>(c: &'a Call) -> Result<Option<&'a str>> {
    Ok(text(c)?
        .rsplit_once('/')
        .filter(|(_, last)| !last.is_empty())
        .map(|(up, _)| if up.is_empty() { "/" } else { up }))
}

fn list(c: &Call, child: impl Fn(&str) -> Value) -> Result {
    let children = c.vm.world.files.list(&path_of(c, c.this)?).iter().map(|(path, _)| child(path.name())).collect();
    Ok(if entry(c)? == Some(Entry::Directory) { Value::array(children) } else { Value::Null })
}

fn temporary(c: &Call, class: &'static Class, suffix: &str) -> Result {
    Ok(name(class, &format!("/tmp/{}{}{suffix}", c.vm.show(c.arg(0))?, c.vm.world.fresh_seed().unsigned_abs())))
}

fn temporary_file(c: &Call, class: &'static Class) -> Result {
    let file = temporary(c, class, c.arg(1).as_str().map_or(".tmp", |suffix| suffix))?;
    write_file(c, &file, Vec::new()).map(|()| file)
}

fn path(c: &Call) -> Result {
    joined(c, &PATH, &[&[c.arg(0).clone()], &c.items(1)?[..]].concat())
}

static FILE: Class = class(
    "java.io",
    "class File extends Comparable[File] with Serializable",
    &[&[
        def("def this(path: String)", "Names a file or a directory.", |c| joined(c, &FILE, c.args)),
        def("def this(parent: AnyRef, child: String)", "Names something in a directory.", |c| joined(c, &FILE, c.args)),
        def("def getName(): String", "The path's last part.", |c| last_part(c).map(Value::from)),
        def("def getPath(): String", "The path as it was given.", shown),
        def("def getParent(): String", "The path without its last part, or null.", |c| parent(c).map(or_null)),
        def("def getParentFile(): File", "The directory above, or null.", |c| {
            Ok(or_null(parent(c)?.map(|up| name(&FILE, up))))
        }),
        def("def getAbsolutePath(): String", "The path from the root.", |c| absolute(c).map(Value::from)),
        def("def getAbsoluteFile(): File", "It, named from the root.", |c| Ok(name(&FILE, &absolute(c)?))),
        def("def getCanonicalPath(): String", "The path from the root, without `.` or `..`.", |c| {
            Ok(c.vm.world.files.absolute(&path_of(c, c.this)?).into())
        }),
        def("def isAbsolute(): Boolean", "Whether it starts at the root.", |c| Ok(text(c)?.starts_with('/').into())),
        def("def isHidden(): Boolean", "Whether its name starts with a dot.", |c| {
            Ok(last_part(c)?.starts_with('.').into())
        }),
        def("def exists(): Boolean", "Whether it is there.", exists),
        def("def canWrite(): Boolean", "Whether it is there.", exists),
        def("def getCanonicalFile(): File", "It, named from the root.", |c| {
            Ok(name(&FILE, &c.vm.world.files.absolute(&path_of(c, c.this)?)))
        }),
        def("def renameTo(target: File): Boolean", "Moves a file.", |c| match entry(c)? {
            Some(Entry::Directory) => Err(Abrupt::unsupported("renaming a directory is not supported")),
            Some(_) => move_file(c, c.arg(0)).map(|_| true.into()),
            None => Ok(false.into()),
        }),
        def("def canRead(): Boolean", "Whether it is there.", exists),
        def("def isFile(): Boolean", "Whether it is a file.", is_file),
        def("def isDirectory(): Boolean", "Whether it is a directory.", is_directory),
        def("def length(): Long", "Its size in bytes.", size),
        def("def list(): Array[String]", "The names in a directory, or null.", |c| list(c, |child| child.into())),
        def("def listFiles(): Array[File]", "What a directory holds, or null.", |c| {
            let directory = text(c)?;
            list(c, |child| name(&FILE, &format!("{directory}/{child}")))
        }),
        def("def delete(): Boolean", "Deletes a file or an empty directory.", delete),
        def("def deleteOnExit(): Unit", "Does nothing: files stay for you to look at.", nothing),
        def("def mkdir(): Boolean", "Makes the directory.", make_directories),
        def("def mkdirs(): Boolean", "Makes the directory and those above it.", make_directories),
        def("def createNewFile(): Boolean", "Makes an empty file, unless it is there.", |c| {
            Ok(entry(c)?.is_none().then(|| write_file(c, c.this, Vec::new())).transpose()?.is_some().into())
        }),
        def("def toPath(): java.nio.file.Path", "It, for `java.nio`.", |c| Ok(name(&PATH, text(c)?))),
        def("def toURI(): URI", "Its `file:` address.", |c| {
            uri(&format!("file:{}", absolute(c)?.replace(' ', "%20")).into())
        }),
    ]],
)
.rebuild(|_, parts| parts_of(parts).and_then(|[path]| Ok(name(&FILE, path.as_str()?))));

static PATH: Class = class(
    "java.nio.file",
    "trait Path extends Comparable[java.nio.file.Path]",
    &[&[
        def("def getFileName(): C", "Its last part.", |c| Ok(name(&PATH, last_part(c)?))),
        def("def getParent(): C", "The directory above, or null.", |c| {
            Ok(or_null(parent(c)?.map(|up| name(&PATH, up))))
        }),
        def("def resolve(child: AnyRef): C", "Something in this directory.", |c| match c.vm.show(c.arg(0))? {
            rooted if rooted.starts_with('/') => Ok(name(&PATH, &rooted)),
            child => Ok(name(&PATH, &format!("{}/{child}", text(c)?))),
        }),
        def("def toAbsolutePath(): C", "It, named from the root.", |c| Ok(name(&PATH, &absolute(c)?))),
        def("def toFile(): File", "It, for `java.io`.", |c| Ok(name(&FILE, text(c)?))),
        def("def toUri(): URI", "Its `file:` address.", |c| {
            uri(&format!("file://{}", absolute(c)?.replace(' ', "%20")).into())
        }),
    ]],
);

pub static CLASSES: &[&Class] = &[
    &FILE,
    &PATH,
    &class(
        "java.io",
        "object File",
        &[&[
            def("val separator: String", "A slash.", |_| Ok("/".into())),
            def("def createTempFile(prefix: String, suffix: String): File", "A new file in /tmp.", |c| {
                temporary_file(c, &FILE)
            }),
        ]],
    ),
    &class(
        "java.nio.file",
        "object Paths",
        &[&[def("def get(first: String, more: String*): java.nio.file.Path", "A path.", path)]],
    ),
    &class(
        "java.nio.file",
        "object Path",
        &[&[def("def of(first: String, more: String*): java.nio.file.Path", "A path.", path)]],
    ),
    &class(
        "java.nio.file",
        "object Files",
        &[&[
            def("def exists(path: java.nio.file.Path): Boolean", "Whether it is there.", exists),
            def("def isDirectory(path: java.nio.file.Path): Boolean", "Whether it is a directory.", is_directory),
            def("def notExists(path: java.nio.file.Path): Boolean", "Whether it is missing.", |c| {
                Ok(entry(c)?.is_none().into())
            }),
            def("def createDirectory(path: java.nio.file.Path): java.nio.file.Path", "Makes a directory.", |c| {
                make_directories(c).map(|_| c.arg(0).clone())
            }),
            def(
                "def copy(from: java.nio.file.Path, to: java.nio.file.Path): java.nio.file.Path",
                "Copies a file.",
                |c| copy_file(c, c.arg(1)),
            ),
            def(
                "def move(from: java.nio.file.Path, to: java.nio.file.Path): java.nio.file.Path",
                "Moves a file.",
                |c| move_file(c, c.arg(1)),
            ),
            refused("list", NO_STREAMS),
            refused("walk", NO_STREAMS),
            refused("lines", NO_STREAMS),
            def("def isRegularFile(path: java.nio.file.Path): Boolean", "Whether it is a file.", is_file),
            def("def size(path: java.nio.file.Path): Long", "Its size in bytes.", size),
            def(
                "def deleteIfExists(path: java.nio.file.Path): Boolean",
                "Deletes a file or an empty directory.",
                delete,
            ),
            def(
                "def delete(path: java.nio.file.Path): Unit",
                "Deletes a file or an empty directory.",
                |c| match entry(c)? {
                    Some(_) => delete(c).map(|_| Value::Unit),
                    None => Err(throw(&NO_SUCH_FILE, c.vm.show(c.arg(0))?)),
                },
            ),
            def("def createDirectories(path: java.nio.file.Path): java.nio.file.Path", "Makes a directory.", |c| {
                make_directories(c).map(|_| c.arg(0).clone())
            }),
            def("def createTempDirectory(prefix: String): java.nio.file.Path", "A new directory in /tmp.", |c| {
                let directory = temporary(c, &PATH, "")?;
                c.vm.world.files.make_directories(&path_of(c, &directory)?);
                Ok(directory)
            }),
            def("def createTempFile(prefix: String, suffix: String): java.nio.file.Path", "A new file in /tmp.", |c| {
                temporary_file(c, &PATH)
            }),
            def("def readAllBytes(path: java.nio.file.Path): Array[Byte]", "Its bytes.", |c| {
                Ok(byte_array(&read_bytes(c, c.arg(0))?))
            }),
            def(
                "def readString(path: java.nio.file.Path, charset: Charset = StandardCharsets.UTF_8): String",
                "Its text.",
                |c| read_text(c).map(Value::from),
            ),
            def(
                "def readAllLines(path: java.nio.file.Path, charset: Charset = UTF_8): java.util.List[String]",
                "Its lines.",
                lines_of,
            ),
            def(
                "def write(path: java.nio.file.Path, bytes: Array[Byte]): java.nio.file.Path",
                "Replaces a file.",
                |c| write_file(c, c.arg(0), bytes_at(c, 1)?).map(|()| c.arg(0).clone()),
            ),
            def(
                "def writeString(path: java.nio.file.Path, text: CharSequence): java.nio.file.Path",
                "Replaces a file.",
                |c| write_file(c, c.arg(0), charset_at(c, 2)?.encode(&c.vm.show(c.arg(1))?)).map(|()| c.arg(0).clone()),
            ),
            def(
                "def newBufferedReader(path: java.nio.file.Path): BufferedReader",
                "Opens it for reading.",
                open_reader,
            ),
            def(
                "def newBufferedWriter(path: java.nio.file.Path): BufferedWriter",
                "Opens it for writing.",
                open_writer,
            ),
        ]],
    ),
];
