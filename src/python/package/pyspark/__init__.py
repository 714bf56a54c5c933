"""PySpark's RDD API, on rddscope's engine."""

from _rddscope import refusals as _refusals

from .accumulators import Accumulator, AccumulatorParam
from .broadcast import Broadcast
from .conf import SparkConf
from .context import SparkContext
from .files import SparkFiles
from .rdd import RDD, RDDBarrier
from .serializers import CPickleSerializer, MarshalSerializer
from .sql import Row
from .storagelevel import StorageLevel
from .taskcontext import BarrierTaskContext, TaskContext
from .version import __version__

SQLContext = _refusals.Refused("SQLContext", _refusals.SQL)
HiveContext = _refusals.Refused("HiveContext", _refusals.SQL)
InheritableThread = _refusals.Refused("InheritableThread", _refusals.CONCURRENT)
StatusTracker = _refusals.Refused("StatusTracker", _refusals.MONITORING)
BasicProfiler = _refusals.Refused("BasicProfiler", _refusals.MONITORING)

__all__ = [
    "RDD",
    "Accumulator",
    "AccumulatorParam",
    "BarrierTaskContext",
    "Broadcast",
    "CPickleSerializer",
    "MarshalSerializer",
    "RDDBarrier",
    "Row",
    "SparkConf",
    "SparkContext",
    "SparkFiles",
    "StorageLevel",
    "TaskContext",
    "__version__",
]
