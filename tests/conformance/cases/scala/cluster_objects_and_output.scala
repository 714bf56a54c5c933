import org.apache.spark.{SparkConf, SparkContext, TaskContext}
import scala.collection.mutable.ArrayBuffer

object Counter {
  var count = 100
  val names = ArrayBuffer("first")
}

sealed abstract class Colour(val code: Int) extends Serializable
case object Red extends Colour(1)
case object Blue extends Colour(2)

object Day extends Enumeration { val Mon, Tue = Value }

object Apart extends App {
  final val Constant = 7
  val factor = 3
  val word = "set"
  val sc = new SparkContext(new SparkConf().setMaster("local-cluster[1,1,1024]").setAppName("apart"))
  Counter.count = 5
  Counter.names += "driver"
  val numbers = sc.parallelize(1 to 4, 2)

  numbers.foreach { n => Counter.count += n; println(s"in a task: $n") }
  println(s"on the driver: ${Counter.count} ${Counter.names}")
  println(numbers.map(_ => (Counter.count, Counter.names.mkString)).first())
  println(numbers.map(n => (n * factor, word, Constant)).first())

  val colours = numbers.map(n => (if (n > 1) Red else Blue): Colour)
  println(colours.map(colour => (colour, 1)).reduceByKey(_ + _, 1).collect().map { case (c, n) => (c, c.code, c == Red, n) }.sortBy(_._2).toList)
  println(numbers.map(n => Day(n % 2)).collect().map(day => (day, day == Day.Tue)).toList)

  def shareAndChange(): Unit = {
    val items = ArrayBuffer(1)
    val shared = sc.broadcast(items)
    items += 2
    numbers.foreach(n => shared.value += 10 * n)
    println((shared.value, numbers.map(_ => shared.value.toList).first()))
  }
  shareAndChange()

  println(numbers.map { _ => if (TaskContext.get().attemptNumber() == 0) Runtime.getRuntime.halt(1); Counter.count }.first())
  sc.stop()
}
