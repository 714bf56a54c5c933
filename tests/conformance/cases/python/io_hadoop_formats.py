from pyspark import SparkContext

sc = SparkContext("local", "HadoopOutput")
base = "out/old_hadoop_output_formats"
stock = sc.parallelize([(3, "flour"), (1, "yeast"), (2, "salt")])

# old mapred API, tab separated text
stock.saveAsHadoopFile(base + "/text", "org.apache.hadoop.mapred.TextOutputFormat")
print(sc.hadoopFile(base + "/text", "org.apache.hadoop.mapred.KeyValueTextInputFormat",
                    "org.apache.hadoop.io.Text", "org.apache.hadoop.io.Text").collect())

# new mapreduce API, sequence file
stock.saveAsNewAPIHadoopFile(base + "/seq", "org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat",
                             keyClass="org.apache.hadoop.io.IntWritable", valueClass="org.apache.hadoop.io.Text")
print(sc.sequenceFile(base + "/seq").collect())
sc.stop()
