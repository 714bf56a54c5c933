## The graph

scene-cell = { $state ->
    [running] 运行中
    [computed] 已计算
    [cached] 已缓存
    [checkpointed] 已写检查点
    [failed] 失败
    [lost] 丢失
   *[lazy] 未计算
}
scene-box-stages = 阶段 { $ids }
scene-box-stage = 阶段
scene-box-planned = 计划中的阶段
scene-box-cut = 已截断
scene-box-failed = 失败
scene-box-skipped = 已跳过
scene-box-not-run = 未运行
scene-box-ran-once = 运行 1 次，跳过 { $n } 次
scene-box-map = map · { count-tasks }
scene-box-result = 结果 · { count-tasks }
scene-detail-unneeded = 还没有行动操作需要这个阶段。
scene-detail-more = 另有 { COUNT($n) } 个。
scene-detail-skipped = 作业 { $job } 的阶段 { $stage } 被跳过：它要产生的数据已经存在。
scene-detail-planned = 作业 { $job } 的阶段 { $stage } 尚未运行。
scene-detail-failed = 作业 { $job } 的阶段 { $stage } 失败了。
scene-detail-map = 作业 { $job } 的阶段 { $stage } 用 { count-tasks }写 Shuffle { $shuffle }。
scene-detail-result = 作业 { $job } 的阶段 { $stage } 用 { count-tasks }计算结果。
scene-many-records = { $count } 条记录
scene-other-jobs = 其他
scene-badge-cached = 已缓存
scene-badge-to-cache = 待缓存
scene-badge-marked = 已标记
scene-badge-saved = 已保存
scene-badge-checkpointed = 已写检查点
scene-fused = 融合
scene-fused-title = PySpark 把这一步和上一步放在同一个 PythonRDD 里运行
scene-show-job = 只显示作业 { $job }
scene-scissors = 检查点替换了这个依赖
scene-shuffle = Shuffle 是阶段的边界：每个任务都为下一阶段的各个分区写出记录
scene-store-local = Executor 上的块
scene-store-local-title = 这些块一旦丢失，本地检查点也随之丢失
scene-store-saved-title = 已保存到 { $path }
scene-store-remote = 检查点目录
scene-store-remote-title = 位于集群自己的存储中
scene-store-unsaved = IndexedDB（运行后）
scene-store-unsaved-title = 尚未保存。预览不会存储任何内容，请点击“运行”
