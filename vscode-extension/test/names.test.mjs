// References and rename for a project's own names, with a real Python language server beside ours.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { sdk } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { built, extensionRoot, eventually, virtualenv } from './support/tools.mjs';

async function packPythonServer() {
  const source = path.join(extensionRoot, 'test/support/python-server');
  const [cwd, packagePath] = [built('python-server'), built('python-server.vsix')];
  await build({
    entryPoints: [path.join(source, 'extension.cjs')],
    outfile: path.join(cwd, 'bundle.cjs'),
    bundle: true,
    platform: 'node',
    external: ['vscode'],
    define: { 'process.env.TY': JSON.stringify(path.join(virtualenv('peers'), 'bin/ty')) },
  });
  fs.copyFileSync(path.join(source, 'package.json'), path.join(cwd, 'package.json'));
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return [packagePath];
}

const network = (key, output, variable) => `import pulumi

${variable} = pulumi.Config().require("${key}")
pulumi.export("${output}", ${variable})
pulumi.export("tags", {"team": "core"})
`;
const app = (output) => `import pulumi

network = pulumi.StackReference("acme/network/dev")
pulumi.export("range", network.require_output("${output}"))
pulumi.export("all_tags", network.require_output("tags"))
`;
const stack = (key) => `config:\n  network:${key}: 10.0.0.0/16\n`;
const bucket = 'import pulumi\nimport pulumi_gcp as gcp\n\ngcp.storage.Bucket("logs", location="US")\n';

const test = suite({
  sdk,
  extensions: packPythonServer,
  // The hints of ty would count as text of the line.
  settings: { 'editor.inlayHints.enabled': 'off' },
  files: {
    'app/Pulumi.yaml': 'name: app\nruntime: python\n',
    'app/__main__.py': app('block'),
    'network/Pulumi.yaml': 'name: network\nruntime: python\n',
    'network/Pulumi.dev.yaml': stack('cidr'),
    'network/__main__.py': network('cidr', 'block', 'value'),
    'store/Pulumi.yaml': 'name: store\nruntime: python\n',
    'store/__main__.py': bucket,
  },
});

test('the lens of an export names its reader, and peeks at the read', async (editor) => {
  await editor.openPath('network/__main__.py');
  await eventually(async () => {
    // Both exports have this lens, and the page may hold the two in either order.
    await editor.lens('Read by app').first().click({ timeout: 5000 });
    await editor.page.locator('.reference-zone-widget .ref-tree', { hasText: /require_output\("(block|tags)"\)/ }).waitFor({ timeout: 5000 });
  });
  await editor.closePeek();
});

test('a stack output has references, and its rename reaches the reader and gives the order', async (editor) => {
  await editor.moveAfter('"blo');
  await editor.expectReferences('app/__main__.py', 'network/__main__.py');
  await editor.rename('block', 'cidr_block');
  await editor.expectSaved({ 'app/__main__.py': app('cidr_block'), 'network/__main__.py': network('cidr', 'cidr_block', 'value') });
  assert.match((await editor.notifications(/Deploy/)).join(), /Deploy "network" first, then "app"/);
});

test('a rename that would leave a reader behind is refused, with the reason', async (editor) => {
  await editor.moveAfter('"te');
  await editor.expectRefusal('uses tags as a whole');
});

test('a config key has references, and its rename reaches the stack file', async (editor) => {
  await editor.moveAfter('require("ci');
  await editor.expectReferences('network/Pulumi.dev.yaml', 'network/__main__.py');
  await editor.rename('cidr', 'range');
  await editor.expectSaved({ 'network/Pulumi.dev.yaml': stack('range'), 'network/__main__.py': network('range', 'cidr_block', 'value') });
});

test('the Python server still renames a variable', async (editor) => {
  await editor.moveAfter('val');
  await editor.rename('value', 'addresses');
  await editor.expectSaved({ 'network/__main__.py': network('range', 'cidr_block', 'addresses') });
});

test('the rename of a resource adds its alias', async (editor) => {
  await editor.openPath('store/__main__.py');
  await editor.moveAfter('"lo');
  await editor.rename('logs', 'audit');
  await eventually(async () => assert.match(await editor.text(), /Bucket\("audit",.*aliases=\[pulumi\.Alias\(name="logs"\)\]/s));
});
