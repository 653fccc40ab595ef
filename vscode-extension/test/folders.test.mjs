// A multi-root workspace whose folders have different versions of the SDK, and settings of their own.

import { projectFile, sdk, withArgs, withCamel, withSnake } from './support/programs.mjs';
import { suite } from './support/suite.mjs';

const test = suite({
  folders: { newer: sdk, older: 'gcp-7.30.0' },
  files: {
    'newer/.vscode/settings.json': JSON.stringify({ 'infraLsp.python': 'env', 'infraLsp.keys': 'snake' }),
    'newer/Pulumi.yaml': projectFile,
    'newer/first.py': withArgs,
    'older/.vscode/settings.json': JSON.stringify({ 'infraLsp.python': '${workspaceFolder}/env' }),
    'older/Pulumi.yaml': projectFile,
    'older/second.py': withArgs,
  },
});

test('each folder of a workspace has its own SDK', async (editor) => {
  await editor.open('first.py');
  await editor.status(/gcp 10\.2\.0/);
  await editor.open('second.py');
  await editor.status(/gcp 7\.30\.0/);
});

test('each folder of a workspace has its own key style', async (editor) => {
  for (const [name, migrated] of Object.entries({ 'first.py': withSnake, 'second.py': withCamel })) {
    await editor.open(name);
    await editor.run('infra-lsp: Migrate This File to Dicts');
    await editor.expectText(migrated);
  }
});
