scene-cell = { $state ->
    [running] 运行中
    [computed] 已计算
    [cached] 已缓存
    [checkpointed] 已写检查点
    [failed] 失败
    [lost] 丢失
   *[lazy] 未计算
}
