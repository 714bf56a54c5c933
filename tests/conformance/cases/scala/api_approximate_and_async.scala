import org.apache.spark.HashPartitioner
import scala.util.Try
for (n <- Seq(0, 30, 390, 450, 1000, 2400, 9000)) println(sc.parallelize(1 to n).map("user-é-" + _).countApproxDistinct())
val pairs = sc.parallelize(1 to 900, 3).map(n => (n % 2, n % 301))
println(pairs.countApproxDistinct(0.01) + " " + pairs.countApproxDistinct(4, 0))
println(pairs.countApproxDistinctByKey().collect().toList + " " + pairs.countApproxDistinctByKey(0.02, 1).collect().toList)
val largest = pairs.combineByKey(
  (v: Int) => v,
  (a: Int, v: Int) => a max v,
  (a: Int, b: Int) => a max b,
  new HashPartitioner(1))
// An asynchronous action writes no checkpoint.
sc.setCheckpointDir("checkpoints")
largest.checkpoint()
println(largest.countAsync().get() + " " + largest.collectAsync().get() + " " + largest.isCheckpointed)
println(sc.parallelize(1 to 60, 20).filter(_ > 3).takeAsync(20).get())
val seen = sc.longAccumulator
largest.foreachAsync(pair => seen.add(pair._2)).get()
largest.foreachPartitionAsync(all => seen.add(all.size)).get()
println(seen.value + " " + Try(pairs.map(1 / _._1).countAsync().get()).isFailure)
