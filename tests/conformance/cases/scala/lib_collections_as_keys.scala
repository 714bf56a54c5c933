// A collection's hash code decides its partition, and its copy in a task keeps its kind, order and default.
import scala.collection.immutable.TreeMap
import scala.collection.mutable
import org.apache.spark.HashPartitioner

val keys = Seq[Any](List(1, 2, 3), 1 to 3, Vector(1, 1, 1), List(7), Nil, Set(1, 2), Map("a" -> 1), Seq("a", "b"))
println(keys.map(_.hashCode))
sc.parallelize(keys.map(_ -> 1), 2).reduceByKey(new HashPartitioner(5), _ + _).glom().collect()
  .foreach(partition => println(partition.mkString(" ")))

val counts = mutable.Map("b" -> 2).withDefaultValue(0)
val ranks = TreeMap(1 -> "low", 9 -> "high")(Ordering[Int].reverse)
val waiting = mutable.PriorityQueue(3, 8, 5)
val seen = mutable.LinkedHashSet("z", "a")
sc.parallelize(Seq("a", "b"), 2).map { word =>
  counts(word) += 1
  seen += word
  s"$counts ${ranks + (5 -> word)} ${waiting.dequeue()} $seen"
}.collect().foreach(println)
println(s"$counts $waiting $seen")

val grouped = sc.parallelize(Seq("a" -> 3, "b" -> 1, "a" -> 2), 2).groupByKey()
grouped.mapValues(values => (values, values.map(_ * 2), values.toSeq.sorted, values.size, values.take(1), values.toSet))
  .collect().foreach(println)
