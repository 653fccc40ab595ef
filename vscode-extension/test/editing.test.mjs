// Writing a program: completion, hover, fixes and the status item, with no configuration.

import assert from 'node:assert/strict';
import { healthCheck, projectFile, sdk, withArgs, withCamel, withoutPulumi, withSnake } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { eventually } from './support/tools.mjs';

const test = suite({
  sdk,
  files: {
    'Pulumi.yaml': projectFile,
    'Pulumi.dev.yaml': 'config:\n  gcp:project: storefront\n',
    'hover.py': withCamel,
    'plain.py': withoutPulumi,
    'closed.py': healthCheck(''),
    'unclosed.py': healthCheck(''),
    'tail.py': healthCheck('{"requpath": "/healthz"}'),
    'values.py': healthCheck(''),
    'keyword.py': 'import pulumi_gcp as gcp\n\ngcp.compute.Network("n", )\n',
    'absent.py': 'import pulumi_absent\n',
    'typo.py': healthCheck('{"requestPth": "/healthz"}'),
    'action.py': withArgs,
    'command.py': withArgs,
    'saved.py': withArgs,
    'snake.py': withArgs,
    'checked/Pulumi.yaml': 'name: checked\nruntime:\n  name: python\n  options:\n    typechecker: mypy\n',
    'checked/typed.py': withArgs,
  },
});

test('a stack file starts the server', async (editor) => {
  await editor.open('Pulumi.dev.yaml');
  await eventually(() => assert.match(editor.log(), /Starting .*bin\/infra-lsp/));
});

test('the status item names the SDK and its version', async (editor) => {
  await editor.open('hover.py');
  await editor.status(/gcp 10\.2\.0/);
});

test('a file without Pulumi has no status item', async (editor) => {
  await editor.open('plain.py');
  await editor.statusButton().waitFor({ state: 'detached' });
  await editor.open('hover.py');
  await editor.statusButton().waitFor();
});

test('hover shows the documentation of a key', async (editor) => {
  await editor.open('hover.py');
  assert.match(await editor.hover('requestPath', 'The request path of the HTTP health check'), /request_path/);
});

test('typing a quote in a dict lists the keys, and accepting keeps the closed quote', async (editor) => {
  await editor.open('closed.py');
  await editor.moveAfter('http_health_check=');
  await editor.keyboard.type('{"');
  await editor.suggestion('portName').waitFor();
  await editor.keyboard.type('requ');
  await editor.accept('requestPath');
  await editor.expectText(healthCheck('{"requestPath"}'));
  await editor.keyboard.type('": "/healthz');
  await editor.expectText(withCamel);
});

test('accepting a key in the middle of another replaces all of it', async (editor) => {
  await editor.open('tail.py');
  await editor.moveAfter('{"requ');
  await editor.keyboard.press('Control+Space');
  await editor.accept('requestPath');
  await editor.expectText(withCamel);
});

test('accepting a key or a keyword that has known values lists them', async (editor) => {
  await editor.open('values.py');
  await editor.moveAfter('http_health_check=');
  await editor.keyboard.type('{"');
  await editor.suggestion('portName').waitFor();
  await editor.keyboard.type('proxy');
  await editor.accept('proxyHeader');
  await editor.suggestion('PROXY_V1').waitFor();
  await editor.accept('NONE');
  await editor.expectText(healthCheck('{"proxyHeader": "NONE"}'));

  await editor.open('keyword.py');
  await editor.moveAfter('"n", ');
  await editor.keyboard.type('routing_m');
  await editor.accept('routing_mode');
  await editor.suggestion('GLOBAL').waitFor();
});

test('accepting a key leaves valid code without auto-closed quotes', async (editor) => {
  await editor.setSettings({ 'editor.autoClosingQuotes': 'never' });
  await editor.open('unclosed.py');
  await editor.moveAfter('http_health_check=');
  await editor.keyboard.type('{"');
  await editor.expectText(healthCheck('{"}'));
  await editor.suggestion('portName').waitFor();
  await editor.keyboard.type('requ');
  await editor.accept('requestPath');
  await editor.expectText(healthCheck('{"requestPath": }'));
  await editor.keyboard.type('"/healthz"');
  await editor.expectText(withCamel);
});

