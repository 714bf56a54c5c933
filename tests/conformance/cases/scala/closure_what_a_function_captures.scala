import org.apache.spark.{SparkConf, SparkContext, SparkException}
import org.apache.spark.rdd.RDD

class Plain(k: Int) {
  val f = (n: Int) => n + 1
  def viaLocalDef(r: RDD[Int]) = { def g(n: Int) = n + 1; r.map(g) }
  def viaLocalDefWithField(r: RDD[Int]) = { def g(n: Int) = n + k; r.map(g) }
  def viaFunctionField(r: RDD[Int]) = r.map(f)
  def viaFunctionCall(r: RDD[Int]) = r.map(f(_))
  def viaCollect(r: RDD[Int]) = r.collect { case n if n > 1 => n }
  def viaObject(r: RDD[Int]) = r.map(Tools.twice)
  def viaInnerClass(r: RDD[Int]) = { val a = new Adder; r.map(a.add) }
  def viaOrdering(r: RDD[Int]) = { val o = new Ordering[Int] { def compare(a: Int, b: Int) = b - a }; r.map(o.max(_, 2)) }
  def viaConstant(r: RDD[Int]) = r.map(_ + Limit)
  final val Limit = 5
  class Adder extends Serializable { def add(n: Int) = n + 1 }
}
class Job(sc: SparkContext, @transient val other: SparkContext) extends Serializable {
  val start = sc.defaultParallelism
  def run(r: RDD[Int]) = r.map(_ + start)
}
class Keeper(sc: SparkContext) extends Serializable {
  val step = 1
  def run() = sc.parallelize(1 to 2).map(_ + step)
}
object Tools { var calls = 0; def twice(n: Int) = n * 2 }

object Captures {
  def attempt(label: String)(rdd: => RDD[Int]): Unit =
    try println(s"$label: ${rdd.collect().toList}") catch { case e: SparkException => println(s"$label: ${e.getMessage.take(21)}") }
  def early(r: RDD[Int]): RDD[Int] = r.map(n => if (n > 1) return r else n)
  def byName(r: RDD[Int], k: => Int) = r.map(_ + k)
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setMaster("local[2]").setAppName("captures"))
    val r = sc.parallelize(1 to 2); val p = new Plain(3)
    attempt("local def")(p.viaLocalDef(r)); attempt("local def with field")(p.viaLocalDefWithField(r))
    attempt("function field")(p.viaFunctionField(r)); attempt("function call")(p.viaFunctionCall(r))
    attempt("collect")(p.viaCollect(r)); attempt("object")(p.viaObject(r)); attempt("inner class")(p.viaInnerClass(r))
    attempt("ordering")(p.viaOrdering(r)); attempt("constant")(p.viaConstant(r))
    attempt("constructor only")(new Job(sc, sc).run(r)); attempt("kept")(new Keeper(sc).run())
    attempt("return")(early(r)); attempt("by name")(byName(r, sc.defaultParallelism))
    lazy val late = new Plain(1)
    attempt("lazy, unset")(r.map(n => late.f(n))); late.f(1); attempt("lazy, set")(r.map(n => late.f(n)))
    val tools = Tools
    attempt("object in a val")(r.map(n => tools.twice(n)))
    val view = Map(1 -> 2).mapValues(_ + 1); attempt("mapValues")(r.map(view.getOrElse(_, 0)))
    val keys = Map(1 -> 2).keySet; attempt("keySet")(r.filter(keys.contains))
    val set = Set(1); attempt("set")(r.filter(set))
    sc.stop()
  }
}
