import { followReading } from "./contents.ts";
import { enableFacts } from "./facts.ts";
import { enableSearch } from "./search.ts";

enableFacts();
enableSearch();
followReading();
