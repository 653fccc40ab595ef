import * as os from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Interpreter } from './interpreter';

export const section = 'infraLsp';

const pathSettings = ['python', 'sitePackages', 'schemas', 'baseline'];
const otherSettings = ['keys', 'select', 'ignore', 'exclude', 'severity', 'perFileIgnores'];

export type Settings = Record<string, unknown>;

/**
 * The settings as the server takes them, for a workspace folder (by default the first).
 * An empty one means unset. It is sent all the same, or the server would keep its earlier value.
 */
export function serverSettings(interpreter: Interpreter, scope?: vscode.Uri): Settings {
  const folder = scope ?? firstFolder();
  const config = vscode.workspace.getConfiguration(section, scope);
  const settings: Settings = { interpreter: interpreter.path(folder) };
  for (const name of otherSettings) {
    settings[name] = config.get(name);
  }
  for (const name of pathSettings) {
    settings[name] = expandAll(config.get(name), folder);
  }
  return settings;
}

/**
 * Opens a setting that names a path, on the tab whose value is in force. The User tab of a remote
 * window does not list such settings.
 */
export async function openSetting(name: string): Promise<void> {
  const inWorkspace = vscode.workspace.getConfiguration(section).inspect(name)?.workspaceValue !== undefined;
  const tab = inWorkspace ? 'Workspace' : vscode.env.remoteName ? 'Remote' : 'Global';
  await vscode.commands.executeCommand(`workbench.action.open${tab}Settings`, { query: `@id:${section}.${name}` });
}

/** The program to run as the server. */
export interface Program {
  command: string;
  /** It comes from the serverPath setting. */
  custom: boolean;
}

export function serverProgram(extension: vscode.Uri): Program {
  // Even the user's own value is ignored without trust, because it may lead into the workspace.
  const setting = vscode.workspace.isTrusted ? vscode.workspace.getConfiguration(section).get('serverPath') : '';
  if (typeof setting !== 'string' || setting === '') {
    const name = process.platform === 'win32' ? 'infra-lsp.exe' : 'infra-lsp';
    return { command: path.join(extension.fsPath, 'bin', name), custom: false };
  }
  const folder = firstFolder();
  const command = expand(setting, folder);
  const onPath = path.basename(command) === command;
  return { command: onPath ? command : path.resolve(folder?.fsPath ?? '', command), custom: true };
}

function firstFolder(): vscode.Uri | undefined {
  return vscode.workspace.workspaceFolders?.[0]?.uri;
}

/** A value of the wrong type passes through, for the server to report. */
function expandAll(value: unknown, folder: vscode.Uri | undefined): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => expandAll(item, folder));
  }
  return typeof value === 'string' ? expand(value, folder) : value;
}

/** VS Code leaves the variables in a setting to the extension that reads it. */
function expand(value: string, folder: vscode.Uri | undefined): string {
  return value
    .replace(/^~(?=$|[/\\])|\$\{userHome\}/g, () => os.homedir())
    .replaceAll('${workspaceFolder}', (variable) => folder?.fsPath ?? variable);
}
