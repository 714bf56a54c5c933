import org.apache.spark.storage.StorageLevel._
import org.apache.spark.{SparkConf, SparkContext, TaskContext}

class Sensor(val name: String, val level: Float) // no Serializable here

object KryoPost {
  def main(args: Array[String]): Unit = {
    val conf = new SparkConf()
      .setMaster("local[2]")
      .setAppName("kryo-post")
      .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
      .registerKryoClasses(Array(classOf[Sensor]))
    val sc = new SparkContext(conf)
    println(sc.getConf.get("spark.serializer").split('.').last)

    val sensors = sc.parallelize(1 to 6, 2).map(i => new Sensor(s"s$i", i / 4f)).persist(MEMORY_ONLY_SER)
    sensors.keyBy(_.level > 0.8).groupByKey().foreach { case (high, ss) =>
      println(s"partition ${TaskContext.getPartitionId()} high=$high ${ss.map(s => s.name + ":" + s.level).mkString(",")}")
    }
    println(sc.getPersistentRDDs.size)
    sc.stop()
  }
}
