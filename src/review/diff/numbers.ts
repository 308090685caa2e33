export * from "../../changes/numbers.ts";
