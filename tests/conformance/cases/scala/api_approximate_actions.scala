import org.apache.spark.partial.{BoundedDouble, PartialResult}

sc.setCheckpointDir("approximate-checkpoints")
val numbers = sc.parallelize(1 to 1000, 4).map(_ * 3)
numbers.checkpoint()
val count: PartialResult[BoundedDouble] = numbers.countApprox(60000)
println(count)
println(s"${count.isInitialValueFinal} ${count.initialValue} ${count.getFinalValue().mean}")
val bounded = count.getFinalValue()
println((bounded.low, bounded.high, bounded.confidence, bounded.hashCode, bounded == count.initialValue))
println(count.map(_.mean.toLong).initialValue)
count.onComplete(value => println(s"complete: $value"))
println(numbers.isCheckpointed)

println(numbers.sumApprox(60000, 0.9).getFinalValue().mean)
println(numbers.map(_ / 7.0).meanApprox(timeout = 60000).initialValue.mean)

val words = sc.parallelize("to be or not to be".split(" ").toSeq, 3)
println(words.countByValueApprox(60000).getFinalValue())
println(numbers.map(n => (n % 7, n)).countByKeyApprox(60000, confidence = 0.5))
println(sc.parallelize(Seq(3L, 70L, 3L, -1L)).countByValueApprox(60000).initialValue)
println(sc.emptyRDD[Int].countApprox(60000))
println(sc.emptyRDD[Double].meanApprox(60000))

try numbers.countApprox(100, 1.5) catch { case e: IllegalArgumentException => println(e.getMessage) }
try words.map(_.toCharArray).countByValueApprox(100) catch { case e: Exception => println(e.getMessage) }
