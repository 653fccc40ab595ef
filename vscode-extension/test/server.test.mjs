// Which program runs as the server, and what the user hears when it fails.

import assert from 'node:assert/strict';
import { sdk, withArgs, withCamel } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { eventually } from './support/tools.mjs';
import { pids, signalServer, watchedServer } from './support/watched-server.mjs';

const test = suite({
  sdk,
  askForTrust: true,
  // The user's own setting leads into the workspace too.
  settings: { 'infraLsp.serverPath': '${workspaceFolder}/server.sh' },
  files: {
    '__main__.py': withCamel,
    'old.py': withArgs,
    '.vscode/settings.json': JSON.stringify({ 'infraLsp.serverPath': './server.sh' }),
    ...watchedServer,
    'broken.sh': '#!/bin/sh\nexit 3\n',
  },
});

/** Waits until the nth process has started and answers. */
async function serving(editor, n) {
  await eventually(() => assert.equal(pids(editor).length, n));
  await editor.open('__main__.py');
  await editor.status(/gcp 10\.2\.0/);
}

const crash = (editor) => signalServer(editor, 'SIGKILL');

test('an untrusted workspace gets the packaged server, whatever the setting says', async (editor) => {
  await editor.open('__main__.py');
  await editor.status(/gcp 10\.2\.0/);
  assert.deepEqual(pids(editor), []);
});

test('trusting the workspace applies the server path', async (editor) => {
  await editor.trustWorkspace();
  await serving(editor, 1);
});

test('a crash is reported once, and the server comes back', async (editor) => {
  crash(editor);
  assert.equal((await editor.notifications(/crashed \(signal SIGKILL\) and was restarted/)).length, 1);
  await editor.forgetNotifications();
  await serving(editor, 2);
  crash(editor);
  await serving(editor, 3);
  await editor.notifications(/^$/);
});

test('a server that keeps crashing stays off until it is restarted', async (editor) => {
  await editor.run('infra-lsp: Restart the Server');
  for (const n of [4, 5, 6]) {
    await serving(editor, n);
    crash(editor);
  }
  assert.equal((await editor.notifications(/keeps crashing/)).filter((text) => /keeps crashing/.test(text)).length, 1);
  assert.equal(pids(editor).length, 6);
  await editor.pressInNotification('Restart');
  await serving(editor, 7);
  await editor.forgetNotifications();
});

test('a missing binary is reported once, with what to do', async (editor) => {
  await editor.setSettings({ 'infraLsp.serverPath': './absent' });
  assert.equal((await editor.notifications(/absent was not found\. Correct the setting infraLsp\.serverPath/)).length, 1);
  await editor.pressInNotification('Open Setting');
  await eventually(async () => assert.equal(await editor.setting('infraLsp.serverPath').locator('input').inputValue(), './absent'));
  await editor.forgetNotifications();

  await editor.setSettings({ 'infraLsp.serverPath': './absent', 'infraLsp.keys': 'snake' });
  await editor.open('old.py');
  await editor.status(/infra-lsp is off.*could not be started/s);
  await editor.notifications(/^$/);
});

test('a program that exits at once is reported once', async (editor) => {
  await editor.setSettings({ 'infraLsp.serverPath': './broken.sh' });
  assert.equal((await editor.notifications(/broken\.sh did not start \(exit code 3\)/)).length, 1);
  await editor.forgetNotifications();
});

test('correcting the path brings the server back', async (editor) => {
  await editor.setSettings({ 'infraLsp.serverPath': './server.sh' });
  await serving(editor, 8);
  await editor.notifications(/^$/);
});
