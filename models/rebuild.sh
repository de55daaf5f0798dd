#!/usr/bin/env bash
# The commands that made everything in this folder: models/rebuild.sh DATA [elmo] [hate] [paper] [evidence] [deep]
# Run it from the project's root. docs/training.md says what DATA holds.
set -euo pipefail
data=$1
shift
# Sums are rounded differently on another number of threads, and a long training run makes much of that.
export OMP_NUM_THREADS=1

for part in "$@"; do
  case $part in
    elmo)
      sets=("$data"/posts/{davidson-hate.en,davidson-offensive.en,dynahate.en,emoevent.es,founta.en,kennedy.en,offendes.es,olid.en}.csv.gz)
      tweets=("$data"/pan21-train "$data"/unlabelled/{en,es}.txt.gz "${sets[@]}")
      hsprofile pretrain --lang en --epochs 2 --tweets "${tweets[@]}"
      hsprofile pretrain --lang es --epochs 4 --tweets "${tweets[@]}" ;;
    hate)
      unlabelled=(--ordinary "$data"/pan21-train --tweets "$data"/unlabelled/*.txt.gz)
      both=("$data"/posts/{dynahate,hatemoji-build,wiegand-implicit,toxigen-seeds,kennedy,edos}.en.csv.gz)
      hsprofile train-posts -o out/first-round --examples 112000 "${unlabelled[@]}" \
        --posts "$data"/labelled/{en,es}.csv.gz "${both[@]}" \
          "$data"/posts/{guest.en,stormfront.en,davidson-hate.en,violentometro.es}.csv.gz \
        --abusive "$data"/posts/{olid.en,offendes.es,toxicity-gold-offensive.es}.csv.gz
      hsprofile train-posts -o models/hate --start out/first-round --examples 200000 --rate 7e-5 --seed 1 "${unlabelled[@]}" \
        --posts "$data"/labelled/{en,es}.csv.gz invented/posts.{en,es}.tsv "${both[@]}" "$data"/posts/violentometro.es.csv.gz \
        --abusive "$data"/posts/{olid.en,offendes.es}.csv.gz ;;
    *)
      hsprofile train -i "$data"/pan21-train --recipe "$part" ;;
  esac
done
