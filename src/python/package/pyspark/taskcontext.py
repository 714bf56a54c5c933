"""`TaskContext`."""

from __future__ import annotations

from _rddscope import executor, refusals
from _rddscope.worker import Task

from .errors import condition

# The driver's local properties, and `spark.task.cpus`.
properties: dict[str, str] = {}


class TaskContext:
    """Tells a task about itself."""

    def __init__(self, task: Task) -> None:
        self._task = task

    @classmethod
    def get(cls) -> TaskContext | None:
        task = executor.processes[-1].task if executor.processes else None
        return (BarrierTaskContext if task.is_barrier else TaskContext)(task) if task else None

    def stageId(self) -> int:
        return self._task.stage

    def partitionId(self) -> int:
        return self._task.partition

    def attemptNumber(self) -> int:
        return self._task.attempt

    def taskAttemptId(self) -> int:
        return self._task.attempt_id

    def getLocalProperty(self, key: str) -> str | None:
        return properties.get(key)

    def cpus(self) -> int:
        return int(properties.get("spark.task.cpus", 1))

    def resources(self) -> dict[str, object]:
        return {}


class BarrierTaskContext(TaskContext):
    """Tasks here run one at a time, so none can wait for the others."""

    @classmethod
    def get(cls) -> BarrierTaskContext:
        context = TaskContext.get()
        if not isinstance(context, BarrierTaskContext):
            raise condition("NOT_IN_BARRIER_STAGE")
        return context

    barrier = refusals.method("BarrierTaskContext.barrier", refusals.CONCURRENT)
    allGather = refusals.method("BarrierTaskContext.allGather", refusals.CONCURRENT)
    getTaskInfos = refusals.method("BarrierTaskContext.getTaskInfos", refusals.CLUSTER)
