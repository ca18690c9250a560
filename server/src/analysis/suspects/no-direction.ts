import { quote } from "../../base/text";
import type { ResultColumn } from "../../results";
import { diagnostic, type Diagnostic } from "../../spec/diagnostics";
import type { Spec } from "../../spec/spec";
import { child } from "../../syntax/tree";
import { filePlace } from "../result-faults";
import { lacksDirection, type DescribedColumn } from "./described-column";

function evidenceOfLower(
  described: DescribedColumn,
  elsewhere: string | undefined,
): string | undefined {
  const { metric, sign } = described;
  if (!sign || !lacksDirection(described))
    return metric.given?.has("direction") ? undefined : elsewhere;
  return {
    file: "its result file says",
    name: `${sign.because === metric.name.text ? "its name" : quote(sign.because)} suggests`,
    unit: `its unit, ${quote(sign.because)}, suggests`,
  }[sign.from];
}

/** It counts only where the metric's own name says nothing, and the values have not been negated. */
function hintFor({ column, sign, summary }: DescribedColumn): ResultColumn["hintOfLower"] {
  const isOpen = (!sign || sign.because === "score") && summary.most > 0;
  return isOpen ? column.read?.hintOfLower : undefined;
}

/** An entry replaces an inherited one whole, so one that only changes a `range` loses its direction. */
function replacesLower({ extension }: Pick<Spec, "extension">, name: string): boolean {
  const direction = extension?.files
    .map(({ root }) => child(child(child(root, "metrics"), name), "direction"))
    .find(Boolean);
  return direction?.kind === "scalar" && direction.text === "lower";
}

/**
 * Higher is better by default, which would put the slowest model first. `cost` says why the metric's
 * formula seems to be lower-is-better.
 */
export function noDirection(
  spec: Pick<Spec, "extension">,
  described: DescribedColumn,
  cost?: string,
): Diagnostic | undefined {
  const { metric, column } = described;
  const hint = hintFor(described);
  const elsewhere = replacesLower(spec, metric.name.text)
    ? "the inherited entry that it replaces says"
    : cost
      ? `its formula ${cost}, which suggests`
      : hint?.reason;
  const evidence = evidenceOfLower(described, elsewhere);
  if (!evidence) return undefined;
  const stated = column.read?.direction ?? hint;
  const message = `${quote(metric.name.text)} has no \`direction\`, and ${evidence} that lower is better. Write \`direction: lower\`, or \`direction: higher\` if more is better.`;
  return diagnostic("no-direction", metric.name.span, message, {
    related: stated && [{ place: filePlace(stated.source), message: "The file says so here." }],
    data: { nodes: [metric.name.text], suggestions: ["lower", "higher"] },
  });
}
