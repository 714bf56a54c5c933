//! `scala.collection`: what mutable and immutable collections share, with arrays, iterators and views.

use super::{COLLECTION, concrete};
use crate::scala::library::collections::collection::join;
use crate::scala::library::collections::ops::*;
use crate::scala::library::collections::serial::rebuild;
use crate::scala::library::{Call, Class, Member, class, def};
use crate::scala::value::{Result, Value};

pub static ITERABLE_ONCE: Class =
    class(COLLECTION, "trait IterableOnce[+A]", &[fold::MEMBERS, convert::MEMBERS, convert::TO_NAMED]);

/// What has the methods of a collection. `Array` and `String` do, without being `Iterable`.
pub static ITERABLE_OPS: Class = class(
    COLLECTION,
    "trait IterableOps[+A] extends IterableOnce[A]",
    &[
        transform::MEMBERS,
        slice::MEMBERS,
        group::MEMBERS,
        &[def("def lazyZip[B](that: IterableOnce[B]): LazyZip2[A, B]", LAZILY_ZIPS, zipped::lazy_zip)],
    ],
);

pub static SEQ_OPS: Class = class(
    COLLECTION,
    "trait SeqOps[+A] extends IterableOps[A]",
    &[sequence::MEMBERS, transform::POSITIONAL, search::FORWARD, search::MEMBERS],
);

pub static ITERABLE: Class = concrete(
    COLLECTION,
    "trait Iterable[+A] extends IterableOps[A]",
    &[&[
        def("override def toString(): String", "Its name and its elements.", describe),
        def("def asJava: lang.Iterable[A]", AS_JAVA, java_lists::as_java),
        def("def asJavaCollection: util.Collection[A]", AS_JAVA, java_lists::as_java),
    ]],
);

pub static SEQ: Class = class(
    COLLECTION,
    "trait Seq[+A] extends PartialFunction[Int, A] with SeqOps[A] with Iterable[A]",
    &[sequence::AS_FUNCTION, &[def("override def asJava: util.List[A]", AS_JAVA, java_lists::as_java)]],
);

pub static SET: Class = concrete(
    COLLECTION,
    "trait Set[A] extends Function1[A, Boolean] with Iterable[A]",
    &[sets::MEMBERS, &[def("override def asJava: util.Set[A]", AS_JAVA, java_lists::as_java)]],
);

pub static MAP: Class = class(
    COLLECTION,
    "trait Map[K, +V] extends PartialFunction[K, V] with Iterable[(K, V)]",
    &[maps::READING, maps::MEMBERS, &[def("override def asJava: util.Map[K, V]", AS_JAVA, java_lists::as_java)]],
);

pub static SORTED_SET: Class =
    concrete(COLLECTION, "trait SortedSet[A] extends collection.Set[A]", &[sorted::SET_RANGES, sorted::SET]);

pub static VIEW: Class = class(
    COLLECTION,
    "trait View[+A] extends SeqOps[A] with Iterable[A]",
    &[&[def("def force: IndexedSeq[A]", "Computes the elements.", |c| convert::to_indexed_seq(c.vm, c.this))]],
)
.rebuild(rebuild);

pub static MAP_VIEW: Class = class(
    COLLECTION,
    "trait MapView[K, +V] extends PartialFunction[K, V] with Iterable[(K, V)]",
    &[maps::READING, maps::VIEW],
)
.builds("View", "View[(K, V)]")
.rebuild(rebuild);

pub static ARRAY: Class = class(
    "scala",
    "final class Array[A] extends SeqOps[A] with Serializable",
    &[
        arrays::MEMBERS,
        buffers::IN_PLACE,
        mutate::CLONEABLE,
        &[def("override def lazyZip[B](that: IterableOnce[B]): ArrayZip2[A, B]", LAZILY_ZIPS, zipped::lazy_zip)],
    ],
);