test('the quick-fix rewrites the buffer', async (editor) => {
  await editor.open('action.py');
  await editor.moveAfter('HealthCheckHttp');
  await editor.applyCodeAction(/dict/);
  await editor.expectText(withCamel);
  assert.equal(editor.read('action.py'), withArgs);
});

test('a misspelled key is marked, and its quick-fix corrects it', async (editor) => {
  await editor.open('typo.py');
  const mark = editor.code.locator('.squiggly-error');
  await mark.waitFor();
  await editor.hover('requestPth', 'unknown-key');
  await editor.moveAfter('requestP');
  await editor.applyCodeAction(/requestPath/);
  await editor.expectText(withCamel);
  await mark.waitFor({ state: 'detached' });
});

test('the command migrates the open file', async (editor) => {
  await editor.open('command.py');
  await editor.run('infra-lsp: Migrate This File to Dicts');
  await editor.expectText(withCamel);
  assert.equal((await editor.notifications(/1 call in 1 file\. Confirm with "pulumi preview/)).length, 1);
  assert.equal(editor.read('command.py'), withCamel);
  await editor.forgetNotifications();
});

test('saving migrates a file when source.fixAll.infra-lsp is on', async (editor) => {
  await editor.setSettings({ '[python]': { 'editor.codeActionsOnSave': { 'source.fixAll.infra-lsp': 'explicit' } } });
  await editor.open('saved.py');
  await eventually(async () => {
    await editor.save();
    assert.equal(editor.read('saved.py'), withCamel);
  });
});

test('a setting applies without a restart', async (editor) => {
  await editor.setSettings({ 'infraLsp.keys': 'snake', 'infraLsp.python': '${workspaceFolder}/.venv' });
  await editor.open('snake.py');
  await editor.run('infra-lsp: Migrate This File to Dicts');
  await editor.expectText(withSnake);
  assert.equal(editor.log().match(/Starting /g).length, 1);
});

test('a wrong setting gets a notice, and the checks go on', async (editor) => {
  await editor.setSettings({ 'infraLsp.select': ['unknown-kye'], 'infraLsp.keys': 'kebab', 'infraLsp.python': './nowhere' });
  editor.write('wrong.py', healthCheck('{"requestPth": "/healthz"}'));
  await editor.open('wrong.py');
  for (const word of [/unknown-kye/, /kebab/, /nowhere/]) {
    await editor.notifications(word);
  }
  await editor.code.locator('.squiggly-error').waitFor();
});

test('an unset key style stays unset, so a type checker decides it', async (editor) => {
  await editor.setSettings({ 'infraLsp.keys': 'camel' });
  await editor.setSettings({});
  await editor.page.getByRole('treeitem', { name: 'checked', exact: true }).click();
  await editor.open('typed.py');
  await editor.run('infra-lsp: Migrate This File to Dicts');
  await editor.expectText(withSnake);
});

test('the notice of a missing SDK leads to the setting, in a remote window', async (editor) => {
  await editor.forgetNotifications();
  await editor.open('absent.py');
  await editor.notifications(/pulumi_absent is not installed in \.venv [^`]*infraLsp\.python/);
  await editor.pressInNotification('Open Setting');
  await editor.setting('infraLsp.python').waitFor();
});

test('the report shows the SDKs found', async (editor) => {
  await editor.open('hover.py');
  await editor.run('infra-lsp: Show the SDKs Found');
  await eventually(async () => assert.match(await editor.text(), /gcp +10\.2\.0/));
});

test('the log opens', async (editor) => {
  await editor.run('infra-lsp: Show the Log');
  await editor.page.locator('.panel .view-line', { hasText: 'Starting' }).waitFor();
});

test('the walkthrough opens with its picture', async (editor) => {
  await editor.run('Welcome: Open Walkthrough');
  await editor.pick('Get started with infra-lsp').click();
  const picture = editor.page.getByAltText('The language status names an SDK');
  await eventually(async () => assert.ok(await picture.evaluate((image) => image.naturalWidth > 0)));
});

test('the walkthrough stays in sight beside the report', async (editor) => {
  const button = editor.page.locator('.gettingStartedContainer').getByRole('button', { name: 'Show the SDKs Found' });
  await button.click();
  await eventually(async () => assert.match(await editor.text(), /gcp +10\.2\.0/));
  await button.waitFor();
});
