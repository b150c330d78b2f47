#!/bin/sh
# Runs the double slit at five spacings, as many at once as there are cores, into the folder out.
set -eu
mkdir -p out
parallel --halt soon,fail=1 'wavetank run double-slit --backend cpu --threads 1 --set object.barrier.spacing={} \
    --time 24 --average-from 18 --intensity out/{}.npy > out/{}.json' ::: 1.5 2.0 2.5 3.0 3.5
