from pyspark import SparkContext
from pyspark.resource import ResourceProfileBuilder, TaskResourceRequests

sc = SparkContext("local", "stage level scheduling")
tiles = sc.parallelize(range(6), 2).setName("tiles")
rendered = tiles.map(lambda t: t * t)
print(tiles.name(), rendered.name(), tiles.id() != rendered.id(), rendered.context is sc)
print("default profile:", rendered.getResourceProfile())

profile = ResourceProfileBuilder().require(TaskResourceRequests().cpus(1)).build
try:
    rendered.withResources(profile)
    print("cpus per task:", rendered.getResourceProfile().taskResources["cpus"].amount)
    print(rendered.collect())
except Exception:
    print("this master does not take resource profiles")
print(tiles.sum())
sc.stop()
