import scala.util.control.Breaks.{break, breakable}
import scala.util.control.Exception.{allCatch, catching, nonFatalCatch}

val fields = sc.parallelize(Seq("7", "x", "0", "21"), 2)
println(fields.map(text => allCatch.opt(42 / text.toInt)).collect().toList)
println(fields.map(text => nonFatalCatch.withTry(42 / text.toInt)).collect().toList)
val parsed = fields.map(text => catching(classOf[IllegalArgumentException]).either(text.toInt).left.map(_.getMessage))
println(parsed.map(_.map(n => Either.cond(n > 0, n, "zero")).flatten).collect().toList)
try catching(classOf[NumberFormatException]).opt(1 / "0".toInt) catch { case e: ArithmeticException => println(e.getMessage) }
breakable { println(allCatch.opt(break())); println("not left") }
