// Offers `infra-lsp mcp` to the editor's agents.

import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Interpreter } from './interpreter';
import { section, serverProgram, serverSettings } from './settings';

/** What VS Code 1.101 added. The extension is compiled against the oldest version that it supports. */
interface McpApi {
  McpStdioServerDefinition?: new (label: string, command: string, args: string[], env: Record<string, string>, version: string) => Definition;
  lm: {
    registerMcpServerDefinitionProvider?: (
      id: string,
      provider: { onDidChangeMcpServerDefinitions: vscode.Event<void>; provideMcpServerDefinitions(): Definition[] },
    ) => vscode.Disposable;
  };
}

interface Definition {
  cwd?: vscode.Uri;
}

/** The settings that `infra-lsp mcp` has flags for. */
const flags = { python: '--python', sitePackages: '--site-packages', schemas: '--schema' };

/** Registers a server for each workspace folder. In an editor without the API it does nothing. */
export function registerMcpServers(context: vscode.ExtensionContext, interpreter: Interpreter): vscode.Disposable {
  const { McpStdioServerDefinition, lm } = vscode as McpApi;
  if (!McpStdioServerDefinition || !lm.registerMcpServerDefinitionProvider) {
    return vscode.Disposable.from();
  }
  const { version } = context.extension.packageJSON as { version: string };
  const define = (folder: vscode.WorkspaceFolder, _: number, all: readonly vscode.WorkspaceFolder[]): Definition => {
    const { command } = serverProgram(context.extensionUri);
    const args = ['mcp', ...flagsOf(serverSettings(interpreter, folder.uri))];
    const definition = new McpStdioServerDefinition(labelOf(folder, all), command, args, variablesOf(interpreter.path(folder.uri)), version);
    definition.cwd = folder.uri;
    return definition;
  };
  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    lm.registerMcpServerDefinitionProvider(section, {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () => (vscode.workspace.workspaceFolders ?? []).map(define),
    }),
    interpreter.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(section) && changed.fire()),
  );
}

/** VS Code tells servers apart by their labels, and two folders may have one name. */
function labelOf(folder: vscode.WorkspaceFolder, all: readonly vscode.WorkspaceFolder[]): string {
  const ambiguous = all.some((other) => other !== folder && other.name === folder.name);
  return all.length === 1 ? 'infra-lsp' : `infra-lsp (${ambiguous ? folder.uri.fsPath : folder.name})`;
}

function flagsOf(settings: Record<string, unknown>): string[] {
  return Object.entries(flags).flatMap(([name, flag]) =>
    [settings[name]].flat().flatMap((value) => (typeof value === 'string' && value !== '' ? [flag, value] : [])),
  );
}

/** The selected interpreter is no flag, because the environment that Pulumi would use must come before it. */
function variablesOf(selected: string): Record<string, string> {
  if (selected === '') {
    return {};
  }
  const folder = /^python[\d.]*(\.exe)?$/i.test(path.basename(selected)) ? path.dirname(selected) : selected;
  return { VIRTUAL_ENV: ['bin', 'Scripts'].includes(path.basename(folder)) ? path.dirname(folder) : folder };
}
