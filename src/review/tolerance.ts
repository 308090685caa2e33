export * from "../changes/tolerance.ts";
