import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.io.{DoubleWritable, IntWritable, LongWritable, NullWritable, Text}
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat
import org.apache.hadoop.mapred
import scala.util.Try
val out = "out/io_hadoop_formats_and_writables"
val old = sc.hadoopFile("data/five_byte_lines.txt", classOf[mapred.TextInputFormat], classOf[LongWritable], classOf[Text], 3)
println(old.map { case (at, line) => (at.get, new String(line.getBytes, 0, line.getLength, "UTF-8")) }.collect().toList)
// A reader fills the same two objects for every record, and they cannot be serialized.
println(old.glom().map(_.map(_._1.get).distinct.length).collect().toList)
println(Try(old.collect()).failed.get.getMessage.contains("not serializable"))
val conf = new Configuration(sc.hadoopConfiguration)
conf.set("textinputformat.record.delimiter", "\n\n")
val paragraphs = sc.newAPIHadoopFile("data/tides.txt", classOf[TextInputFormat], classOf[LongWritable], classOf[Text], conf)
println(paragraphs + " " + paragraphs.map(_._2.toString.count(_ == '\n')).collect().toList)
println(sc.newAPIHadoopFile[LongWritable, Text, TextInputFormat]("data/journal").getNumPartitions)
val pairs = sc.parallelize(Seq("é" -> 1, "b" -> 2), 1)
pairs.mapValues(_.toString).saveAsHadoopFile[mapred.TextOutputFormat[String, String]](out + "/old")
pairs.map(p => (NullWritable.get(), new Text(p._1))).saveAsNewAPIHadoopFile(out + "/new", classOf[NullWritable], classOf[Text], classOf[TextOutputFormat[NullWritable, Text]])
println(sc.textFile(s"$out/old/part-00000,$out/new/part-r-00000", 1).collect().toList)
pairs.map(p => (new Text(p._1), new DoubleWritable(p._2))).saveAsSequenceFile(out + "/sequence")
println(sc.sequenceFile(out + "/sequence", classOf[Text], classOf[DoubleWritable]).map(_.toString).collect().toList)
println(List(new Text("é").hashCode, new LongWritable(5000000000L).hashCode, new IntWritable() == new IntWritable(0), NullWritable.get()))
