import { group, range } from "d3-array";

/** Union-find over the numbers below `size`. */
export class Partition {
  private readonly parent: Int32Array;

  constructor(size: number) {
    this.parent = Int32Array.from(range(size));
  }

  find(member: number): number {
    let at = member;
    while (this.parent[at] !== at) {
      this.parent[at] = this.parent[this.parent[at]];
      at = this.parent[at];
    }
    return at;
  }

  join(first: number, second: number): void {
    this.parent[this.find(second)] = this.find(first);
  }

  /** Joins those of these members that have a value, and gives the first of them. */
  joinMeasured(members: readonly number[], values: Float64Array): number | undefined {
    const measured = members.filter((member) => !Number.isNaN(values[member]));
    for (const member of measured) this.join(measured[0], member);
    return measured.at(0);
  }

  /** The parts, each ascending, in the order of their first members. */
  parts(): number[][] {
    return [...group(range(this.parent.length), (member) => this.find(member)).values()];
  }
}

/** Whether shared metrics lead from each of these models that has a value to every other. */
export function areLinked(
  columns: readonly { readonly values: Float64Array }[],
  models: readonly number[] = range(columns.at(0)?.values.length ?? 0),
): boolean {
  const partition = new Partition(columns.at(0)?.values.length ?? 0);
  const firsts = columns.flatMap(({ values }) => partition.joinMeasured(models, values) ?? []);
  return new Set(firsts.map((model) => partition.find(model))).size <= 1;
}
