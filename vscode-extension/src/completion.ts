// What is left to do after a completion has been accepted. The item's own edit must end at the cursor:
// when typing outruns the editor, a longer one deletes code. So the rest is done afterwards, on the
// text as it then is.

import * as vscode from 'vscode';

export const finishCommand = 'infraLsp.finishCompletion';

/** Gives an item the command that finishes it, if it needs one. `line` is the text that it was made for. */
export function addFinish(item: vscode.CompletionItem, line: string): void {
  const values = item.command?.command === 'infra-lsp.suggestValues';
  let tail = '';
  let closer = '';
  if (item.range && 'replacing' in item.range) {
    const { inserting, replacing } = item.range;
    closer = /^["'=:]?/.exec(line.slice(replacing.end.character))?.[0] ?? '';
    // A word that ends otherwise may be the next argument, and is the editor's to keep or replace.
    tail = closer && line.slice(inserting.end.character, replacing.end.character);
  }
  if (values || tail) {
    item.command = { title: '', command: finishCommand, arguments: [tail, closer, values] };
  }
}

/** Removes the `tail` of the old word, up to its `closer`. With `values`, goes on to the value and lists those. */
export async function finishCompletion(tail: string, closer: string, values: boolean): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.selections.length !== 1) {
    return;
  }
  const cursor = editor.selection.active;
  const line = editor.document.lineAt(cursor).text;
  const [before, after] = [line.slice(0, cursor.character), line.slice(cursor.character)];
  const stale = after.startsWith(tail + closer) ? tail : '';
  const atValue = /(: |=)$/.test(before);
  const quote = values && !atValue ? (/^["']?/.exec(after.slice(stale.length))?.[0] ?? '') : '';
  const change = (edit: vscode.TextEditorEdit): void => {
    // Inserting takes the cursor along, so the closing quote is written anew.
    edit.insert(cursor, quote && `${quote}: `);
    edit.delete(new vscode.Range(cursor, cursor.translate(0, stale.length + quote.length)));
  };
  // The editor refuses the change if the user has typed on.
  if (stale + quote !== '' && !(await editor.edit(change, { undoStopBefore: false, undoStopAfter: true }))) {
    return;
  }
  if (values && (atValue || quote)) {
    await vscode.commands.executeCommand('editor.action.triggerSuggest');
  }
}
