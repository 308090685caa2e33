export * from "../../changes/setup.ts";
