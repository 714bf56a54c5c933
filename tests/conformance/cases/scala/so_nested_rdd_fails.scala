val ids = sc.parallelize(Seq(1, 2, 3))
val prices = sc.parallelize(Seq(1 -> 2.5, 3 -> 9.0))
val attempt = scala.util.Try(ids.map(i => prices.filter(_._1 == i).count).collect)
println(attempt.isFailure)
println(attempt.failed.get.getMessage.contains("SPARK-5063"))

val table = sc.broadcast(prices.collectAsMap)
println(ids.map(table.value.get).collect.toList)
