import * as vscode from 'vscode';
import { type Client, documents } from './client';
import { execute } from './server';

const sdksUri = vscode.Uri.from({ scheme: 'infra-lsp', path: 'Pulumi SDKs' });

/** Shows the server's account of the project, the environment and the SDKs, as a read-only document. */
export class SdkReport implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscription: vscode.Disposable;
  private text = 'Run "infra-lsp: Show the SDKs Found" to fill this report.';

  readonly onDidChange = this.changed.event;

  constructor() {
    this.subscription = vscode.workspace.registerTextDocumentContentProvider(sdksUri.scheme, this);
  }

  /** Reports on the active file, or else on the workspace. */
  async show(client: Client): Promise<void> {
    const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
    const document = (activeTextEditor ?? visibleTextEditors[0])?.document;
    // It must not cover a page that leads here, such as the walkthrough.
    const tab = tabGroups.activeTabGroup.activeTab;
    const overPage = tab && !(tab.input instanceof vscode.TabInputText);
    const args = document && vscode.languages.match(documents, document) ? [document.uri.toString()] : [];
    this.text = (await execute(client, 'infra-lsp.status', args)).report;
    this.changed.fire(sdksUri);
    await vscode.window.showTextDocument(sdksUri, { viewColumn: overPage ? vscode.ViewColumn.Beside : undefined });
  }

  provideTextDocumentContent(): string {
    return this.text;
  }

  dispose(): void {
    this.subscription.dispose();
    this.changed.dispose();
  }
}
