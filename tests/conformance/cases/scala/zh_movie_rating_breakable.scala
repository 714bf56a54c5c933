import org.apache.spark.rdd.RDD
import scala.util.control.Breaks._

val ratings: RDD[(Int, Double)] = sc.textFile("data/film_ratings.dat", 3).map(_.split("::")).map(x => (x(1).toInt, x(2).toDouble))
// 用定长数组维护每部电影最高的两个分数，避免整体排序
val top2: RDD[(Int, Array[java.lang.Double])] = ratings.groupByKey().map(pair => {
  val top = new Array[java.lang.Double](2)
  for (score <- pair._2) {
    breakable {
      for (i <- 0 until 2) {
        if (top(i) == null) {
          top(i) = score
          break()
        } else if (score > top(i)) {
          for (j <- 1 until i by -1) top(j) = top(j - 1)
          top(i) = score
          break
        }
      }
    }
  }
  (pair._1, top)
})
top2.sortByKey().collect().foreach(p => println("电影" + p._1 + "\t" + p._2.mkString(" ")))
