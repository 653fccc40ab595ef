// Putting an edit before the user in VS Code's refactor preview.

import * as vscode from 'vscode';
import { onDidChangePrograms } from './changes';

/** The state of the files when an edit was asked for, to tell later whether the edit still fits. */
export class Baseline {
  private readonly time = Date.now();
  private readonly versions = new Map(vscode.workspace.textDocuments.map((document) => [document, document.version]));

  async hasChanged(document: vscode.TextDocument): Promise<boolean> {
    const version = this.versions.get(document);
    if (version !== undefined) {
      return document.version !== version;
    }
    // The server read this one from disk. A time in the future only shows a wrong clock.
    const { mtime } = await vscode.workspace.fs.stat(document.uri);
    return document.version > 1 || (mtime >= this.time && mtime <= Date.now());
  }
}

/** One file's part of an edit. */
interface Change {
  document: vscode.TextDocument;
  version: number;
  /** The whole text before the edit. */
  before: string;
  edit: vscode.TextEdit;
}

export type Outcome =
  | { kind: 'applied'; files: vscode.Uri[]; omitted: vscode.Uri[] }
  | { kind: 'discarded' }
  /** One of the edit's own files changed before it could be shown. */
  | { kind: 'stale'; file: vscode.Uri }
  /** Another file changed what the edit should be. `left` are the files that still have the edit. */
  | { kind: 'outdated'; left: vscode.Uri[] };

/**
 * Shows an edit and applies what the user accepts. A file that changed since the baseline stops it
 * here; VS Code itself refuses one that changes while the preview is open. Of all other files only
 * the server can tell, through `holds`. Nothing can hold up the Apply button, so the preview is closed
 * as soon as the edit no longer holds, and an edit that got through first is taken back.
 */
export async function preview(edit: vscode.WorkspaceEdit, baseline: Baseline, holds: () => Promise<boolean>): Promise<Outcome> {
  const changes = await inBatches(edit.entries(), ([uri, edits]) => changeOf(uri, edits));
  const changed = await Promise.all(changes.map(({ document }) => baseline.hasChanged(document)));
  const stale = changes.find(({ document, version }, i) => changed[i] || document.version !== version);
  if (stale) {
    return { kind: 'stale', file: stale.document.uri };
  }

  const state = { open: true, outdated: false };
  const closeIfOutdated = async (): Promise<void> => {
    if (!(await holds().catch(() => true)) && state.open) {
      state.outdated = true;
      await vscode.commands.executeCommand('refactorPreview.discard');
    }
  };
  const watcher = onDidChangePrograms(() => void closeIfOutdated());
  const [accepted, edited] = await noteEdits(() => vscode.workspace.applyEdit(forPreview(changes), { isRefactoring: true })).finally(() => {
    state.open = false;
    watcher.dispose();
  });
  if (!accepted) {
    return state.outdated ? { kind: 'outdated', left: [] } : { kind: 'discarded' };
  }

  const applied = changes.filter((change) => edited.has(uriOf(change).toString()));
  const options = { location: vscode.ProgressLocation.Window, title: 'infra-lsp: Checking the migration' };
  const [valid, editedSince] = await noteEdits(() => vscode.window.withProgress(options, () => holds().catch(() => false)));
  if (valid) {
    return { kind: 'applied', files: applied.map(uriOf), omitted: changes.filter((change) => !applied.includes(change)).map(uriOf) };
  }
  // What the user has typed since must not be lost, and the files must go back together.
  const undone = !applied.some((change) => editedSince.has(uriOf(change).toString())) && (await takeBack(applied));
  return { kind: 'outdated', left: undone ? [] : applied.map(uriOf) };
}

const uriOf = (change: Change): vscode.Uri => change.document.uri;

/**
 * Returns the result of some work, and the URIs of the files that were edited meanwhile. Versions would
 * not tell: VS Code closes documents that are not shown once they are many or old.
 */
export async function noteEdits<T>(work: () => Thenable<T>): Promise<[T, Set<string>]> {
  const edited = new Set<string>();
  const listener = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0 && document.uri.scheme === 'file') {
      edited.add(document.uri.toString());
    }
  });
  try {
    return [await work(), edited];
  } finally {
    listener.dispose();
  }
}

/**
 * Saves the files of a refactoring, which VS Code does only if they are several, and unless the user has
 * turned that off. Returns whether all are on disk.
 */
export async function save(files: vscode.Uri[]): Promise<boolean> {
  const names = new Set(files.map(String));
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && names.has(uri.toString()));
  const wanted = vscode.workspace.getConfiguration('files').get<boolean>('refactoring.autoSave', true);
  return (await inBatches(unsaved, async (document) => (wanted && (await document.save())) || !document.isDirty)).every(Boolean);
}

async function takeBack(changes: Change[]): Promise<boolean> {
  const edit = new vscode.WorkspaceEdit();
  const saved: vscode.Uri[] = [];
  await inBatches(changes, async (change) => {
    const document = await vscode.workspace.openTextDocument(uriOf(change));
    edit.replace(document.uri, document.validateRange(new vscode.Range(0, 0, document.lineCount, 0)), change.before);
    if (!document.isDirty) {
      saved.push(document.uri);
    }
  });
  return (await vscode.workspace.applyEdit(edit, { isRefactoring: true })) && save(saved);
}

/**
 * VS Code keeps about 50 documents open for extensions, and then closes the oldest. Opening one fails
 * if it is closed before the answer arrives, so only a few are opened at a time.
 */
async function inBatches<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const atOnce = 16;
  const results: R[] = [];
  for (let i = 0; i < items.length; i += atOnce) {
    results.push(...(await Promise.all(items.slice(i, i + atOnce).map(work))));
  }
  return results;
}

/** Joins a file's edits into one: each edit gets a check box, and half of a rewrite is broken code. */
async function changeOf(uri: vscode.Uri, edits: vscode.TextEdit[]): Promise<Change> {
  const document = await vscode.workspace.openTextDocument(uri);
  const sorted = [...edits].sort((a, b) => a.range.start.compareTo(b.range.start) || a.range.end.compareTo(b.range.end));
  const start = sorted[0]?.range.start ?? new vscode.Position(0, 0);
  let end = start;
  let text = '';
  for (const { range, newText } of sorted) {
    text += document.getText(new vscode.Range(end, range.start)) + newText;
    end = range.end;
  }
  const edit = new vscode.TextEdit(new vscode.Range(start, end), text);
  return { document, version: document.version, before: document.getText(), edit };
}

/**
 * The preview opens only for an edit with an entry that needs confirmation, and starts with such
 * entries unchecked. So that mark goes on an entry that does nothing and is not listed (creating a
 * file that exists), and every real change starts checked.
 */
function forPreview(changes: Change[]): vscode.WorkspaceEdit {
  const result = new vscode.WorkspaceEdit();
  for (const { document, edit } of changes) {
    result.replace(document.uri, edit.range, edit.newText);
  }
  if (changes[0]) {
    result.createFile(changes[0].document.uri, { ignoreIfExists: true }, { label: 'Migrate to dicts', needsConfirmation: true });
  }
  return result;
}
