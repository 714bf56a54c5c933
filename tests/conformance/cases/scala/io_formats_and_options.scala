import org.apache.hadoop.fs.{FileSystem, Path}
import org.apache.hadoop.io.compress.GzipCodec
import scala.util.Try
val out = "out/io_formats_and_options"
val numbers = sc.parallelize(1 to 40, 2)
numbers.saveAsTextFile(out + "/packed", classOf[GzipCodec])
val unpacked = sc.textFile(out + "/packed", 8)
println(unpacked.getNumPartitions + " " + unpacked.map(_.toInt).reduce(_ + _))
numbers.map(n => (n.toLong, n / 4.0)).saveAsSequenceFile(out + "/sequence")
println(sc.sequenceFile[Long, Double](out + "/sequence/part-00000", 3).glom().map(_.length).collect().toList)
numbers.coalesce(1).map(n => (n, "x" * (5000 + n))).saveAsSequenceFile(out + "/long")
println(sc.sequenceFile[Int, String](out + "/long", 4).keys.glom().map(_.length).collect().toList)
println(Try(sc.textFile(out).count()).failed.get.getClass.getName)
println(Try(sc.textFile(out + "/*.none").count()).failed.get.getMessage.endsWith("matches 0 files"))
println(Try(sc.parallelize(Seq("a", null), 1).saveAsTextFile(out + "/null")).isFailure)
val fs = FileSystem.get(sc.hadoopConfiguration)
val packed = new Path(out, "packed")
println(fs.listStatus(packed).map(_.getPath.getName).sorted.toList)
println(List(fs.exists(packed), fs.delete(packed, true), fs.exists(packed), fs.delete(packed, true)))
numbers.saveAsTextFile(packed.toString)
println(sc.wholeTextFiles("data/memos", 3).getNumPartitions + " " + sc.wholeTextFiles("data/memos").keys.map(_.split("/").last).collect().sorted.toList)
sc.hadoopConfiguration.set("textinputformat.record.delimiter", "2\n")
println(sc.textFile(out + "/packed/part-00000", 3).map(_.replace("\n", " ")).glom().collect().map(_.toList).toList)
