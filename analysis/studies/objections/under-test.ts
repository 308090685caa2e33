import { contrastOf, defineStudy, mean, STRUCTURES } from "eci-report/study";
import { headlineOf } from "../steps/headline.ts";
import { recordRange, recordRefits, refitBoth } from "../variants/refits.ts";

export default defineStudy({
  id: "under-test",
  title: "The headline that the objections test",
  prefixes: ["objection.headline", "contrast.summary"],
  run(context) {
    const headline = headlineOf(context);
    const refits = [refitBoth("headline", "The headline fit", (structure) => headline[structure])];
    recordRefits(context, "objection", refits);
    recordRange(context, "objection.headline", "in the two headline fits", refits);
    context.value("contrast.summary", mean(STRUCTURES.map((s) => contrastOf(headline[s]).contrast.value)), {
      unit: "index",
      label: "The mean of the contrasts without and with drift",
    });
  },
});
