import org.apache.spark.{SparkConf, SparkContext}
import scala.collection.mutable

class CountMin(depth: Int, width: Int) extends Serializable {
  private val table: Array[Array[Long]] = Array.fill(depth, width)(0L)

  private def bucket(row: Int, x: Int): Int = (((2L * row + 3) * 7919 * x + row) % 8191 % width).toInt

  def add(x: Int): CountMin = {
    for (row <- 0 until depth) table(row)(bucket(row, x)) += 1
    this
  }

  def merge(o: CountMin): CountMin = {
    for (r <- 0 until depth; c <- 0 until width) table(r)(c) += o.table(r)(c)
    this
  }

  def apply(x: Int): Long = (0 until depth).map(r => table(r)(bucket(r, x))).min
}

object HeavyHitters {
  def misraGries(k: Int)(items: Iterator[Int]): Iterator[(Int, Int)] = {
    val counters = mutable.LinkedHashMap[Int, Int]()
    items.foreach { x =>
      if (counters.contains(x)) counters(x) += 1
      else if (counters.size < k - 1) counters(x) = 1
      else counters.mapValuesInPlace((_, n) => n - 1).filterInPlace((_, n) => n > 0)
    }
    counters.iterator
  }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("sketches").setMaster("local[2]"))
    val stream = sc.parallelize(1 to 2000, 4).map(i => 600 / (1 + i * 31 % 600)).cache()

    val sketch = stream.treeAggregate(new CountMin(3, 16))(_ add _, _ merge _)
    val candidates = stream.mapPartitions(misraGries(6)).reduceByKey(_ + _).collect().sortBy(c => (-c._2, c._1)).take(4)
    val exact = stream.countByValue()

    println("item exact lower upper")
    for ((item, lower) <- candidates) println(f"$item%4d ${exact(item)}%5d $lower%5d ${sketch(item)}%5d")
    sc.stop()
  }
}
