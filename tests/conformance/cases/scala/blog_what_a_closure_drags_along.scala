import java.io._
import org.apache.spark.{SparkConf, SparkContext}

object Inspect {
  def serializable(o: AnyRef): Boolean =
    try { new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(o); true }
    catch { case _: NotSerializableException => false }
}

class Pricing {
  val markup = 3
  val fromField: Int => Int = _ + markup
  val standalone: Int => Int = _ + 3
  val enclosed: Int => Int = { val m = markup; _ + m }
}

object Helpers { def addThree(n: Int): Int = n + 3 }

object ClosurePost {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("closure post").setMaster("local"))
    val p = new Pricing
    val candidates = scala.collection.immutable.ListMap[String, Int => Int](
      "fromField" -> p.fromField, "standalone" -> p.standalone, "enclosed" -> p.enclosed, "object method" -> Helpers.addThree)
    candidates.foreach { case (name, f) =>
      val result = if (Inspect.serializable(f)) sc.parallelize(1 to 3).map(f).collect().mkString(",") else "cannot be sent"
      println(s"$name: $result")
    }
    sc.stop()
  }
}
