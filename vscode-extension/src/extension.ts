// Connects VS Code to the infra-lsp server. All that is known about Python and Pulumi is in the server.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import type { Location, Position } from 'vscode-languageclient/node';
import { type Client, documents, mainFiles } from './client';
import { finishCommand, finishCompletion } from './completion';
import { GraphPanel } from './graph';
import { Interpreter } from './interpreter';
import { registerMcpServers } from './mcp';
import { actions, describe, tell } from './messages';
import { migrateFile, migrateWorkspace, pickSkipped } from './migrate';
import { reportMissingSdks } from './missing';
import { SdkReport } from './report';
import { Server } from './server';
import { openSetting, section } from './settings';
import { showStatusItem, Statuses } from './status';

let running: Server | undefined;

/** Whether a folder above a path has a project file. */
function inProject(path: string): boolean {
  const folder = dirname(path);
  return folder !== path && (['Pulumi.yaml', 'Pulumi.yml'].some((name) => existsSync(join(folder, name))) || inProject(folder));
}

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('infra-lsp', { log: true });
  const interpreter = new Interpreter(log);
  const server = new Server(context.extensionUri, interpreter, log);
  const statuses = new Statuses(server);
  running = server;

  // Any YAML or JSON file activates the extension, but only those of Pulumi need the server.
  const startFor = (document: vscode.TextDocument): void => {
    if (vscode.languages.match(documents, document) && (!vscode.languages.match(mainFiles, document) || inProject(document.fileName))) {
      server.start();
    }
  };

  context.subscriptions.push(
    log,
    interpreter,
    statuses,
    showStatusItem(server, statuses),
    reportMissingSdks(statuses, interpreter),
    registerCommands(server, new GraphPanel(context.extensionUri, server), log),
    registerMcpServers(context, interpreter),
    interpreter.onDidChange(() => server.configure()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(section) && server.configure()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.configure()),
    vscode.workspace.onDidOpenTextDocument(startFor),
  );
  vscode.workspace.textDocuments.forEach(startFor);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function registerCommands(server: Server, graph: GraphPanel, log: vscode.LogOutputChannel): vscode.Disposable {
  const report = new SdkReport();
  const { registerCommand } = vscode.commands;
  const withClient = async (run: (client: Client) => Promise<void>): Promise<void> => {
    const client = await server.client();
    try {
      await (client && run(client));
    } catch (error) {
      log.error(describe(error));
      tell('Error', describe(error), actions.showLog);
    }
  };
  return vscode.Disposable.from(
    report,
    graph,
    registerCommand('infraLsp.migrateFile', () => withClient(migrateFile)),
    registerCommand('infraLsp.migrateWorkspace', () => withClient(migrateWorkspace)),
    registerCommand('infraLsp.listSkipped', (only?: vscode.Uri) => withClient((client) => pickSkipped(client, only))),
    // The server names this one, in the lens of an export.
    registerCommand('infra-lsp.showReaders', (uri: string, position: Position, readers: Location[]) =>
      withClient(async ({ protocol2CodeConverter: convert }) => {
        const places = readers.map((reader) => convert.asLocation(reader));
        await vscode.commands.executeCommand('editor.action.showReferences', convert.asUri(uri), convert.asPosition(position), places);
      }),
    ),
    registerCommand('infraLsp.showSdks', () => withClient((client) => report.show(client))),
    registerCommand('infraLsp.showGraph', (file?: unknown) => withClient(() => graph.show(file instanceof vscode.Uri ? file : undefined))),
    registerCommand('infraLsp.openSetting', openSetting),
    registerCommand(finishCommand, finishCompletion),
    registerCommand('infraLsp.restart', () => server.restart()),
    registerCommand('infraLsp.showLog', () => log.show()),
  );
}
