import org.apache.spark.rdd.RDD
import org.apache.spark.{SparkConf, SparkContext}
import scala.language.higherKinds
import scala.reflect.ClassTag

trait Pipe[F[_]] {
  def flatMap[A, B: ClassTag](fa: F[A])(f: A => Seq[B]): F[B]
  def tally[A: ClassTag](fa: F[A]): Map[A, Int]
}

object Pipe {
  implicit object ListPipe extends Pipe[List] {
    def flatMap[A, B: ClassTag](fa: List[A])(f: A => Seq[B]) = fa flatMap f
    def tally[A: ClassTag](fa: List[A]) = fa.groupBy(identity).map { case (a, as) => a -> as.size }
  }
  implicit val rddPipe: Pipe[RDD] = new Pipe[RDD] {
    def flatMap[A, B: ClassTag](fa: RDD[A])(f: A => Seq[B]) = fa flatMap f
    def tally[A: ClassTag](fa: RDD[A]) = fa.map(_ -> 1).reduceByKey(_ + _).collect().toMap
  }
}

object SameLogicTwice {
  def initials[F[_]](lines: F[String])(implicit P: Pipe[F]): Map[Char, Int] =
    P.tally(P.flatMap(lines)(_.split(" ").toSeq.flatMap(_.headOption)))

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("pipe").setMaster("local[2]"))
    val rdd = sc.textFile("data/tides.txt")
    val distributed = initials(rdd)
    println(distributed.toList.sorted)
    println(distributed == initials(rdd.collect().toList))
    sc.stop()
  }
}
