/** Each name without the parts that all have: `en` and `ja` for `boards/en/rows` and `boards/ja/rows`. */
export function distinctParts(names: readonly string[], separator: string): string[] {
  const pieces = names.map((name) => name.split(separator));
  const shared = new Set(
    pieces.at(0)?.filter((piece) => pieces.every((own) => own.includes(piece))),
  );
  return pieces.map(
    (own, at) => own.filter((piece) => !shared.has(piece)).join(separator) || names[at],
  );
}
