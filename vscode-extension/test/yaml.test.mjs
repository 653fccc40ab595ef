// A Pulumi YAML program, beside files that only look like one.

import assert from 'node:assert/strict';
import { sdk } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { eventually } from './support/tools.mjs';

const head = 'name: site\nruntime: yaml\n';
const bucket = (key, more) => `resources:\n  ${key}:\n    type: gcp:storage:Bucket\n${more}`;
const located = '    properties:\n      location: EU\n';

const test = suite({
  sdk,
  files: {
    'Main.yaml': bucket('other', ''),
    'compose.yaml': bucket('other', ''),
    'site/Pulumi.yaml': head + bucket('bucket', `${located}      forceDestory: true\noutputs:\n  url: \${bucket.url}\n`),
    'fresh/Pulumi.yaml': head,
    'fresh/Main.yaml': bucket('bucket', ''),
  },
});

test('other YAML starts no server', async (editor) => {
  await editor.open('compose.yaml');
  await editor.open('Main.yaml');
  assert.doesNotMatch(editor.log(), /Starting/);
});

test('an input comes with its required fields, at the right indentation', async (editor) => {
  await editor.openPath('fresh/Main.yaml');
  await eventually(() => assert.match(editor.log(), /Starting/));
  await editor.status(/gcp 10\.2\.0/);
  await editor.moveAfter('storage:Bucket');
  await editor.keyboard.type('\nprop');
  await editor.accept('properties');
  await editor.keyboard.type('EU');
  await editor.expectText(bucket('bucket', located));
});

test('an input that has known values lists them', async (editor) => {
  await editor.keyboard.press('Escape');
  await editor.keyboard.type('\nforceD');
  await editor.accept('forceDestroy');
  await editor.accept('true');
  await editor.expectText(bucket('bucket', `${located}      forceDestroy: true\n`));
});

test('hover, a quick fix and a rename that keeps the URN', async (editor) => {
  await editor.openPath('site/Pulumi.yaml');
  await editor.hover('location', 'location: string');
  await editor.moveAfter('forceDes');
  await editor.applyCodeAction('Change to "forceDestroy"');
  await editor.moveAfter('  buck');
  await editor.rename('bucket', 'logs');
  await editor.expectText(head + bucket('logs', `    name: bucket\n${located}      forceDestroy: true\noutputs:\n  url: \${logs.url}\n`));
});
