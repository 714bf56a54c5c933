import org.apache.spark.storage.StorageLevel
import org.apache.spark.{SparkConf, SparkContext}
import scala.beans.BeanProperty

class Crate(@BeanProperty var fruit: String, @BeanProperty var kilos: Int) extends Serializable {
  override def equals(o: Any) = o match {
    case c: Crate => c.fruit == fruit && c.kilos == kilos
    case _ => false
  }
  override def hashCode = 31 * fruit.hashCode + kilos
  override def toString = "Crate[" + fruit + ", " + kilos + "kg]"
}

object KryoCrates {
  def main(args: Array[String]) {
    val conf = new SparkConf().setMaster("local[2]").setAppName("KryoCrates")
    conf.set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
    conf.registerKryoClasses(Array(classOf[Crate]))
    val sc = new SparkContext(conf)
    val crates = sc.parallelize(List(new Crate("lime", 5), new Crate("date", 9), new Crate("lime", 5), new Crate("lime", 7)))
    val unique = crates.distinct().persist(StorageLevel.MEMORY_ONLY_SER)
    unique.collect().sortBy(_.getKilos).foreach(println)
    println(sc.getConf.get("spark.serializer"))
    sc.stop()
  }
}
