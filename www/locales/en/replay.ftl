## The graph

scene-cell = { $state }
scene-box-stages = { $n ->
    [one] Stage
   *[other] Stages
} { $ids }
scene-box-stage = Stage
scene-box-planned = Planned stage
scene-box-cut = cut away
scene-box-failed = failed
scene-box-skipped = skipped
scene-box-not-run = not run
scene-box-ran-once = ran once, { $n } skipped
scene-box-map = map · { count-tasks }
scene-box-result = result · { count-tasks }
scene-detail-unneeded = No action has needed this stage in this form.
scene-detail-more = And { COUNT($n) } more.
scene-detail-skipped = Stage { $stage } of job { $job } was skipped: what it leads to was already there.
scene-detail-planned = Stage { $stage } of job { $job } has not run.
scene-detail-failed = Stage { $stage } of job { $job } failed.
scene-detail-map = Stage { $stage } of job { $job } has { count-tasks } for shuffle { $shuffle }.
scene-detail-result = Stage { $stage } of job { $job } has { count-tasks } for the result.
scene-many-records = { $count } records
scene-other-jobs = others
scene-badge-cached = cached
scene-badge-to-cache = to cache
scene-badge-marked = marked
scene-badge-saved = saved
scene-badge-checkpointed = checkpointed
scene-fused = fused
scene-fused-title = PySpark runs this step in one PythonRDD with the step before it
scene-show-job = Show only job { $job }
scene-scissors = The checkpoint replaced this dependency
scene-shuffle = A shuffle ends the stage: each task writes records for every partition of the next
scene-store-local = Executors' blocks
scene-store-local-title = A local checkpoint is lost with these blocks
scene-store-saved-title = Saved at { $path }
scene-store-remote = Checkpoint directory
scene-store-remote-title = In the cluster's own storage
scene-store-unsaved = IndexedDB, on Run
scene-store-unsaved-title = Not saved. A preview stores nothing: press Run
