# Tests that the posts and figures share, by name. `clear`, `positive` and `negative` are built in.

# Whose data these are.
epoch: manifest.credit.by == 'Epoch AI' && manifest.credit.name == 'AI Benchmarking Hub'
dated: data.has_dates
comparable: data.has_dates && data.has_labs
bayesian_epoch: epoch && has(index.published.agrees) && index.published.agrees && index.published.method == 'bayesian'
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

# Part 1: how the terms of rungs 1 to 6 predict, and what they do to the step.
alone_in_step: has(step.focus) && up(step.focus) && has(step.lab.others.clear) && count(step.lab.others.clear) == 0
others_loose: >-
  count(step.lab.others.clear) == 0 && up(step.focus) && high(step.lab.others.strongest.step) > step.focus
contrast_barely_moves: abs(drift.contrast - step.contrast) < min(se(step.contrast), abs(step.contrast)) / 3
parts_move_together: >-
  abs(drift.contrast - step.contrast) < min(abs(drift.others - step.others), abs(drift.focus - step.focus)) / 2
contrast_steady: >-
  max(abs(drift.contrast - step.contrast), abs(ceiling.structure.ceilings.contrast - step.contrast),
  abs(ceiling.structure.both.contrast - step.contrast)) < se(step.contrast)
drift_helps: gains(drift.cv.change)
drift_gains_double: drift_helps && ceiling.structure.drift.change < 2 * ceiling.structure.ceilings.change
ceilings_help: ceiling.structure.ceilings.change < -0.002 * cv.base.sse
old_tests_unpressed: >-
  has(ceiling.old.max_eci) && base.max_eci - ceiling.old.max_eci > (scale.anchor.high - scale.anchor.low) / 2
ridge_moves_bend: >-
  has(bend.variants.location_ridge.m) && abs(bend.variants.location_ridge.m - bend.m) > bend.m.boot_se
lab_slopes_spread: bend.lab.max - bend.lab.min > 0.1
lab_curves_gain_a_little: >-
  gains(nuclear.lab.cv.change) && nuclear.lab.cv.gain_pct > 1.5 && nuclear.lab.cv.gain_pct < 8
lab_curve_early: has(nuclear.lab.f.minus1) && max(abs(nuclear.lab.f.minus1), abs(nuclear.lab.f.minus3) / 3) >= 0.5
sixth_predicts_best: affinity.cv.change < min(drift.cv.change, ceiling.structure.both.change)
affinities_predict: affinity.cv.added.change_pct < -5
fades: affinity.fading.likelihood_gain > 3
fading_reaches_first: >-
  high(affinity.fading.contrast) >= step.contrast && se(affinity.fading.contrast) > se(affinity.contrast)

# Part 2: the outcomes of single tests.
every_bootstrap_clear: >-
  clear(objection.models.wild.p.max, objection.models.wild.plain.corrected.p, objection.models.wild.drift.corrected.p)
  && (!has(objection.models.pairs.low.min) || objection.models.pairs.low.min > 0)
some_bootstrap_clear: >-
  clear(objection.models.wild.p.min) || (has(objection.models.pairs.low.max) && objection.models.pairs.low.max > 0)
both_errors_short: >-
  min(objection.models.wild.plain.contrast.size.model-based, objection.models.wild.drift.contrast.size.model-based) >
  0.08
one_error_short: >-
  max(objection.models.wild.plain.contrast.size.model-based, objection.models.wild.drift.contrast.size.model-based) >
  0.08
clear_over_benchmarks: >-
  positive(objection.jackknife.benchmarks.plain.contrast, objection.jackknife.benchmarks.drift.contrast)
lost_to_curves: >-
  !positive(objection.trend.quadratic.plain.contrast) && !positive(objection.trend.quadratic.drift.contrast)
lost_to_parabolas: >-
  has(objection.trend.parabolas) && halved(objection.trend.parabolas) && !wavers(objection.trend.parabolas)
twins_alike: >-
  has(objection.twins.later.jackknife) && has(objection.twins.earlier.jackknife) &&
  !clear(objection.twins.later.jackknife) && !clear(objection.twins.earlier.jackknife)
lost_within_benchmarks: halved(objection.same-benchmark.all) && !wavers(objection.same-benchmark.all)
below_planted_step: clear(inject.step.same-benchmark.plain.p_low, inject.step.same-benchmark.drift.p_low)
weak_within_benchmarks: objection.same-benchmark.against.power.min < 0.8
largest_in_own_runs: >-
  survives(objection.source.own) && objection.source.own.contrast.min > max(objection.headline.contrast.max,
  objection.source.outside.contrast.max)
larger_in_own_runs: >-
  has(objection.source.own) && survives(objection.source.own) && objection.source.own.contrast.min >
  objection.headline.contrast.max
within_index_error: >-
  has(objection.size.half_width) && objection.headline.plain.focus < objection.size.half_width.median
shuffles_match_sixth: >-
  affinity.shuffle.sixth.p > 0.5 && affinity.shuffle.sixth.focus_alarms < affinity.shuffle.first.focus_alarms / 2
recovers_planted_step: abs(objection.affinity.power.kept - 1) <= max(0.1, 2 * mcse(objection.affinity.power.kept))
