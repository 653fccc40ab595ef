// The panel of the resource graph. It asks the server and opens files; the page in webview/ draws.

import * as vscode from 'vscode';
import { onDidChangePrograms } from './changes';
import { documents } from './client';
import type { PageMessage, Scene } from './graph-messages';
import { describe, tell } from './messages';
import { type Resources, resourcesRequest } from './protocol';
import type { Server } from './server';

/** What the graph is of. An empty program or stack leaves the choice to the server. */
interface Subject {
  file: vscode.Uri;
  program: string;
  stack: string;
}

export class GraphPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private subject?: Subject;
  private request?: vscode.CancellationTokenSource;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly server: Server,
  ) {}

  /** Shows the program that runs a file: by default the one in sight, or else one of the workspace. */
  async show(chosen?: vscode.Uri): Promise<void> {
    const file = chosen ?? visibleFile() ?? this.subject?.file ?? (await pickProject());
    if (!file) {
      return;
    }
    if (file.toString() !== this.subject?.file.toString()) {
      this.subject = { file, program: '', stack: '' };
    }
    if (this.panel) {
      this.panel.reveal(undefined, true);
      await this.refresh();
    } else {
      this.panel = this.create();
    }
  }

  private create(): vscode.WebviewPanel {
    const files = vscode.Uri.joinPath(this.extension, 'dist');
    const panel = vscode.window.createWebviewPanel(
      'infraLsp.graph',
      'Resource Graph',
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableForms: false, localResourceRoots: [files], retainContextWhenHidden: true },
    );
    const refresh = (): void => void (panel.visible && this.refresh());
    const listeners = vscode.Disposable.from(
      onDidChangePrograms(refresh),
      this.server.onDidChangeState(refresh),
      this.server.onStatus(refresh), // An SDK may have been installed.
      panel.onDidChangeViewState(refresh),
      panel.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message)),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.request?.cancel();
      this.panel = this.subject = undefined;
    });
    panel.webview.html = page(panel.webview, files);
    return panel;
  }

  private async receive(message: PageMessage): Promise<void> {
    if (message.kind === 'open') {
      await this.open(message.id).catch((error: unknown) => tell('Error', describe(error)));
      return;
    }
    if (message.kind === 'choose' && this.subject) {
      this.subject = { ...this.subject, program: message.program, stack: message.stack };
    }
    await this.refresh();
  }

  private async ask({ file, program, stack }: Subject, cancel?: vscode.CancellationToken): Promise<Resources | null> {
    const client = await this.server.running();
    if (!client) {
      throw new Error(this.server.failure?.message ?? 'The server is not running.');
    }
    return client.sendRequest(resourcesRequest, { textDocument: { uri: file.toString() }, program, stack }, cancel);
  }

  private async refresh(): Promise<void> {
    const { subject } = this;
    if (!subject) {
      return;
    }
    this.request?.cancel();
    const { token } = (this.request = new vscode.CancellationTokenSource());
    const found = await this.ask(subject, token).catch(
      (error: unknown): Resources => ({ programs: [], graph: null, problems: [{ message: describe(error) }] }),
    );
    if (!token.isCancellationRequested && this.panel) {
      this.panel.title = found?.graph?.name ? `Resources of ${found.graph.name}` : 'Resource Graph';
      await this.panel.webview.postMessage(sceneOf(found, subject));
    }
  }

  /** Asks afresh where the resource is, because the drawing may be an edit behind. */
  private async open(id: string): Promise<void> {
    const found = this.subject && (await this.ask(this.subject));
    const location = found?.graph?.resources.find((resource) => resource.id === id)?.location;
    if (!location) {
      return;
    }
    const own = this.panel?.viewColumn;
    const others = vscode.window.visibleTextEditors.filter(({ viewColumn }) => viewColumn && viewColumn !== own);
    const uri = vscode.Uri.parse(location.uri);
    const editor = others.find(({ document }) => document.uri.toString() === uri.toString()) ?? others[0];
    const { start } = location.range;
    await vscode.window.showTextDocument(uri, {
      viewColumn: editor?.viewColumn ?? (own === vscode.ViewColumn.One ? vscode.ViewColumn.Beside : vscode.ViewColumn.One),
      selection: new vscode.Range(start.line, start.character, start.line, start.character),
    });
  }

  dispose(): void {
    this.panel?.dispose();
  }
}

function visibleFile(): vscode.Uri | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  return editors.find((editor) => editor && vscode.languages.match(documents, editor.document))?.document.uri;
}

async function pickProject(): Promise<vscode.Uri | undefined> {
  const files = await vscode.workspace.findFiles('**/Pulumi.{yaml,yml}', '**/{node_modules,site-packages}/**');
  if (files.length === 0) {
    tell('Information', 'Open a file of a Pulumi program to see its resources.');
  }
  const items = files.map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri })).sort((a, b) => a.label.localeCompare(b.label));
  return files.length > 1 ? (await vscode.window.showQuickPick(items, { title: 'Show the resources of' }))?.uri : files[0];
}

function sceneOf(found: Resources | null, { file, stack }: Subject): Scene {
  const relative = (uri: string): string => vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
  const notes = (found?.problems ?? []).map(({ uri, message }) => (uri ? `${relative(uri)}: ${message}` : message));
  if (!found?.graph && notes.length === 0) {
    notes.push(`No Pulumi program runs ${relative(file.toString())}.`);
  }
  return {
    programs: found?.programs ?? [],
    program: found?.graph?.uri ?? '',
    stack,
    resources: (found?.graph?.resources ?? []).map(({ location, ...resource }) => ({
      ...resource,
      place: `${relative(location.uri)}:${location.range.start.line + 1}`,
    })),
    notes: [...notes, ...(found?.graph?.notes ?? [])],
  };
}

/** The page holds no text of the user's, and can load nothing but the extension's own files. */
function page(webview: vscode.Webview, files: vscode.Uri): string {
  const url = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(files, name)).toString();
  const own = webview.cspSource;
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}; connect-src ${own}; worker-src blob:">
  <link rel="stylesheet" href="${url('graph.css')}">
</head>
<body data-worker="${url('layout.js')}">
  <header>
    <select id="program" aria-label="Program" hidden></select>
    <select id="stack" aria-label="Stack" hidden></select>
    <input id="find" type="search" placeholder="Find" aria-label="Find a resource">
    <button id="fold">Fold All</button>
    <button id="unfold">Unfold All</button>
    <button id="out" aria-label="Zoom out">−</button>
    <button id="in" aria-label="Zoom in">+</button>
    <button id="fit">Fit</button>
  </header>
  <main id="viewport" aria-busy="true"><div id="canvas"><div id="graph"></div></div></main>
  <footer><span id="count" role="status">Reading the program…</span><ul id="notes"></ul></footer>
  <script src="${url('graph.js')}"></script>
</body>
</html>`;
}
