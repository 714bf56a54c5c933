sc.setCheckpointDir("checkpoints")
cached = sc.parallelize(range(8), 2).map(str)
saved = sc.parallelize(range(8), 2).map(bin)
local = sc.parallelize(range(8), 2).map(hex)
cached.cache()
saved.checkpoint()
local.cache().localCheckpoint()
for rdd in [cached, saved, local]:
    print(rdd.count(), rdd.isCheckpointed())
