/** Asks for a first spec, as `hbench init` writes it, with all that its review shows. */
export const STARTER_SPEC_REQUEST = "hbench/starterSpec";

/** `count` and `attribute` are shown and not scored. `error` and `unused` are left out. */
export type Role = "score" | "attribute" | "count" | "error" | "total" | "unused";

/** The value chosen for each `Choice`, by its id. */
export type Answers = Readonly<Record<string, string>>;

/** Something that the user may settle. */
export interface Choice {
  id: string;
  options: { value: string; label: string }[];
  /** What the spec has now. Absent while it is an open question, which the spec has an error for. */
  chosen?: string;
}

export interface Question extends Choice {
  /** Names stand in backticks. */
  text: string;
}

export interface ColumnReview {
  key: string;
  samples: string[];
  role: Choice;
  /** For scores and totals. */
  direction?: Choice;
  /** For a score whose values leave its scale open. */
  scale?: Choice;
  reason: string;
  /** `open` has a question to answer; `thin` is settled on little evidence. */
  doubt?: "open" | "thin";
}

export interface StarterReview {
  /** What was found. Names stand in backticks. */
  summary: string;
  /** Those about the files and about gaps. The others are with their columns. */
  questions: Question[];
  columns: ColumnReview[];
  /** The first of the ranked models. */
  leaders: { rank: number; model: string; score: string }[];
  ranked: number;
  models: number;
  direction: "higher" | "lower";
  /** The spec's errors and warnings, but for its open questions. */
  problems: { severity: "error" | "warning"; message: string }[];
}

export interface StarterSpecParams {
  /** URIs of result files and of folders of them. */
  sources: string[];
  /** URI of the folder in which the spec will be saved. */
  folder: string;
  answers?: Answers;
}

export interface ReadingOption {
  value: string;
  label: string;
  /** The models that it gives. */
  detail?: string;
}

export interface StarterSpecResult {
  /** Both are absent when `problem` says why there can be no spec. */
  text?: string;
  review?: StarterReview;
  /** In place of `text`: a spec in which to set the option that `problem` asks for. */
  draft?: string;
  /** Asks how else to read the files, and says what `problem` does. */
  question?: { id: string; text: string; options: ReadingOption[] };
  /** Lines start at 0. */
  problem?: { message: string; uri?: string; line: number; character: number };
}

/** From the review page to the extension. */
export type ReviewRequest =
  { type: "answer"; answers: Answers } | { type: "create"; answers: Answers } | { type: "ready" };

/** From the extension to the review page. */
export interface ReviewUpdate {
  answers: Answers;
  review: StarterReview;
  /** Why these answers gave no spec. `review` is then the last one that did. */
  error?: string;
}
