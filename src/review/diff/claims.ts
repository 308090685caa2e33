export * from "../../changes/claims.ts";
