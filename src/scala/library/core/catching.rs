//! `scala.util.control.Exception`, which makes values of what is thrown.

use super::attempt::{FAILURE, success};
use super::either::{LEFT, RIGHT};
use super::exceptions::{CONTROL, is_non_fatal};
use super::reflect::JavaClass;
use super::variants::variant;
use crate::scala::library::{Call, Class, class, def};
use crate::scala::value::{Native, Result, Tag, Value};

enum Catch {
    All,
    NonFatal,
    Classes(Vec<Tag>),
}

impl Native for Catch {
    fn class(&self) -> &'static Class {
        &CATCH
    }
}

/// Runs the body, and hands its value or what was caught to one of the two functions.
fn attempt(c: &Call, gave: fn(Value) -> Value, threw: fn(Value) -> Value) -> Result {
    let catch = c.this::<Catch>()?;
    let catches = |thrown: &&Value| match catch {
        _ if c.vm.is_instance(thrown, &CONTROL) => false,
        Catch::All => true,
        Catch::NonFatal => is_non_fatal(c.vm, thrown),
        Catch::Classes(tags) => tags.iter().any(|tag| c.vm.has_tag(thrown, tag)),
    };
    c.force(0).map(gave).or_else(|error| error.exception().filter(catches).cloned().map(threw).ok_or(error))
}

fn catching(c: &Call) -> Result {
    let tags = c.items(0)?.iter().map(|class| Ok(class.expect::<JavaClass>()?.0.clone())).collect::<Result<_>>()?;
    Ok(Value::native(Catch::Classes(tags)))
}

static CATCH: Class = class(
    "scala.util.control.Exception",
    "class Catch[+T]",
    &[&[
        def("def opt[U](body: => U): Option[U]", "The value, or None if this catches.", |c| {
            attempt(c, |value| Some(value).into(), |_| None::<Value>.into())
        }),
        def("def either[U](body: => U): Either[Throwable, U]", "The value, or what this catches.", |c| {
            attempt(c, |value| variant(&RIGHT, value), |thrown| variant(&LEFT, thrown))
        }),
        def("def withTry[U](body: => U): Try[U]", "The value, or what this catches.", |c| {
            attempt(c, success, |thrown| variant(&FAILURE, thrown))
        }),
    ]],
);

pub static CLASSES: &[&Class] = &[
    &CATCH,
    &class(
        "scala.util.control",
        "object Exception",
        &[&[
            def("def allCatch[T]: Catch[T]", "Catches everything but break and return.", |_| {
                Ok(Value::native(Catch::All))
            }),
            def("def nonFatalCatch[T]: Catch[T]", "Catches what Try does.", |_| Ok(Value::native(Catch::NonFatal))),
            def("def catching[T](classes: Class[_]*): Catch[T]", "Catches these classes.", catching),
        ]],
    ),
];
