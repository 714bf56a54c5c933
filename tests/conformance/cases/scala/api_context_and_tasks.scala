import org.apache.spark.{SparkConf, SparkContext, SparkException, TaskContext}
import org.apache.spark.storage.StorageLevel
import scala.util.Try

object ContextAndTasks {
  def main(args: Array[String]): Unit = {
    val conf = new SparkConf().setMaster("local[2,3]").setAppName("tasks").set("spark.default.parallelism", "3")
    conf.setAll(Seq("app.size" -> "4", "app.on" -> "true")).setIfMissing("app.size", "9")
    println(List(conf.getInt("app.size", 0), conf.getBoolean("app.on", false), conf.getOption("app.off"), conf.get("app.off", "no"), conf.contains("app.on")))
    println(Try(conf.get("app.off")))
    val sc = SparkContext.getOrCreate(conf)
    println(List(sc.defaultParallelism, sc.defaultMinPartitions, sc.isLocal, sc.version, sc.deployMode, sc.getConf.get("app.size"), SparkContext.getOrCreate() eq sc))
    println(Try(new SparkContext(conf)).failed.get.getMessage.take(70))
    val added = sc.longAccumulator("added")
    val flaky = sc.parallelize(1 to 6).map { n =>
      added.add(1)
      val task = TaskContext.get()
      if (n == 4 && task.attemptNumber() < 2) throw new RuntimeException("not yet")
      s"${task.stageId()}/${task.partitionId()}/${task.attemptNumber()}/${task.numPartitions()}"
    }
    println(flaky.collect().toList + " " + added.value + " " + TaskContext.get())
    sc.setLocalProperty("colour", "teal")
    sc.parallelize(1 to 2, 1).foreachPartition { it =>
      val task = TaskContext.get()
      task.addTaskCompletionListener[Unit](_ => println("first listener"))
      task.addTaskCompletionListener[Unit](t => println("second listener " + t.isCompleted()))
      println(task.getLocalProperty("colour") + it.sum)
    }
    class Opaque
    println(Try(sc.parallelize(1 to 2, 1).map(_ => new Opaque).collect()).failed.get.getMessage.contains("had a not serializable result"))
    val cached = sc.parallelize(1 to 10, 2).cache()
    val words = cached.map("w" + _).setName("words").persist(StorageLevel.MEMORY_AND_DISK)
    val pairs = words.map(w => (w, w.length)).cache()
    pairs.count()
    println(pairs.toDebugString)
    println(sc.getRDDStorageInfo.map(i => (i.id, i.name, i.numCachedPartitions, i.memSize)).sorted.toList)
    println(List(StorageLevel.MEMORY_ONLY_2, StorageLevel.OFF_HEAP, StorageLevel.NONE, StorageLevel.fromString("DISK_ONLY_3"), StorageLevel(true, true, false, 2)))
    val shared = sc.broadcast(Array(1))
    println(shared.value.toList + " " + sc.parallelize(1 to 2, 2).map { _ => shared.value(0) += 1; shared.value(0) }.collect().toList + " " + shared.value.toList)
    sc.stop()
  }
}
