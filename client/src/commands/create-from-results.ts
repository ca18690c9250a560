import * as vscode from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import {
  type Answers,
  STARTER_SPEC_REQUEST,
  type StarterSpecParams,
  type StarterSpecResult,
} from "../../../server/src/capabilities/starter/protocol";
import { messageOf } from "../../../server/src/base/text";
import { basename } from "../../../server/src/base/paths";
import { asText, notify } from "../show-text";
import { isSpec } from "../specs";
import { reviewSpec } from "./review-panel";
import { writeFileAtomically } from "../write-file";
import { unusedName } from "./unused-name";

/** By the title of their button. */
type Actions = Map<string, () => Thenable<unknown>>;

interface Answer {
  readonly label: string;
  readonly detail?: string;
  readonly run: () => Promise<void>;
}

/** In characters, for all the answers that a notification shows as buttons. */
const BUTTONS_WIDTH = 50;

export function registerCreateFromResults(
  context: vscode.ExtensionContext,
  client: BaseLanguageClient,
): void {
  context.subscriptions.push(
    vscode.commands.registerCommand(
      "hbench.createFromResults",
      async (clicked?: unknown, selected?: unknown) => {
        const given = (
          Array.isArray(selected) && selected.length > 0 ? selected : [clicked]
        ).filter((each) => each instanceof vscode.Uri);
        const sources = given.length > 0 ? given : await askForResults();
        if (sources?.length)
          await createSpec(sources, client, context.extensionUri).catch(showFailure);
      },
    ),
  );
}

function showFailure(error: unknown): void {
  void notify("error", `No spec was made. ${messageOf(error)}`);
}

/** On Windows and Linux one dialog cannot offer both files and folders. */
async function askForResults(): Promise<vscode.Uri[] | undefined> {
  const open = vscode.window.activeTextEditor?.document;
  const file = open && !open.isUntitled && !isSpec(open) ? open.uri : undefined;
  const kinds: (vscode.QuickPickItem & { isFolder?: boolean })[] = [
    ...(file ? [{ label: basename(file.path), description: "the file that is open" }] : []),
    { label: "Result files", description: "tables, or a harness's output", isFolder: false },
    { label: "A folder of results", description: "everything in it and below it", isFolder: true },
  ];
  const kind = await vscode.window.showQuickPick(kinds, {
    title: "Create Benchmark Spec from Results",
  });
  if (kind?.isFolder === undefined) return kind && file && [file];
  return vscode.window.showOpenDialog({
    title: kind.label,
    openLabel: "Create Spec",
    defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
    canSelectFiles: !kind.isFolder,
    canSelectFolders: kind.isFolder,
    canSelectMany: true,
  });
}

/** Beside the results, but inside the workspace. */
function folderFor([first]: vscode.Uri[]): vscode.Uri {
  const parent = vscode.Uri.joinPath(first, "..");
  if (vscode.workspace.getWorkspaceFolder(parent)) return parent;
  const workspace =
    vscode.workspace.getWorkspaceFolder(first) ?? vscode.workspace.workspaceFolders?.[0];
  return workspace?.uri ?? parent;
}

async function createSpec(
  sources: vscode.Uri[],
  client: BaseLanguageClient,
  extension: vscode.Uri,
  earlier: Answers = {},
): Promise<void> {
  const folder = folderFor(sources);
  const create = (answers?: Answers): Promise<StarterSpecResult> => {
    const params: StarterSpecParams = {
      sources: sources.map(String),
      folder: folder.toString(),
      answers: { ...earlier, ...answers },
    };
    return client.sendRequest(STARTER_SPEC_REQUEST, params);
  };
  const { review, draft, problem, question } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Reading the results" },
    () => create(),
  );
  if (problem) {
    const answers = (question?.options ?? []).map(({ value, label, detail }) => ({
      label,
      detail,
      run: () =>
        createSpec(sources, client, extension, { ...earlier, [question?.id ?? ""]: value }),
    }));
    const labels = answers.map(({ label }) => label).join();
    // A button can show no name in backticks.
    const fit = labels.length <= BUTTONS_WIDTH && !labels.includes("`");
    const actions: Actions = new Map(
      fit
        ? answers.map(({ label, run }) => [label, run])
        : [["Choose How to Read…", () => pickAnswer(answers)]],
    );
    if (draft !== undefined) actions.set("Write a Draft", () => saveSpec(folder, draft));
    const message = question?.text ?? `No spec was made. ${problem.message}`;
    showProblem(question ? "warning" : "error", { ...problem, message }, actions).catch(
      showFailure,
    );
  }
  const text = review && (await reviewSpec(extension, review, create));
  if (text === undefined) return;
  await vscode.commands.executeCommand("hbench.showPreview", await saveSpec(folder, text));
}

async function pickAnswer(answers: readonly Answer[]): Promise<void> {
  const items = answers.map(({ label, detail, run }) => ({
    label: asText(label),
    detail: detail && asText(detail),
    run,
  }));
  const title = "Create Benchmark Spec from Results";
  await (await vscode.window.showQuickPick(items, { title }))?.run();
}

async function saveSpec(folder: vscode.Uri, text: string): Promise<vscode.Uri> {
  const spec = await unusedName(folder);
  await writeFileAtomically(spec, text);
  await vscode.window.showTextDocument(spec, { preview: false });
  return spec;
}

async function showProblem(
  severity: "error" | "warning",
  { message, uri, line, character }: NonNullable<StarterSpecResult["problem"]>,
  actions: Actions,
): Promise<void> {
  if (uri !== undefined) {
    const selection = new vscode.Range(line, character, line, character);
    actions.set(`Go to line ${line + 1}`, () =>
      vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection }),
    );
  }
  const chosen = await notify(severity, message, ...actions.keys());
  await actions.get(chosen ?? "")?.();
}
