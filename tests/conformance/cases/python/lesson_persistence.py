sc.setCheckpointDir("checkpoints")
def numbers():
    return sc.parallelize([1, 2, 3, 4], 2)
cached = numbers().map(lambda n: n + 1)
saved = numbers().map(lambda n: n + 2)
local = numbers().map(lambda n: n + 3)
cached.cache()
saved.checkpoint()
local.cache().localCheckpoint()
for rdd in [cached, saved, local]:
    rdd.count()
    print(rdd.isCheckpointed())
