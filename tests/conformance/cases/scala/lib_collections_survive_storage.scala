// Every kind of collection comes back from a shuffle and from a checkpoint with its kind and its order.
import scala.collection.{immutable, mutable}
import scala.jdk.CollectionConverters._

val pairs = (1 to 7).map(n => (n * 37, n))
val samples = Seq[Any](
  Nil, List(1, 2), Vector("a"), Array(1, 2).toSeq, 1 to 9 by 2, 1L until 3L, 'a' to 'c', immutable.Queue(1), "ab".toSeq,
  Set(3, 1), pairs.toMap, pairs.take(2).toMap, pairs.toMap.keySet, Map(1 -> 2).values, immutable.ListMap(2 -> 1, 1 -> 2),
  immutable.TreeSet(1, 5)(Ordering[Int].reverse), immutable.BitSet(4, 2), mutable.ArrayBuffer(List(1)),
  mutable.ListBuffer(1), mutable.Stack(1, 2), mutable.PriorityQueue(1, 5, 3), mutable.Map(pairs: _*), mutable.Set(8, 1),
  mutable.LinkedHashMap(pairs: _*), mutable.TreeMap("b" -> 1, "a" -> 2), mutable.ArraySeq(1, 2),
  new java.util.ArrayList[Int](List(1, 2).asJava), new java.util.TreeMap[Int, Int](pairs.toMap.asJava),
  java.util.Arrays.asList("x"), List(1).asJava)

sc.setCheckpointDir("checkpoints")
val stored = sc.parallelize(samples.zipWithIndex.map(_.swap), 2).partitionBy(new org.apache.spark.HashPartitioner(1))
stored.checkpoint()
println(stored.count())
stored.values.collect().foreach(println)

val grouped = sc.parallelize(pairs, 2).groupBy(_._2 % 2)
grouped.checkpoint()
grouped.count()
grouped.collect().foreach(println)
