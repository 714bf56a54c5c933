sc.setCheckpointDir("checkpoints")
def numbers() = sc.parallelize(1 to 8, 2)
val cached = numbers().map(_ + 1)
val saved = numbers().map(_ + 2)
val local = numbers().map(_ + 3)
cached.cache()
saved.checkpoint()
local.localCheckpoint()
for (rdd <- Seq(cached, saved, local)) {
  rdd.count()
  println(rdd.isCheckpointed)
}
