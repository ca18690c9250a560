/** Something that a harness records about a model, or about how a task was run. */
export interface Setting {
  readonly name: string;
  /** Empty for the harness's default. */
  readonly value: string;
  /** Only some files record it. One that does not is unknown, where otherwise it has the default. */
  readonly isOptional?: boolean;
  /** Of a model: it is chosen for each task, as a prompt is, so only runs of one task are compared. */
  readonly isPerTask?: boolean;
  /** Of a task: another value makes it another test, whose scores cannot be ranked with these. */
  readonly isStrict?: boolean;
  /** Of a table: only its own rows are compared by it. */
  readonly isOfOneFile?: boolean;
}

/** The names of the settings that are not the same in all these lists, in the order first met. */
export function differingNames(lists: readonly (readonly Setting[])[]): string[] {
  const seen = new Map<string, { values: Set<string>; count: number; isOptional: boolean }>();
  for (const list of lists) {
    for (const { name, value, isOptional = false } of list) {
      const known = seen.get(name) ?? { values: new Set<string>(), count: 0, isOptional };
      seen.set(name, known);
      known.values.add(value);
      known.count++;
    }
  }
  return [...seen].flatMap(([name, { values, count, isOptional }]) => {
    if (!isOptional && count < lists.length) values.add("");
    return values.size > 1 ? [name] : [];
  });
}

/** Those with these names that are not at their default, in the order of the names. */
export function settingsNamed(list: readonly Setting[], names: readonly string[]): Setting[] {
  return names.flatMap((name) => list.find((it) => it.name === name && it.value !== "") ?? []);
}

/** `lang=sw`, or `5-shot`. */
export function describeSetting({ name, value }: Setting): string {
  return name === "shots" ? `${value}-shot` : `${name}=${value}`;
}
