// Notifications, and the buttons that they share with the status item.

import * as vscode from 'vscode';

export const actions = {
  showLog: { title: 'Show Log', command: 'infraLsp.showLog' },
  showSdks: { title: 'Show SDKs', command: 'infraLsp.showSdks' },
  restart: { title: 'Restart', command: 'infraLsp.restart' },
  selectInterpreter: { title: 'Select Interpreter', command: 'python.setInterpreter' },
  openSetting: (name: string): vscode.Command => ({
    title: 'Open Setting',
    command: 'infraLsp.openSetting',
    arguments: [name],
  }),
};

/** Shows a notification without waiting for it. Each button runs a command. */
export function tell(level: 'Information' | 'Warning' | 'Error', text: string, ...buttons: vscode.Command[]): void {
  const message = plain(text.startsWith('infra-lsp') ? text : `infra-lsp: ${text}`);
  void vscode.window[`show${level}Message`](message, ...buttons).then((chosen) => {
    if (chosen) {
      void vscode.commands.executeCommand(chosen.command, ...((chosen.arguments ?? []) as unknown[]));
    }
  });
}

/** Keeps text, which may quote a path or a program, from turning into a command link or an icon. */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}

export function describe(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
