import type { Dataset } from "eci-report/config";
import { benchmarkScales } from "./benchmark-scales.ts";
import { benchmarkTypes } from "./benchmark-types.ts";
import { history } from "./history.ts";
import { reference } from "./reference.ts";

type Facts = Dataset["facts"];

// The filter lists, the penalty weights and the reference figures are Emre Barut's, from "Every model we fitted,
// from the simplest up" (2026) and its code at github.com/aemrebarut/eci-benchmaxxing (MIT licence).
export const facts: Facts = {
  benchmarkTypes,
  benchmarkScales,
  history,
  borderlineTogether: ["ProofBench", "Surface Evolver Bench"],
  filters: {
    named: {
      HLE: ["Gemini 1.5 Pro (Sept 2024)", "Claude 3.5 Sonnet (October 2024)", "GPT-4o (Nov 2024)", "o1"],
      "SimpleQA Verified": ["GPT-4o (Aug 2024)", "GPT-4o mini"],
      "Aider polyglot": [
        "GPT-4o mini",
        "GPT-4o (Aug 2024)",
        "GPT-4o (Nov 2024)",
        "o1-mini",
        "Claude 3.5 Haiku",
        "Claude 3.5 Sonnet (October 2024)",
      ],
      "FrontierMath-Tier-4-v2-Private": ["o4-mini"],
      // Filtered against named models, none of which has a score on them.
      "FrontierMath-Tier-4-2025-07-01-Private": [],
      "APEX-Agents": [],
    },
    unnamed: ["LMCA", "FrontierCode", "FrontierSWE", "DTBench", "MirrorCode", "BBH"],
    // Where his own table of filtering (benchmark_filtering.csv) disagrees with these lists.
    unfiltered: ["DTBench", "MirrorCode", "Chess Puzzles"],
    partly: ["SimpleBench", "GSO-Bench", "Remote Labor Index"],
    older: [
      "LAMBADA",
      "ARC AI2",
      "OpenBookQA",
      "HellaSwag",
      "Winogrande",
      "ANLI",
      "PIQA",
      "ARC-AGI-2",
      "Chess Puzzles",
    ],
  },
  // As Google published them at each launch.
  launchScores: [
    { lab: "Google", model: "Gemini 3.7 Flash", benchmark: "FrontierCode", score: 0.436 },
    { lab: "Google", model: "Gemini 3.7 Flash", benchmark: "DeepSWE", score: 0.653 },
    { lab: "Google", model: "Gemini 3.7 Flash", benchmark: "HLE", score: 0.457 },
    { lab: "Google", model: "Gemini 3.8 Flash", benchmark: "DeepSWE", score: 0.737 },
    { lab: "Google", model: "Gemini 3.8 Flash", benchmark: "HLE", score: 0.454 },
  ],
  // The v2 sets correct the problems of 2025, so these are the dates of the sets that they supersede.
  reissued: { "FrontierMath-Tiers-1-3-v2-Private": "2025-02-28", "FrontierMath-Tier-4-v2-Private": "2025-07-11" },
  // The first row of each in Epoch's list of models names no organisation.
  doubtfulLabs: {
    "Gemini 2.0 Flash Thinking (Jan 2025)": "Google",
    "PaLM 2-S": "Google",
    "PaLM 2-M": "Google",
    "PaLM 2-L": "Google",
  },
  oldBenchmarks: {
    all: ["Winogrande", "HellaSwag", "LAMBADA", "TriviaQA", "ARC AI2", "GSM8K", "MMLU"],
    shown: ["Winogrande", "HellaSwag", "GSM8K"],
  },
  referenceRidges: { step: 30, ceiling: 1, nuclear: 0.1 },
  reference,
};
