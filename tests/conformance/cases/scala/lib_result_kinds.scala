// Which kind of collection each transformation gives shows in what a program prints.
import scala.collection.{immutable, mutable}

val sequences = List[collection.Seq[Int]](
  List(1, 2, 3), Vector(1, 2, 3), 1 to 3, 1 until 4, Array(1, 2, 3).toSeq, immutable.Queue(1, 2, 3),
  mutable.ArrayBuffer(1, 2, 3), mutable.ListBuffer(1, 2, 3))
for (s <- sequences) {
  println(List(s.map(_ + 1), s.tail, s.take(2), s.reverse, s.sorted, s :+ 4, s.toSeq, s.sliding(2).toList, s.view))
}

val sets = List[collection.Set[Int]](
  Set(8, 1, 2), Set(1, 2, 3, 4, 8), immutable.TreeSet(8, 1), mutable.Set(8, 1), mutable.LinkedHashSet(8, 1),
  (1 to 6).zipWithIndex.toMap.keySet)
for (s <- sets) println(List(s.map(_ * 8), s.filter(_ > 1), s ++ Set(9), s.toSet, s.groupBy(_ % 2)))

val maps = List[collection.Map[Int, Int]](
  Map(8 -> 3, 1 -> 2), immutable.ListMap(8 -> 3, 1 -> 2), immutable.TreeMap(8 -> 3, 1 -> 2),
  mutable.Map(8 -> 3, 1 -> 2), mutable.LinkedHashMap(8 -> 3, 1 -> 2).withDefaultValue(0))
for (m <- maps) println(List(m.map(_.swap), m.map(_._1), m.filter(_._1 > 1), m.keys, m.values, m.toMap, m.toSeq))

println(List(1 to 10 by 4, 5 to 1, 1L until 4L, 'a' to 'c', (1 to 10).grouped(6).toList))
println(List(3, 1, 3).to(immutable.SortedSet))
println(List(Map[Int, Int]() ++ immutable.TreeMap(2 -> 1, 1 -> 2), Set[Int]() ++ immutable.TreeSet(2, 1)))
println(List(1, 1, 2).permutations.toList ++ List(1, 2, 1).combinations(2))
println(Array(1.0, 2.0).lazyZip(Array(3.0, 4.0)).map(_ * _).sum)
println(List("b", "aa", "c").sortWith(_.length >= _.length))
