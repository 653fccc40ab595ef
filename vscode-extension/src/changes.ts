import * as vscode from 'vscode';
import { documents } from './client';
import { section } from './settings';

/** How long, in milliseconds, changes must pause before they are reported. */
const pause = 300;

/** Calls back after programs, stack files or settings have changed, in the editor or on disk. */
export function onDidChangePrograms(listener: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(listener, pause);
  };
  const watcher = vscode.workspace.createFileSystemWatcher('**/{*.py,Pulumi*.yaml,Pulumi*.yml,Pulumi*.json,Main.yaml,Main.json,infra-lsp.toml,pyproject.toml}');
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(changed),
    watcher.onDidChange(changed),
    watcher.onDidDelete(changed),
    vscode.workspace.onDidChangeTextDocument(({ document }) => vscode.languages.match(documents, document) && changed()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(section) && changed()),
    { dispose: () => clearTimeout(timer) },
  );
}
