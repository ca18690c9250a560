const NOT_TEXT = /^(?:null|true|false|[+-]?\.(?:inf|nan)|0[xo][\da-f]+|[\d.]+(?:e[+-]?\d+)?)$/i;
const UNSAFE_START = /^[^\p{L}\p{N}_./$(]/u;
const UNSAFE_WITHIN = /[[\]{},\p{C}\u2028\u2029]|:(?:\s|$)|\s#|\s$/u;

/** Text as a YAML key or value, in a block or in brackets. It is quoted only if it must be. */
export function yamlText(text: string): string {
  const isSafe =
    text !== "" && ![NOT_TEXT, UNSAFE_START, UNSAFE_WITHIN].some((it) => it.test(text));
  if (isSafe) return text;
  const suitsSingle = /["\\]/.test(text) && !/\p{C}/u.test(text);
  return suitsSingle ? `'${text.replaceAll("'", "''")}'` : JSON.stringify(text);
}

/** Any value of an option, on one line. */
export function yamlValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(yamlValue).join(", ")}]`;
  return typeof value === "string" ? yamlText(value) : JSON.stringify(value);
}
