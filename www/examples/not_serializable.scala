import org.apache.spark.rdd.RDD

// A function is sent to its tasks with all
// that it uses, and this class cannot be
// sent. Add "extends Serializable" to it.
class Scaler(val factor: Int) {
  def scale(numbers: RDD[Int]) =
    numbers.map(_ * factor)
}

val numbers = sc.parallelize(1 to 6)
val scaled = new Scaler(10).scale(numbers)
println(scaled.collect().mkString(" "))
