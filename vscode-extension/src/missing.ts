import * as vscode from 'vscode';
import type { Interpreter } from './interpreter';
import { actions, tell } from './messages';
import type { Statuses } from './status';

/** How long, in milliseconds, a package must stay missing: the server may be about to learn of an interpreter. */
const grace = 2000;

/**
 * Tells the user of a missing SDK, once for each project and package. A file with unsaved changes
 * waits, because a half-typed import is missing too.
 */
export function reportMissingSdks(statuses: Statuses, interpreter: Interpreter): vscode.Disposable {
  const told = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  const report = (): void => {
    const document = vscode.window.activeTextEditor?.document;
    const status = statuses.of(document);
    // No interpreter helps a YAML program, whose diagnostic says how to get the schema.
    if (!status || document?.isDirty || document?.languageId !== 'python') {
      return;
    }
    const key = (name: string): string => `${name} ${status.root}`;
    const fresh = status.missing.filter((entry) => !told.has(key(entry.import)));
    const [first, ...others] = fresh;
    if (!first) {
      return;
    }
    fresh.forEach((entry) => told.add(key(entry.import)));
    const also = others.length > 0 ? ` Also missing: ${others.map((entry) => entry.import).join(', ')}.` : '';
    const choose = interpreter.selectable ? actions.selectInterpreter : actions.openSetting('python');
    tell('Warning', first.message + also, choose, actions.showSdks);
  };

  const schedule = async (): Promise<void> => {
    if (statuses.of(vscode.window.activeTextEditor?.document)?.missing.length) {
      await interpreter.connect();
      clearTimeout(timer);
      timer = setTimeout(report, grace);
    }
  };

  return vscode.Disposable.from(
    statuses.onDidChange(schedule),
    vscode.window.onDidChangeActiveTextEditor(schedule),
    vscode.workspace.onDidSaveTextDocument(schedule),
    { dispose: () => clearTimeout(timer) },
  );
}
