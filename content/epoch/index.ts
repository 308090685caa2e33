import { defineDataset } from "eci-report/config";
import { benchmarkDates } from "./benchmark-dates.ts";
import { facts } from "./facts.ts";

/** What is known of Epoch AI's Benchmarking Hub. It applies only to data that are recognised as Epoch's. */
export default defineDataset({
  credit: {
    name: "AI Benchmarking Hub",
    by: "Epoch AI",
    url: "https://epoch.ai/benchmarks",
    licence: "CC-BY 4.0",
    licenceUrl: "https://creativecommons.org/licenses/by/4.0/",
  },
  benchmarks: benchmarkDates,
  focus: "Google",
  scale: {
    unit: "ECI",
    low: { model: "Claude 3.5 Sonnet", value: 130 },
    high: { model: "GPT-5", value: 150 },
    pinned: "Winogrande",
    fallbacks: { leaveOneOut: "HellaSwag", objections: "GPQA diamond" },
  },
  labs: {
    merge: { Google: ["Google DeepMind", "Google DeepMind,Google", "Google"] },
    split: { Google: ["Gemma", "Gemini"] },
    main: ["Google", "OpenAI", "Anthropic", "Alibaba", "Meta AI", "DeepSeek", "xAI"],
  },
  facts,
});
