// Takes the pictures of the README and the walkthrough: npm run screenshots.

import fs from 'node:fs';
import path from 'node:path';
import { Graph } from './support/graph.mjs';
import { healthCheck, sdk, shop, withCamel } from './support/programs.mjs';
import { suite } from './support/suite.mjs';
import { extensionRoot, repositoryRoot } from './support/tools.mjs';

const demo = (name) => [name, fs.readFileSync(path.join(repositoryRoot, 'examples/demo', name), 'utf8')];
const size = { width: 1200, height: 640 };

const picture = suite({
  sdk,
  viewport: size,
  deviceScaleFactor: 2,
  settings: { 'breadcrumbs.enabled': false, 'editor.hover.above': false, 'workbench.colorTheme': 'Dark Modern' },
  files: {
    ...Object.fromEntries(['Pulumi.yaml', '__main__.py', 'network.py'].map(demo)),
    'health.py': withCamel,
    'web.py': healthCheck(''),
    ...Object.fromEntries(Object.entries(shop).map(([name, text]) => [`shop/${name}`, text])),
  },
});

/** The walkthrough has a column of about 450 pixels for a picture, so its pictures are no wider. */
const narrow = 450;

/** A part of the window is taken at twice the size, to stay sharp. */
const shoot = (editor, name, clip) =>
  editor.page.screenshot({ path: path.join(extensionRoot, 'media', name), clip, scale: clip ? 'device' : 'css', animations: 'disabled' });

/** The top of the active editor, without the title bar, the explorer and the scroll bar. */
async function editorTop(editor, height) {
  const box = await editor.code.boundingBox();
  return { ...box, width: box.width - 16, height };
}

picture('status', async (editor) => {
  await editor.open('health.py');
  await editor.status(/gcp/);
  await shoot(editor, 'status.png', { x: size.width - narrow, y: size.height - 110, width: narrow, height: 110 });
});

picture('hover', async (editor) => {
  await editor.open('health.py');
  await editor.hover('requestPath', 'The request path');
  await shoot(editor, 'hover.png', await editorTop(editor, 245));
});

picture('completion', async (editor) => {
  await editor.open('web.py');
  await editor.moveAfter('http_health_check=');
  await editor.keyboard.type('{"');
  await editor.suggestion('requestPath').waitFor();
  const top = await editorTop(editor, 245);
  await shoot(editor, 'completion.png', { ...top, x: top.x + 56, width: narrow });
  await editor.run('File: Revert File');
});

picture('preview', async (editor) => {
  await editor.run('View: Close All Editors');
  await editor.run('infra-lsp: Migrate the Workspace to Dicts');
  await editor.preview.getByText('network.py').click();
  await editor.page.locator('.char-insert').first().waitFor();
  await shoot(editor, 'preview.png');
  const line = await editor.page.locator('.view-line', { hasText: /web_ports.=.\[F/ }).first().boundingBox();
  await shoot(editor, 'diff.png', { x: line.x + 52, y: line.y - 104, width: narrow, height: 152 });
  await editor.preview.getByRole('button', { name: 'Discard' }).click();
});

picture('graph', async (editor) => {
  const graph = new Graph(editor);
  await editor.run('View: Close All Editors');
  await editor.openPath('shop/__main__.py');
  await editor.run('View: Toggle Primary Side Bar Visibility');
  await editor.run('infra-lsp: Show the Resource Graph');
  await graph.footer('7 resources');
  await graph.open('orders');
  await editor.page.locator('.statusbar').getByText('Ln 9,').waitFor();
  await shoot(editor, 'graph.png');
  await editor.page.mouse.move(0, 0);
  await shoot(editor, 'resources.png', await graph.page.locator('#canvas').boundingBox());
});
