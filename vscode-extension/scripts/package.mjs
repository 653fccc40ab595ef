// Packs the extension and one server binary into a .vsix. It works in a temporary folder, so the
// work tree stays clean and several targets can be packed at once.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const targets = ['linux', 'darwin', 'win32'].flatMap((system) => [`${system}-x64`, `${system}-arm64`]);
const usage = `usage: npm run package -- --target ${targets.join('|')} --binary PATH --version X.Y.Z --out FILE.vsix [--notices FILE]`;

/** @typedef {{target: string, binary: string, version: string, out: string, notices?: string}} Options */

/** @returns {Options} */
function readOptions() {
  const text = /** @type {const} */ ({ type: 'string' });
  const options = { target: text, binary: text, version: text, out: text, notices: text };
  const { target, binary, version, out, notices } = parseArgs({ options }).values;
  if (!target || !targets.includes(target) || !binary || !version || !out) {
    throw new Error(usage);
  }
  return { target, binary: path.resolve(binary), version, out: path.resolve(out), notices };
}

/**
 * Bundles the sources into the stage, with the licences of the packages that went in.
 * @param {string} stage
 */
async function bundle(stage) {
  const common = { absWorkingDir: root, outdir: path.join(stage, 'dist'), bundle: true, minify: true, metafile: true };
  const results = await Promise.all([
    build({ ...common, entryPoints: ['src/extension.ts'], keepNames: true, platform: 'node', target: 'node20', external: ['vscode'] }),
    build({
      ...common,
      entryPoints: [
        { in: 'webview/graph.ts', out: 'graph' },
        { in: 'webview/graph.css', out: 'graph' },
        { in: 'elkjs/lib/elk-worker.min.js', out: 'layout' },
      ],
      target: 'chrome122',
    }),
  ]);
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  const folders = inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  fs.writeFileSync(path.join(stage, 'dist/licenses.txt'), [...new Set(folders)].sort().map(licenseOf).join('\n\n'));
}

/** @param {string} folder a package's, relative to the root */
function licenseOf(folder) {
  const file = fs.readdirSync(path.join(root, folder)).find((name) => /^licen[sc]e/i.test(name));
  if (!file) {
    throw new Error(`${folder} has no licence file`);
  }
  const read = (/** @type {string} */ name) => fs.readFileSync(path.join(root, folder, name), 'utf8');
  // The Eclipse Public License asks that a binary say where its source is.
  const { name, version, repository } = JSON.parse(read('package.json'));
  return `${name} ${version}\nSource: ${repository?.url ?? repository}\n\n${read(file)}`;
}

/**
 * Copies everything but the code into the stage, and returns the manifest.
 * @param {string} stage
 * @param {Options} options
 */
function copyFiles(stage, { target, binary, version, notices }) {
  for (const name of ['README.md', 'media', 'walkthrough', '../LICENSE']) {
    fs.cpSync(path.join(root, name), path.join(stage, path.basename(name)), { recursive: true });
  }
  const server = path.join(stage, 'bin', target.startsWith('win32') ? 'infra-lsp.exe' : 'infra-lsp');
  fs.cpSync(binary, server, { dereference: true });
  fs.chmodSync(server, 0o755);
  if (notices) {
    fs.cpSync(notices, path.join(stage, 'bin/licenses.txt'));
  }

  const source = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const manifest = { ...source, version, scripts: undefined, dependencies: undefined, devDependencies: undefined };
  fs.writeFileSync(path.join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
  fs.writeFileSync(path.join(stage, '.vscodeignore'), 'media/*.svg\n');
  return manifest;
}

/** @param {Options} options */
async function pack(options) {
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'infra-lsp-vsix-'));
  try {
    const { repository } = copyFiles(stage, options);
    await bundle(stage);
    fs.mkdirSync(path.dirname(options.out), { recursive: true });
    // VS Code shows a README's images only from the web.
    const home = repository.url.replace(/\.git$/, '');
    await createVSIX({
      cwd: stage,
      target: options.target,
      packagePath: options.out,
      dependencies: false,
      baseContentUrl: `${home}/blob/HEAD/${repository.directory}`,
      baseImagesUrl: `${home}/raw/HEAD/${repository.directory}`,
    });
  } finally {
    fs.rmSync(stage, { recursive: true, force: true });
  }
}

try {
  await pack(readOptions());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
