import { followReading } from "./contents.ts";
import { enableFacts } from "./facts.ts";
import { enableFigures } from "./figure.ts";
import { enableSearch } from "./search.ts";

enableFacts();
enableFigures();
enableSearch();
followReading();
