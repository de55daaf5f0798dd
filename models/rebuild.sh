#!/usr/bin/env bash
# The commands that made everything in this folder: models/rebuild.sh DATA [elmo] [scorers] [paper] [evidence] [deep]
# Run it from the project's root. docs/training.md says what DATA holds.
set -euo pipefail
data=$1
shift
python cases/expand.py out/cases

for part in "$@"; do
  case $part in
    elmo)
      tweets=("$data"/pan21-train "$data"/unlabelled/* "$data"/posts/*)
      OMP_NUM_THREADS=1 hsprofile pretrain --lang en --epochs 2 --tweets "${tweets[@]}"
      OMP_NUM_THREADS=1 hsprofile pretrain --lang es --epochs 4 --tweets "${tweets[@]}" ;;
    scorers)
      hsprofile scorers --tweets "$data"/posts/emoevent.es.csv.gz "$data"/unlabelled/es.txt.gz --posts \
        "$data"/posts/{founta.en,davidson-hate.en,dynahate.en,kennedy.en,olid.en,offendes.es}.csv.gz out/cases/cases.*.csv ;;
    paper)
      hsprofile train -i "$data"/pan21-train ;;
    *)
      hsprofile train -i "$data"/pan21-train --recipe "$part" --plant out/cases/plant.*.csv ;;
  esac
done
