import org.apache.spark._
import org.apache.spark.rdd.RDD
import org.apache.spark.util.AccumulatorV2
import scala.collection.mutable
import scala.reflect.ClassTag

class Slice(val index: Int, val inner: Partition) extends Partition

class Backwards[T: ClassTag](parent: RDD[T]) extends RDD[T](parent.context, List(new NarrowDependency(parent) {
  def getParents(id: Int): Seq[Int] = List(rdd.partitions.length - 1 - id)
})) {
  override def getPartitions: Array[Partition] = parent.partitions.reverse.zipWithIndex.map { case (p, i) => new Slice(i, p) }
  override def compute(split: Partition, task: TaskContext): Iterator[T] = parent.iterator(split.asInstanceOf[Slice].inner, task)
}

class Doubled(prev: RDD[(Int, Int)]) extends RDD[(Int, Int)](prev) {
  override val partitioner: Option[Partitioner] = prev.partitioner
  override protected def getPartitions: Array[Partition] = prev.partitions
  override def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
    firstParent[(Int, Int)].iterator(split, task).map { case (k, v) => (k, v * 2) }
}

class Shifted(n: Int) extends HashPartitioner(n) {
  override def getPartition(key: Any): Int = (super.getPartition(key) + 1) % numPartitions
}

class Tally extends AccumulatorV2[String, mutable.Map[String, Int]] {
  private val counts = mutable.Map[String, Int]()
  override def isZero: Boolean = counts.isEmpty
  override def copy(): AccumulatorV2[String, mutable.Map[String, Int]] = new Tally
  override def reset(): Unit = counts.clear()
  override def add(word: String): Unit = counts(word) = counts.getOrElse(word, 0) + 1
  override def merge(other: AccumulatorV2[String, mutable.Map[String, Int]]): Unit =
    for ((word, n) <- other.value) counts(word) = counts.getOrElse(word, 0) + n
  override def value: mutable.Map[String, Int] = counts
}

object CustomDependencies {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext("local[2]", "custom")
    println(new Backwards(sc.parallelize(1 to 6, 3)).collect().toList)
    val placed = sc.parallelize(1 to 6).keyBy(_ % 3).partitionBy(new Shifted(3))
    val sums = new Doubled(placed).reduceByKey(_ + _)
    println(sums.toDebugString)
    println(sums.glom().collect().map(_.toList).toList)
    val tally = new Tally
    println(scala.util.Try(sums.foreach(_ => tally.add("early"))).failed.get.getMessage)
    sc.register(tally)
    for (_ <- 1 to 2) sums.foreach(pair => tally.add(if (pair._2 > 10) "large" else "small"))
    println(tally.value + " " + tally.name)
    val located = sc.makeRDD(Seq((1 to 2, Seq("north")), (3 to 4, Seq("south", "east"))))
    println(located.getNumPartitions + " " + located.preferredLocations(located.partitions(1)) + " " + located.map(_.sum).reduce(_ + _))
    sc.stop()
  }
}
