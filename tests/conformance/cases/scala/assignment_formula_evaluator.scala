import org.apache.spark.{SparkConf, SparkContext}

sealed trait Expr
case class Num(value: Double) extends Expr
case class Column(name: String) extends Expr
case class BinOp(op: Char, left: Expr, right: Expr) extends Expr

object Formula {
  /** Reads reverse Polish notation. */
  def parse(text: String): Expr =
    text.split(" ").foldLeft(List.empty[Expr]) {
      case (r :: l :: stack, op @ ("+" | "-" | "*" | "/")) => BinOp(op(0), l, r) :: stack
      case (stack, token) if token.head.isDigit             => Num(token.toDouble) :: stack
      case (stack, token)                                   => Column(token) :: stack
    }.ensuring(_.size == 1, "unbalanced formula").head

  def eval(e: Expr, row: Map[String, Double]): Option[Double] = e match {
    case Num(v)    => Some(v)
    case Column(n) => row.get(n)
    case BinOp(op, l, r) =>
      for {
        a <- eval(l, row)
        b <- eval(r, row)
        if op != '/' || b != 0
      } yield op match {
        case '+' => a + b
        case '-' => a - b
        case '*' => a * b
        case '/' => a / b
      }
  }
}

object DerivedColumns {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("formulas").setMaster("local[2]"))
    val rows = sc.textFile("data/shop_orders.csv").map(_.split(",")).filter(_.head != "order").map { f =>
      (f(0).toInt, Seq("quantity" -> f(3), "price" -> f(4)).flatMap { case (k, v) => v.toDoubleOption.map(k -> _) }.toMap)
    }.cache()

    for (text <- Seq("quantity price * 4.5 +", "price quantity 1 - /")) {
      val tree = Formula.parse(text)
      println(tree)
      val values = rows.mapValues(Formula.eval(tree, _))
      println("  undefined for " + values.filter(_._2.isEmpty).keys.collect().mkString(", "))
      println("  sum %.2f".format(values.flatMap(_._2).sum()))
    }
    sc.stop()
  }
}
