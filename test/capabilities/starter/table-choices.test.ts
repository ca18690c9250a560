// The question on which of a page's tables to read. All figures are invented.
import { range } from "d3-array";
import { expect, it } from "vitest";
import { askedAbout } from "./support";

const table = (header: string, ...rows: string[]) =>
  [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `|${row}|`).join("\n");
const scores = (shift: number) => table("Model|F1", `cnn|${0.4 + shift}`, `lstm|${0.5 + shift}`);
const labelsOf = async (page: string) =>
  (await askedAbout({ "t.md": page })).options.map(({ label }) => label);

it("names each table by the list item above it", async () => {
  const labels = await labelsOf(
    `## Results\n- Notes\n\n${scores(0)}\n\n- Letters\n\n${scores(0.25)}`,
  );
  expect(labels[0]).toContain("`Notes`");
  expect(labels[1]).toContain("`Letters`");
});

it("is asked although the first table has the most columns, if they are named like no models", async () => {
  const languages = "bn gu hi kn ml mr or pa sa ta te ur".split(" ");
  const rows = ["News", "Calls"].map((name, at) =>
    [name, ...range(12).map((each) => 20.5 + each + at)].join("|"),
  );
  const page = `${table(`Datasets|${languages.join("|")}`, ...rows)}\n\n${scores(0)}`;
  expect((await labelsOf(page))[1]).toContain("`cnn` and `lstm`");
});

it("is asked although no table can be read as it stands", async () => {
  const page = [0, 0.25].map((shift) => `${scores(shift)}\n|gru|0.6|0.7|`).join("\n\n");
  expect(await labelsOf(page)).toHaveLength(2);
});
