// Buffers, queues, heaps and Java's collections, as aggregations use them.
import scala.collection.mutable
import scala.jdk.CollectionConverters._

val words = "the quick brown fox jumps over the lazy dog and the cat sat on a mat".split(" ")
val rdd = sc.parallelize(words.toSeq, 2)

val longest = rdd.aggregate(mutable.PriorityQueue.empty[(Int, String)](Ordering.by[(Int, String), Int](-_._1)))(
  (heap, word) => { heap.enqueue((word.length, word)); if (heap.size > 3) heap.dequeue(); heap },
  (left, right) => left ++= right)
println(longest)
println(longest.dequeueAll)

rdd.map(word => (word.length, word)).aggregateByKey(mutable.ListBuffer[String]())(_ += _, _ ++= _)
  .sortByKey().collect().foreach(println)

rdd.mapPartitions { partition =>
  val counts = new java.util.TreeMap[Int, Int]()
  partition.foreach(word => counts.put(word.length, counts.getOrDefault(word.length, 0) + 1))
  counts.asScala.iterator
}.collect().foreach(print)
println()

val buffer = mutable.ArrayBuffer(3, 1, 4)
buffer.insert(1, 9)
buffer -= 1
0 +=: buffer
println(buffer.sortInPlace())
val stack = mutable.Stack(1).push(2, 3)
println(s"${stack.pop()} $stack ${mutable.Queue(1, 2).enqueue(3)}")

val names = new java.util.ArrayList[String](words.take(3).toList.asJava)
java.util.Collections.sort(names)
names.asScala += "zebra"
println(s"$names ${names.asScala.map(_.length)}")

def failure(attempt: => Any): Unit = try attempt catch { case e: RuntimeException => println(e) }
failure(buffer.foreach(buffer += _))
failure(buffer(10))
failure(names.get(10))
failure(List(1).asJava.add(2))
failure(mutable.Queue[Int]().dequeue())
failure(List[Int]().max)
failure(Vector[Int]().head)
failure(Map(1 -> 2).apply(3))
