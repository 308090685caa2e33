import { followReading } from "./contents.ts";
import { enableFigures } from "./figure.ts";
import { enableSearch } from "./search/dialog.ts";
import { enableTrails } from "./trail/select.ts";

enableTrails();
enableFigures();
enableSearch();
followReading();

const filter = document.querySelector<HTMLElement>(".number-filter");
if (filter) void import("./number-filter.ts").then(({ enableNumberFilter }) => enableNumberFilter(filter));
