// Migrating a workspace through the refactor preview.

import assert from 'node:assert/strict';
import { projectFile, sdk, withArgs, withCamel } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { eventually } from './support/tools.mjs';
import { signalServer, watchedServer } from './support/watched-server.mjs';

// The second file is never opened, and has several edits, Windows line ends and text outside the BMP.
const network = (imports, rule) =>
  `${imports}\n\nFirewall("🌍", network="web", allows=[${rule}])\n`.replaceAll('\n', '\r\n');
const networkBefore = network('from pulumi_gcp.compute import Firewall, FirewallAllowArgs', 'FirewallAllowArgs(protocol="tcp")');
const networkAfter = network('from pulumi_gcp.compute import Firewall', '{"protocol": "tcp"}');

const kept = `import pulumi_gcp as gcp

check = gcp.compute.HealthCheckHttpHealthCheckArgs(port=80)
gcp.compute.HealthCheck("kept", http_health_check=check)
print(check.port)
`;

const test = suite({
  sdk,
  settings: { 'infraLsp.serverPath': './server.sh' },
  files: { 'Pulumi.yaml': projectFile, '__main__.py': withArgs, 'network.py': networkBefore, 'kept.py': kept, ...watchedServer },
});

async function openPreview(editor) {
  await editor.run('infra-lsp: Migrate the Workspace to Dicts');
  await editor.preview.getByText('__main__.py').waitFor();
  await editor.preview.getByText('network.py').waitFor();
}

/** Starts a migration, and holds the server's answer back while something else happens. */
async function whilePlanning(editor, action) {
  await editor.forgetNotifications();
  signalServer(editor, 'SIGSTOP');
  try {
    await editor.run('infra-lsp: Migrate the Workspace to Dicts');
    await editor.notifications(/Planning the migration/);
    await action();
  } finally {
    signalServer(editor, 'SIGCONT');
  }
}

function assertUnwritten(editor) {
  assert.equal(editor.read('__main__.py'), withArgs);
  assert.equal(editor.read('network.py'), networkBefore);
}

test('discarding the preview writes nothing', async (editor) => {
  await editor.open('__main__.py');
  await editor.status(/gcp/);
  await openPreview(editor);
  await editor.preview.getByRole('button', { name: 'Discard' }).click();
  await editor.preview.waitFor({ state: 'hidden' });
  await editor.expectText(withArgs);
  assertUnwritten(editor);
});

test('a file edited during the planning stops the migration', async (editor) => {
  await whilePlanning(editor, async () => {
    await editor.open('__main__.py');
    await editor.moveAfter('as gcp');
    await editor.keyboard.type(' ');
    await editor.dirtyTab().waitFor();
    // The extension hears of an edit a moment after it shows, and certainly before a later command.
    await editor.run('infra-lsp: Show the Log');
    await editor.page.locator('.panel .view-line', { hasText: 'Starting' }).waitFor();
  });
  // The server or the extension may be the first to notice.
  await editor.notifications(/(__main__\.py|A file) changed while the migration was planned/);
  await editor.forgetNotifications();
  await editor.run('View: Toggle Output');
  await editor.open('__main__.py');
  await editor.run('File: Revert File');
  await editor.expectText(withArgs);
  assertUnwritten(editor);
});

test('a file edited during the preview stops the migration', async (editor) => {
  await openPreview(editor);
  await editor.open('__main__.py');
  await editor.moveAfter('as gcp');
  await editor.keyboard.type(' ');
  await editor.preview.getByRole('button', { name: 'Apply' }).click();
  const dialog = editor.page.getByRole('dialog').filter({ hasText: 'changed in the meantime' });
  await dialog.getByRole('button', { name: 'OK' }).click();
  await editor.run('File: Revert File');
  await editor.expectText(withArgs);
  assertUnwritten(editor);
});

test('the workspace migration previews, and then changes two files', async (editor) => {
  await openPreview(editor);
  assertUnwritten(editor);
  await editor.preview.getByRole('button', { name: 'Apply' }).click();
  await eventually(() => {
    assert.equal(editor.read('__main__.py'), withCamel);
    assert.equal(editor.read('network.py'), networkAfter);
  });
  assert.equal(editor.read('kept.py'), kept);
  await editor.notifications(/2 calls in 2 files/);
});

test('the summary leads to a call that was left alone', async (editor) => {
  await editor.pressInNotification('List Calls Left Alone');
  assert.match(await editor.pick('kept.py:3').innerText(), /\(escapes\)\s+\w+ /);
  await editor.pick('kept.py:3').click();
  await editor.expectText(kept);
  await editor.page.locator('.statusbar').getByText('Ln 3, Col 9').waitFor();
});

const shared = `import pulumi_gcp as gcp

check = gcp.compute.HealthCheckHttpHealthCheckArgs(port=80)
gcp.compute.HealthCheck("shared", http_health_check=check)
`;
const newUse = 'from shared import check\n\nprint(check.port)\n';

async function previewShared(editor) {
  editor.write('shared.py', shared);
  editor.write('reader.py', '');
  await editor.forgetNotifications();
  await editor.run('infra-lsp: Migrate the Workspace to Dicts');
  await editor.preview.getByText('shared.py').waitFor();
}

test('a new use in a file outside the preview closes it', async (editor) => {
  await previewShared(editor);
  editor.write('reader.py', newUse);
  await editor.notifications(/no longer fits the code outside its preview, so the files are left as they were/);
  await editor.preview.waitFor({ state: 'hidden' });
  assert.equal(editor.read('shared.py'), shared);
});

test('a migration that is applied before the new use is noticed is taken back', async (editor) => {
  await previewShared(editor);
  signalServer(editor, 'SIGSTOP');
  try {
    editor.write('reader.py', newUse);
    await editor.preview.getByRole('button', { name: 'Apply' }).click();
    await editor.page.locator('.statusbar').getByText('Checking the migration').waitFor();
  } finally {
    signalServer(editor, 'SIGCONT');
  }
  await editor.notifications(/left as they were/);
  assert.equal(editor.read('shared.py'), shared);
  await editor.open('shared.py');
  await editor.expectText(shared);
});

test('a migration of one file saves it', async (editor) => {
  await previewShared(editor);
  await editor.preview.getByRole('button', { name: 'Apply' }).click();
  await editor.notifications(/1 call in 1 file; 1 left alone\. Confirm with "pulumi preview/);
  assert.match(editor.read('shared.py'), /check = \{"port": 80\}/);
});

test('an unchecked file is left as it was, with a warning', async (editor) => {
  // Several times as many files as VS Code keeps open for an extension.
  const others = Array.from({ length: 200 }, (_, i) => `zones/zone${i}.py`);
  for (const name of ['unchecked.py', ...others]) {
    editor.write(name, withArgs);
  }
  await editor.run('infra-lsp: Migrate the Workspace to Dicts');
  await editor.preview.locator('.monaco-list-row', { hasText: 'unchecked.py' }).locator('input').uncheck();
  await editor.preview.getByRole('button', { name: 'Apply' }).click();
  await editor.notifications(/applied without unchecked\.py\. Files/);
  await eventually(() => others.forEach((name) => assert.equal(editor.read(name), withCamel)));
  assert.equal(editor.read('unchecked.py'), withArgs);
});
