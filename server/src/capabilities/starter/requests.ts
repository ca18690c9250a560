import type { EditorExtension } from "../../editor/snapshot";
import { STARTER_SPEC_REQUEST, type StarterSpecParams, type StarterSpecResult } from "./protocol";
import { describeSource, type ResultProblem } from "../../results";
import { pathOf, uriOf } from "../../base/uris";

function localPath(uri: string): string {
  const path = pathOf(uri);
  if (path === undefined) throw new Error("Results must be files on disk.");
  return path;
}

function toProblem({ message, at }: ResultProblem, folder: string): StarterSpecResult["problem"] {
  return {
    message: at ? `${describeSource(at, folder)}: ${message}` : message,
    uri: at && at.within === undefined ? uriOf(at.file) : undefined,
    line: (at?.line ?? 1) - 1,
    character: (at?.column ?? 1) - 1,
  };
}

const requests: EditorExtension["requests"] = {
  async [STARTER_SPEC_REQUEST](params: StarterSpecParams, session): Promise<StarterSpecResult> {
    const [{ createStarter }, { reviewOf }, { labelOf }] = await Promise.all([
      import("./starter"),
      import("./review"),
      import("./file-questions"),
    ]);
    const folder = localPath(params.folder);
    // Each click in the review asks again, and must not search for the total again.
    const host = { ...session.host(new AbortController().signal), cache: session.cache };
    const entries = params.sources.map((uri) => ({ path: localPath(uri) }));
    const starter = await createStarter(entries, folder, host, params.answers);
    if ("text" in starter) return { text: starter.text, review: reviewOf(starter) };
    // A warning such as "has no scores" says more than the error that follows from it.
    const telling = starter.problems.filter(({ severity }) => severity !== "info");
    const problem = telling.find(({ severity, at }) => severity === "error" && at) ?? telling.at(0);
    const { draft, question: asked } = starter;
    const question = asked && {
      id: asked.id,
      text: asked.text,
      options: asked.choices.map(({ outcome, ...choice }) => ({
        value: choice.title,
        label: labelOf(choice),
        detail: outcome,
      })),
    };
    return { draft, question, problem: problem && toProblem(problem, folder) };
  },
};

export const editor: EditorExtension = { requests };
