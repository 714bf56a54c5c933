scene-cell = { $state }
