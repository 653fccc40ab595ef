import * as vscode from 'vscode';
import { documents } from './client';
import { actions, plain } from './messages';
import type { Status } from './protocol';
import type { Server } from './server';

/** What the server last said about each open file. */
export class Statuses implements vscode.Disposable {
  private readonly byUri = new Map<string, Status>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscription: vscode.Disposable;

  readonly onDidChange = this.changed.event;

  constructor(server: Server) {
    this.subscription = vscode.Disposable.from(
      this.changed,
      server.onStatus((status) => {
        // Parsing evens out the spellings of a drive letter and of escapes.
        this.byUri.set(vscode.Uri.parse(status.uri).toString(), status);
        this.changed.fire();
      }),
      server.onDidChangeState(() => {
        this.byUri.clear();
        this.changed.fire();
      }),
      vscode.workspace.onDidCloseTextDocument((document) => this.byUri.delete(document.uri.toString())),
    );
  }

  of(document: vscode.TextDocument | undefined): Status | undefined {
    return document && this.byUri.get(document.uri.toString());
  }

  dispose(): void {
    this.subscription.dispose();
  }
}

type Look = Pick<vscode.LanguageStatusItem, 'text' | 'detail' | 'severity' | 'command'>;

/** Keeps a language status item for the active file. A file that uses no Pulumi SDK has none. */
export function showStatusItem(server: Server, statuses: Statuses): vscode.Disposable {
  const item = vscode.languages.createLanguageStatusItem('infraLsp.status', []);
  item.name = 'infra-lsp';
  const update = (): void => {
    const status = statuses.of(vscode.window.activeTextEditor?.document);
    const look = lookOf(server, status);
    void vscode.commands.executeCommand('setContext', 'infraLsp.usesPulumi', status?.usesPulumi); // for the graph's button
    item.selector = look ? documents : [];
    if (look) {
      Object.assign(item, look, { text: plain(look.text), detail: plain(look.detail ?? '') });
    }
  };
  return vscode.Disposable.from(item, statuses.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
}

/** VS Code cuts the item off after one short line, button and all, so the full story is left to the button. */
function lookOf({ failure }: Server, status: Status | undefined): Look | undefined {
  const { Error, Warning, Information } = vscode.LanguageStatusSeverity;
  if (failure) {
    return { text: 'infra-lsp is off', detail: failure.summary, severity: Error, command: failure.remedies[0] };
  }
  if (status?.missing.length) {
    const text = `${firstOf(status.missing.map((entry) => entry.import), 1)} not found`;
    return { text, detail: 'run pulumi install', severity: Warning, command: actions.showSdks };
  }
  if (status?.usesPulumi) {
    const text = firstOf(status.packages.map(({ name, version }) => `${name} ${version}`.trim()), 3);
    return { text: text || 'No provider imported', detail: 'Pulumi', severity: Information, command: actions.showSdks };
  }
  return undefined;
}

function firstOf(names: string[], count: number): string {
  return names.slice(0, count).join(', ') + (names.length > count ? ` +${names.length - count}` : '');
}
