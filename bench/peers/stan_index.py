"""Samples index.stan, one chain after another. Reads Stan's data as JSON on standard input, and prints its cost as JSON.

Usage: stan_index.py diag_e|dense_e CHAINS WARMUP DRAWS
"""
import json
import resource
import shutil
import sys
from pathlib import Path

from cmdstanpy import CmdStanModel

source = Path(__file__).with_name("index.stan")
copy = source.with_name("build") / source.name
if not copy.exists() or copy.read_bytes() != source.read_bytes():
    shutil.copy(source, copy)
program = CmdStanModel(stan_file=copy, stanc_options={"O1": True})

metric = sys.argv[1]
chains, warmup, draws = map(int, sys.argv[2:])
before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
fit = program.sample(json.load(sys.stdin), chains=chains, parallel_chains=1, iter_warmup=warmup, iter_sampling=draws,
                     metric=metric, inits=0.02, seed=1, show_progress=False)
seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
index = fit.stan_variable("eci")
print(json.dumps({
    "seconds": seconds,
    "divergences": int(fit.divergences.sum()),
    "stepsPerDraw": fit.method_variables()["n_leapfrog__"].mean(),
    "index": index.T.round(4).tolist(),
}))
