# Tests that the posts and figures share, by name. `clear`, `positive` and `negative` are built in.

# Whose data these are.
epoch: manifest.credit.by == 'Epoch AI'
rerun: has(reproduction.focus) && reproduction.focus == manifest.settings.focus
reproduced: rerun && has(reproduction.agreeing) && includes(reproduction.agreeing, 'step.contrast')

# Where the rule for naming a lab leaves the lab under test. Only these may support a finding about it.
thin: verdict.focus == 'too little evidence'
named: includes(verdict.ahead, manifest.settings.focus)
named_behind: includes(verdict.behind, manifest.settings.focus)
nobody: count(verdict.tested) > 0 && count(verdict.named) == 0

# What the step model shows when its errors are taken at face value.
up(k): verdict.focus != 'too little evidence' && positive(k)
down(k): verdict.focus != 'too little evidence' && negative(k)
lead: up(objection.headline.z.min)
half_lead: up(objection.headline.z.max)

# What becomes of that lead in a group of fits, whose lowest and highest z are recorded.
survives(fits): lead && positive(fits.z.min)
wavers(fits): lead && positive(fits.z.max)
halved(fits): lead && fits.contrast.max < objection.headline.contrast.min / 2
undeletable: survives(objection.jackknife.models.single) && positive(objection.jackknife.benchmarks.single.z.min)
stable: has(objection.snapshots.range) && survives(objection.snapshots.range)
dissent: has(objection.specifications.smooth-trends.share) && objection.specifications.smooth-trends.share < 0.5
lags: negative(agentic.labs.strict.focus)
in_twins(k): has(k) && clear(k)
waiting: prospective.count.all > 0 && prospective.count.undecided == prospective.count.all

# Rung 6 against rung 1.
dissolved: up(step.contrast) && !positive(affinity.contrast) && affinity.contrast < step.contrast / 2
still_possible: max(high(affinity.contrast), high(affinity.fading.contrast)) >= step.contrast
affine: affinity.measurable && affinity.sd > 0

# A change in held-out error that is a gain, or a loss, on every deal of the folds, and not a trifling one.
gains(k): rangeHigh(k) < -0.002 * cv.base.sse
loses(k): rangeLow(k) > 0.002 * cv.base.sse

shared_bend: clear(bend.p.parametric, bend.p.wild)
early_bend: bend.kink.best < 0 && bend.kink.effect.exceed_pct <= 5 && bend.kink.t.minus1 > bend.kink.t.zero
early_curve: abs(spline.f.minus1) >= 0.5
no_jump: has(objection.trend.parabolas) && halved(objection.trend.parabolas) && halved(objection.same-benchmark.all)
jump: >-
  has(objection.trend.parabolas) && survives(objection.trend.parabolas)
  && min(placebo.pre.tried, placebo.post.tried) > 0 && placebo.pre.clear + placebo.post.clear == 0
  && !positive(objection.same-benchmark.against.shortfall.max)
