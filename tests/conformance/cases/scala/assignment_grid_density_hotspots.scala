import org.apache.spark.{SparkConf, SparkContext}

case class Rect(x1: Double, y1: Double, x2: Double, y2: Double) {
  def contains(p: (Double, Double)): Boolean = x1 <= p._1 && p._1 <= x2 && y1 <= p._2 && p._2 <= y2
  def area: Double = (x2 - x1) * (y2 - y1)
}

object Rect {
  def apply(text: String): Rect = {
    val n = text.split(",").map(_.trim.toDouble)
    new Rect(n(0) min n(2), n(1) min n(3), n(0) max n(2), n(1) max n(3))
  }
}

class Grid(cell: Double) extends Serializable {
  def cellOf(x: Double, y: Double): (Int, Int) = ((x / cell).floor.toInt, (y / cell).floor.toInt)

  def cover(r: Rect): Seq[(Int, Int)] = {
    val (left, bottom) = cellOf(r.x1, r.y1)
    val (right, top) = cellOf(r.x2, r.y2)
    (left to right).flatMap(i => (bottom to top).map(j => (i, j)))
  }
}

object SpatialJoin {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("spatial").setMaster("local[2]"))
    val grid = new Grid(2.5)
    val nests = sc.textFile("data/plane_points.txt").map { l =>
      val s = new java.util.Scanner(l)
      (s.nextDouble(), s.nextDouble())
    }.keyBy { case (x, y) => grid.cellOf(x, y) }.cache()
    val reserves = sc.parallelize(Seq("0,0,2,2", "9.5, 9.5, 6, 6", "0,7,5,10", "4,0,6,3")).map(Rect(_))

    val inside = reserves.flatMap(r => grid.cover(r).map((_, r))).join(nests).values
      .filter { case (r, p) => r contains p }
      .countByKey()
    reserves.collect().foreach(r => println(s"$r holds ${inside.getOrElse(r, 0)} in ${r.area} km2"))

    val density = nests.countByKey()
    for (row <- 3 to 0 by -1)
      println((0 to 3).map(col => density.get((col, row)).map(_.toString).getOrElse(".")).mkString(" "))
    sc.stop()
  }
}