pub static ITERATOR: Class = class(
    COLLECTION,
    "trait Iterator[+A] extends IterableOnce[A]",
    &[
        iterators::STEPPING,
        iterators::MEMBERS,
        transform::MEMBERS,
        transform::POSITIONAL,
        search::FORWARD,
        &[
            def("override def toString(): String", "It shows no elements, since that would use them up.", |_| {
                Ok("<iterator>".into())
            }),
            def("def asJava: util.Iterator[A]", AS_JAVA, java_lists::as_java),
        ],
    ],
)
.builds("Iterator", "Iterator[A]");

pub static BUFFERED_ITERATOR: Class =
    class(COLLECTION, "trait BufferedIterator[+A] extends Iterator[A]", &[iterators::BUFFERED])
        .builds("Iterator", "Iterator[A]");

pub static GROUPED_ITERATOR: Class =
    class("scala.collection.Iterator", "class GroupedIterator[A] extends Iterator[Seq[A]]", &[iterators::GROUPED])
        .builds("Iterator", "Iterator[Seq[A]]");

pub static LAZY_ZIP: Class = zipper(
    "final class LazyZip2[+A, +B]",
    "Seq",
    &[zipped::PAIRS, &[def("def lazyZip[D](that: IterableOnce[D]): LazyZip3[A, B, D]", LAZILY_ZIPS, zipped::lazy_zip)]],
);

pub const LAZILY_ZIPS: &str = "Steps through both, for a function of two parameters.";
const AS_JAVA: &str = "The same collection, for Java's methods.";

/// `toString`, which a program's own collection inherits too.
fn describe(c: &Call) -> Result {
    let mut text = String::new();
    if matches!(c.this, Value::Object(instance) if instance.base.get().is_none()) {
        text = join(c.vm, c.this, [if c.vm.is_instance(c.this, &SEQ) { "Seq(" } else { "Iterable(" }, ", ", ")"])?;
    } else {
        c.vm.write_default(&mut text, c.this)?;
    }
    Ok(text.into())
}

const fn zipper(header: &'static str, result: &'static str, members: &'static [&'static [Member]]) -> Class {
    class(COLLECTION, header, members).builds(result, result)
}

pub static CLASSES: &[&Class] = &[
    &ITERABLE_ONCE,
    &ITERABLE_OPS,
    &SEQ_OPS,
    &ITERABLE,
    &SEQ,
    &SET,
    &MAP,
    &SORTED_SET,
    &VIEW,
    &MAP_VIEW,
    &ARRAY,
    &ITERATOR,
    &BUFFERED_ITERATOR,
    &GROUPED_ITERATOR,
    &LAZY_ZIP,
    &class(COLLECTION, "trait IndexedSeq[+A] extends collection.Seq[A]", &[]),
    &class(COLLECTION, "trait SortedMap[K, +V] extends collection.Map[K, V]", &[sorted::MAP_RANGES, sorted::MAP]),
    &class(COLLECTION, "abstract class AbstractIterator[+A] extends Iterator[A]", &[])
        .builds("Iterator", "Iterator[A]"),
    &class(COLLECTION, "trait Companion[T]", &[]),
    &zipper(
        "final class ArrayZip2[A, +B]",
        "Array",
        &[
            zipped::PAIRS,
            &[def("def lazyZip[D](that: IterableOnce[D]): ArrayZip3[A, B, D]", LAZILY_ZIPS, zipped::lazy_zip)],
        ],
    ),
    &zipper(
        "final class ListZip2[+A, +B]",
        "List",
        &[
            zipped::PAIRS,
            &[def("def lazyZip[D](that: IterableOnce[D]): LazyZip3[A, B, D]", LAZILY_ZIPS, zipped::lazy_zip)],
        ],
    ),
    &zipper("final class LazyZip3[+A, +B, +D]", "Seq", &[zipped::TRIPLES]),
    &zipper("final class ArrayZip3[A, +B, +D]", "Array", &[zipped::TRIPLES]),
    &class(
        COLLECTION,
        "final class Zippable[+A, +B]",
        &[&[def("def zipped: LazyZip2[A, B]", LAZILY_ZIPS, zipped::of_tuple)]],
    ),
    &class(COLLECTION, "object +:", &[linear::PREPENDED]),
    &class(COLLECTION, "object :+", &[linear::APPENDED]),
];
