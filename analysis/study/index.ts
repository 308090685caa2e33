/** Everything a study may import. None of it touches Node, so it runs in workers and in the browser. */
export type { Row, Scalar, Unit, Value } from "../artifacts/types.ts";
export * from "../errors.ts";
export * from "../inference/random.ts";
export * from "../names.ts";
export type * from "../settings.ts";
export type * from "../snapshot/types.ts";
export * from "./define.ts";
