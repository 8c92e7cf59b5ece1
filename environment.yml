# conda env create -f environment.yml && conda activate playspace && snakemake --cores all
# Packages come from the pins that `make` uses: conda-forge's MLflow lags behind,
# and refuses a database that the pinned one made.
name: playspace
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.txt
      - -e .
