// The two migration commands. The server decides every edit and words the summary.

import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { LSPErrorCodes, ResponseError, WorkDoneProgress } from 'vscode-languageclient/node';
import { type Client, documents } from './client';
import { actions, plain, tell } from './messages';
import { Baseline, noteEdits, preview, save } from './preview';
import type { Migration, Skip } from './protocol';
import { execute } from './server';

const listSkipped = { title: 'List Calls Left Alone', command: 'infraLsp.listSkipped' };
const again = { title: 'Migrate Again', command: 'infraLsp.migrateWorkspace' };

export async function migrateFile(client: Client): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== 'python' || !vscode.languages.match(documents, document)) {
    tell('Information', 'Open a Python file that is saved on disk to migrate it.');
    return;
  }
  const [migration, edited] = await noteEdits(() => execute(client, 'infra-lsp.migrateFile', [document.uri.toString()]));
  const saved = migration.converted > 0 && (await save([...edited].map((uri) => vscode.Uri.parse(uri))));
  summarize(client, migration, saved, document.uri);
}

export async function migrateWorkspace(client: Client): Promise<void> {
  const baseline = new Baseline();
  const plan = await planWorkspace(client, again);
  if (!plan) {
    return;
  }
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(plan.edit);
  if (!edit?.size) {
    summarize(client, plan, false);
    return;
  }
  const outcome = await preview(edit, baseline, () => execute(client, 'infra-lsp.checkPlan', [plan.plan]));
  switch (outcome.kind) {
    case 'applied': {
      const saved = await save(outcome.files);
      if (outcome.omitted.length === 0) {
        summarize(client, plan, saved);
        break;
      }
      tell(
        'Warning',
        `The migration was applied without ${outcome.omitted.map(relative).join(', ')}. ` +
          'Files that share a value must change together: if these do, undo it or migrate the rest.',
        { ...again, title: 'Migrate the Rest' },
      );
      break;
    }
    case 'stale':
      tell('Warning', `${relative(outcome.file)} changed while the migration was planned, so nothing was written.`, again);
      break;
    case 'outdated':
      if (outcome.left.length === 0) {
        tell('Warning', 'The migration no longer fits the code outside its preview, so the files are left as they were.', again);
      } else {
        tell('Error', `The migration no longer fits the code outside its preview. Undo it in ${outcome.left.map(relative).join(', ')}.`);
      }
      break;
    case 'discarded':
  }
}

/** Lets the user go to a call that was left alone. It plans afresh, because a migration moves lines. */
export async function pickSkipped(client: Client, only?: vscode.Uri): Promise<void> {
  const list = { ...listSkipped, arguments: only ? [only] : [] };
  const plan = await planWorkspace(client, list);
  if (!plan) {
    return;
  }
  const items = plan.skipped.map(skipItem).filter(({ uri }) => !only || uri.toString() === only.toString());
  const options = { title: 'Calls left alone', matchOnDescription: true, matchOnDetail: true };
  const chosen = await vscode.window.showQuickPick(items, options);
  if (chosen) {
    await vscode.window.showTextDocument(chosen.uri, { selection: new vscode.Range(chosen.position, chosen.position) });
    tell('Information', chosen.explanation, list); // The list cuts long lines off.
  }
}

function skipItem(skip: Skip): vscode.QuickPickItem & { uri: vscode.Uri; position: vscode.Position; explanation: string } {
  const uri = vscode.Uri.parse(skip.uri);
  const { line, character } = skip.range.start;
  return {
    label: plain(`${relative(uri)}:${line + 1}`),
    description: plain(`${skip.message} (${skip.reason})`),
    detail: plain(skip.advice),
    explanation: `Left alone: ${skip.message}. ${skip.advice}`,
    uri,
    position: new vscode.Position(line, character),
  };
}

/**
 * Asks what a migration would do, showing the server's progress. Undefined when the user cancels,
 * or has edited a file meanwhile and been offered `retry`.
 */
function planWorkspace(client: Client, retry: vscode.Command): Thenable<Migration | undefined> {
  const title = 'infra-lsp: Planning the migration';
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, async (progress, cancel) => {
    const workDoneToken = randomUUID();
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, ({ message }) => {
      progress.report({ message: plain(message ?? '') });
    });
    try {
      const plan = await execute(client, 'infra-lsp.migrateWorkspace', [{ preview: true }], { workDoneToken, cancel });
      return cancel.isCancellationRequested ? undefined : plan;
    } catch (error) {
      if (cancel.isCancellationRequested) {
        return undefined;
      }
      if (error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified) {
        tell('Warning', 'A file changed while the migration was planned, so nothing was written.', retry);
        return undefined;
      }
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

function summarize(client: Client, { converted, summary, skipped, errors }: Migration, saved: boolean, file?: vscode.Uri): void {
  const next = `${saved ? 'Confirm' : 'Save, then confirm'} with "pulumi preview --expect-no-changes".`;
  const message = converted > 0 ? `${summary} ${next}` : summary;
  const buttons = skipped.length > 0 ? [{ ...listSkipped, arguments: file ? [file] : [] }] : [];
  if (errors.length === 0) {
    tell('Information', message, ...buttons);
    return;
  }
  errors.forEach((error) => client.error(error));
  tell('Warning', message, ...buttons, actions.showLog);
}

function relative(uri: vscode.Uri): string {
  return vscode.workspace.asRelativePath(uri);
}
