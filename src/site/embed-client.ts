import { enableFigures } from "../client/figure.ts";

enableFigures();
