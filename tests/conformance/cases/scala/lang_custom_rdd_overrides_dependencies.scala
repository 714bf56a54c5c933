import org.apache.spark._
import org.apache.spark.rdd.RDD
import scala.reflect.ClassTag

class Slot(val index: Int, val parent: Partition) extends Partition

class ReversedRDD[T: ClassTag](@transient var prev: RDD[T]) extends RDD[T](prev.context, Nil) {
  override def getDependencies: Seq[Dependency[_]] = Seq(new NarrowDependency(prev) {
    def getParents(id: Int): Seq[Int] = Seq(rdd.getNumPartitions - 1 - id)
  })
  override def getPartitions: Array[Partition] = prev.partitions.reverse.zipWithIndex.map { case (p, i) => new Slot(i, p) }
  override def compute(split: Partition, context: TaskContext): Iterator[T] =
    firstParent[T].iterator(split.asInstanceOf[Slot].parent, context).toList.reverseIterator
  override def clearDependencies(): Unit = { super.clearDependencies(); prev = null }
}

class DoubledRDD(prev: RDD[Int]) extends RDD[Int](prev.sparkContext, Nil) {
  override protected def getDependencies = List(new OneToOneDependency(prev))
  override protected def getPartitions = prev.partitions
  override def compute(split: Partition, context: TaskContext) = prev.iterator(split, context).map(_ * 2)
}

object OverridesDependencies {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext("local[2]", "dependencies")
    sc.setCheckpointDir("dependency-checkpoints")
    val sums = sc.parallelize(1 to 12, 3).map(n => (n % 4, n)).reduceByKey(_ + _, 3).values
    val reversed = new ReversedRDD(new DoubledRDD(sums))
    println(reversed.toDebugString)
    reversed.checkpoint()
    println(reversed.glom().collect().map(_.mkString(",")).mkString(" | "))
    println(reversed.dependencies.map(_.rdd.id))
    println(reversed.map(_ + 1).collect().toList)
    println(reversed.prev == null)
    sc.stop()
  }
}
