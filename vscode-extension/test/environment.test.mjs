// A folder with no Pulumi.yaml and no virtualenv, beside a stand-in for the Python extension.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { sdk, withCamel, withoutPulumi } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { built, extensionRoot, virtualenv } from './support/tools.mjs';

async function packStandIn() {
  const packagePath = built('python.vsix');
  const cwd = path.join(extensionRoot, 'test/support/python-extension');
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return [packagePath];
}

const test = suite({
  extensions: packStandIn,
  files: { 'plain.py': withoutPulumi, 'first.py': withCamel, 'second.py': withCamel, 'both.py': `${withCamel}import pulumi_tls\n` },
});

async function selectInterpreter(editor, environment) {
  await editor.page.getByPlaceholder('Interpreter').fill(path.join(virtualenv(environment), 'bin/python'));
  await editor.keyboard.press('Enter');
}

test('a missing SDK is reported once, with what to do', async (editor) => {
  await editor.open('plain.py');
  await editor.open('first.py');
  const messages = await editor.notifications(/pulumi_gcp.*install/is);
  assert.equal(messages.length, 1);
  await editor.forgetNotifications();

  await editor.open('second.py');
  await editor.status(/pulumi_gcp not found.*install/is);

  // The notice of another package comes after any repeat of the first would have.
  await editor.open('both.py');
  assert.doesNotMatch((await editor.notifications(/pulumi_tls/)).join('\n'), /pulumi_gcp/);
});

test('the interpreter selected in the Python extension supplies the SDK', async (editor) => {
  await editor.pressInNotification('Select Interpreter');
  await selectInterpreter(editor, sdk);
  await editor.open('first.py');
  await editor.status(/gcp 10\.2\.0/);
  await editor.open('first.py');
  await editor.hover('requestPath', 'The request path');
});

test('selecting another interpreter switches the SDK without a restart', async (editor) => {
  await editor.run('Python: Select Interpreter');
  await selectInterpreter(editor, 'gcp-7.30.0');
  await editor.status(/gcp 7\.30\.0/);
  assert.equal(editor.log().match(/Starting /g).length, 1);
});

test('the MCP server runs in the folder, with the settings and the interpreter', async (editor) => {
  const script = `#!/bin/sh\necho "$PWD $VIRTUAL_ENV $*" >"$0.$1"\nexec "${built('infra-lsp')}" "$@"\n`;
  fs.writeFileSync(path.join(editor.project, 'noting.sh'), script, { mode: 0o755 });
  editor.write('my sdks/empty', '');
  await editor.setSettings({ 'chat.disableAIFeatures': false, 'infraLsp.serverPath': './noting.sh', 'infraLsp.sitePackages': ['my sdks'] });
  await editor.run('MCP: List Servers');
  await editor.pick('infra-lsp').click();
  await editor.pick('Start Server').click();
  await editor.page.locator('.panel .view-line', { hasText: /Discovered.7.tools/ }).waitFor();
  assert.equal(editor.read('noting.sh.mcp'), `${editor.project} ${virtualenv('gcp-7.30.0')} mcp --site-packages my sdks\n`);
});
