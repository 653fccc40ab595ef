// The resource graph.

import assert from 'node:assert/strict';
import { Graph } from './support/graph.mjs';
import { sdk, shop } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { eventually } from './support/tools.mjs';

const test = suite({ sdk, files: shop, viewport: { width: 1500, height: 800 }, settings: { 'workbench.colorTheme': 'Dark Modern' } });

const top = ['main', 'edge', 'orders', 'billing', 'backups'];
const all = [...top, 'billing > billing-failed', 'billing > billing-inbox'];

test('the graph shows resources, components and dependencies', async (editor) => {
  const graph = new Graph(editor);
  await editor.open('__main__.py');
  await editor.page.locator('.editor-actions').getByRole('button', { name: 'Show the Resource Graph' }).click();
  await graph.expect(all);
  await graph.expect(['backups'], '.uncertain');
  assert.deepEqual(await graph.arrows(), ['billing -> orders', 'billing-inbox -> billing-failed', 'edge -> main']);
  await graph.box('billing-inbox').hover();
  await graph.expect(['orders', 'billing > billing-failed'], '.related');
});

test('a component folds, and stays folded while the graph follows an unsaved edit', async (editor) => {
  const graph = new Graph(editor);
  await graph.press('Fold billing');
  await graph.expect(top);
  await graph.open('orders');
  await editor.page.locator('.statusbar').getByText('Ln 9, Col 10').waitFor();
  await editor.moveAfter('Topic("orders');
  await editor.keyboard.type('2');
  await graph.expect(top.with(2, 'orders2'));
  await editor.run('File: Revert File');
  await graph.press('Unfold billing');
  await graph.expect(all);
});

test('a click opens the line in another file, beside the graph', async (editor) => {
  const graph = new Graph(editor);
  await graph.open('billing-failed');
  await editor.code.locator('.monaco-editor.focused[data-uri$="/services.py"]').waitFor();
  await editor.page.locator('.statusbar').getByText('Ln 9, Col 18').waitFor();
  await graph.box('billing').waitFor();
});

test('choosing a stack settles the tests on its name', async (editor) => {
  const graph = new Graph(editor);
  await graph.page.getByLabel('Stack').selectOption('dev');
  await graph.expect(all.filter((name) => name !== 'backups'));
  await graph.page.getByLabel('Stack').selectOption('prod');
  await graph.expect(all);
  await graph.expect([], '.uncertain');
});

test('the graph takes the colours of a light theme', async (editor) => {
  const name = new Graph(editor).box('main').locator('.name');
  const red = () => name.evaluate((element) => Number(/\d+/.exec(globalThis.getComputedStyle(element).color)));
  assert.ok((await red()) > 128);
  await editor.setSettings({ 'workbench.colorTheme': 'Light Modern' });
  await eventually(async () => assert.ok((await red()) < 128));
});

test('names stay text, and a syntax error is noted', async (editor) => {
  const graph = new Graph(editor);
  const name = '<img src=x onerror=alert(1)></span>"&amp;';
  editor.write('__main__.py', `from pulumi_gcp import pubsub\npubsub.Topic('${name}')\ndef (\n`);
  await graph.expect([name]);
  await graph.footer(/__main__\.py: syntax error/);
  assert.equal(await graph.page.locator('img').count(), 0);
});

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('');

test('five hundred resources unfold, and one of them is found', async (editor) => {
  const graph = new Graph(editor);
  const topic = (i) => `t${i} = pubsub.Topic("topic${i}")\n`;
  const service = (i) => `Service("service${i}", t${i % 20})\n`;
  editor.write('__main__.py', `from pulumi_gcp import pubsub\nfrom services import Service\n${lines(20, topic)}${lines(160, service)}`);
  await graph.footer('500 resources');
  await graph.press('Unfold All');
  await eventually(async () => assert.equal((await graph.names()).length, 500));
  await graph.press('Fold All');
  await eventually(async () => assert.equal((await graph.names()).length, 180));
  await graph.press('Fit');
  await graph.page.getByLabel('Find a resource').fill('service137 subscription');
  await graph.footer('1 of 500 resources');
  await editor.keyboard.press('Enter');
  await graph.expect(['service137 > service137-inbox'], '.current');
  await eventually(async () => {
    const [found, view] = [await graph.box('service137-inbox').boundingBox(), await graph.page.locator('main').boundingBox()];
    assert.ok(found.height > 30 && found.x >= view.x && found.x < view.x + view.width && found.y >= view.y && found.y < view.y + view.height);
  });
});

test('a chain of five hundred that share a dependency has one arrow for each', async (editor) => {
  const graph = new Graph(editor);
  const link = (i) => `t${i + 1} = pubsub.Topic("link${i + 1}", labels={"first": t0.id, "last": t${i}.id})\n`;
  editor.write('__main__.py', `from pulumi_gcp import pubsub\nt0 = pubsub.Topic("link0")\n${lines(499, link)}`);
  await graph.box('link499').waitFor();
  assert.deepEqual(await graph.arrows(), Array.from({ length: 499 }, (_, i) => `link${i + 1} -> link${i}`).sort());
});
