import java.io.{BufferedInputStream, DataInputStream, DataOutputStream, EOFException, File, FileOutputStream, PrintWriter}
import java.nio.ByteBuffer
import org.apache.spark.SparkFiles
import scala.io.Source

val out = new DataOutputStream(new FileOutputStream("readings.bin"))
for (i <- 1 to 5) { out.writeInt(i * 1000); out.writeDouble(i / 4.0); out.writeShort(-i); out.writeBoolean(i % 2 == 0) }
out.close()

val records = sc.binaryRecords("readings.bin", 15)
println(records.getNumPartitions)
records.map(ByteBuffer.wrap).map(b => (b.getInt(), b.getDouble(), b.getShort(), b.get())).collect().foreach(println)

val whole = sc.binaryFiles("readings.bin")
whole.values.map { file =>
  val in = new DataInputStream(new BufferedInputStream(file.open()))
  val first = (in.readInt(), in.readDouble(), in.readShort(), in.readBoolean())
  val rest = new Array[Byte](58)
  in.readFully(rest)
  val end = try in.readLong().toString catch { case _: EOFException => "the end" }
  (first, rest.take(4).toList, end, in.read(rest))
}.collect().foreach(println)

val memos = sc.binaryFiles("data/memos", minPartitions = 3)
println(memos.getNumPartitions)
memos.map { case (path, file) => (path.split("/").last, file.toArray().length, file.getPath() == path) }.collect().sorted.foreach(println)
println(memos.values.collect().map(_.toArray().length).sum)

val writer = new PrintWriter("stop_words.txt")
writer.println("a\nthe")
writer.close()
sc.addFile("stop_words.txt")
sc.addFile("data/memos", recursive = true)
println(sc.listFiles().map(_.split("/").last).sorted)
val kept = sc.parallelize("the cat saw a dog".split(" ").toSeq, 2).mapPartitions { words =>
  val stop = Source.fromFile(SparkFiles.get("stop_words.txt")).getLines().toSet
  words.filterNot(stop)
}
println(kept.collect().toList)
println(new File(SparkFiles.getRootDirectory(), "memos").list().count(!_.startsWith(".")))
println(new File(SparkFiles.get("never_added.txt")).exists())
for (path <- Seq("no_such_file.txt", "data"))
  try sc.addFile(path) catch { case e: Exception => println(e.getClass.getName + " " + e.getMessage.replaceAll("file:\\S*/", "")) }
