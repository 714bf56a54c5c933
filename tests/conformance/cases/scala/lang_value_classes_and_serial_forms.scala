import java.io.{ObjectInputStream, ObjectOutputStream}
import org.apache.spark.{SparkConf, SparkContext}

final class UserId(val raw: Long) extends AnyVal { override def toString = s"u$raw" }
final case class Cents(amount: Int) extends AnyVal { def +(that: Cents) = Cents(amount + that.amount) }

class Rules(val text: String) extends Serializable {
  @transient private var words: Set[String] = text.split(" ").toSet
  private def readObject(in: ObjectInputStream): Unit = {
    in.defaultReadObject()
    words = text.split(" ").toSet
  }
  def allows(word: String): Boolean = words(word)
}

class Counter(@transient var start: Int) extends Serializable {
  private def writeObject(out: ObjectOutputStream): Unit = { out.defaultWriteObject(); out.writeInt(start + 100) }
  private def readObject(in: ObjectInputStream): Unit = { in.defaultReadObject(); start = in.readInt() }
}

class Plain { var label = "made" }
class Child extends Plain with Serializable

object Forms {
  def firstEven(xs: Seq[Int]): Int = {
    try xs.foreach(x => if (x % 2 == 0) return x) catch { case e: Throwable => println(e.isInstanceOf[scala.util.control.ControlThrowable]) }
    -1
  }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local[2]").setAppName("forms"))
    println((new UserId(7) == new UserId(7), new UserId(7).hashCode, Cents(5).hashCode, Cents(5)))
    println(Set(new UserId(1), new UserId(1), new UserId(2)))
    val paid = sc.parallelize(1 to 12, 2).map(n => (Cents(n % 5), Cents(n))).reduceByKey(_ + _, 3)
    paid.glom().collect().foreach(part => println(part.sortBy(_._1.amount).mkString(" ")))

    val rules = new Rules("a b")
    println(sc.parallelize(Seq("a", "c", "b"), 2).filter(rules.allows).collect().toList)
    val counter = new Counter(1)
    println(sc.parallelize(1 to 2, 1).map(_ => counter.start > 100).collect().toList)
    val child = new Child
    child.label = "changed"
    println(sc.parallelize(1 to 2, 1).map(_ => child.label).collect().toList)
    println(firstEven(Seq(1, 2, 3)))
    sc.stop()
  }
}
