# Your own conf/scale, conf/agent and conf/study, in the current folder, add to the choices here.
defaults:
  - scale: standard
  - agent: auto
  - _self_

seed: 1
study: all  # A file in conf/study by its name, the path of your own, or a list of them.
run: null  # By default the scale, and then any other overrides.
mlflow:
  prefix: null  # Of each experiment's name, such as /Users/me/. By default $PLAYSPACE_MLFLOW_PREFIX.
studies: {}  # The chosen files, for overrides such as studies.boxoff.parts.tables.challenges=500.
