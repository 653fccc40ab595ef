// One VS Code window on a fresh project, shared by the tests of a file.

import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';
import { startCodeServer } from './code-server.mjs';
import { Editor, recordAnnouncements } from './editor.mjs';
import { built, extensionRoot, timeout, tool, virtualenv } from './tools.mjs';

const browserFlags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const userSettings = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.wordBasedSuggestions': 'off',
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'workbench.editor.enablePreview': false,
  'workbench.editor.useModal': 'off',
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

/**
 * Opens the window before the file's tests, and returns the function that declares one. Each test
 * is given the Editor, and leaves a screenshot and the log in test-results. A failure leaves the
 * window in an unknown state, so the tests after it fail at once and name it.
 *
 * `files` are the project's, `sdk` names the pinned environment to link as its .venv, and
 * `extensions` returns the paths of more packages to install. `folders` makes the window a multi-root
 * workspace of those subfolders, each with its pinned environment linked as `env`.
 */
export function suite({ files, sdk, folders, settings, extensions = () => [], askForTrust = false, viewport, deviceScaleFactor }) {
  let server, browser, editor, firstFailure;

  before(async () => {
    const home = fs.mkdtempSync(built('home-'));
    const project = path.join(home, 'web');
    writeFiles(project, files);
    // A remote window takes settings that name paths from the machine's file only.
    const json = JSON.stringify({ ...userSettings, ...settings });
    writeFiles(home, { 'data/User/settings.json': json, 'data/Machine/settings.json': json });
    if (sdk) {
      fs.symlinkSync(virtualenv(sdk), path.join(project, '.venv'));
    }
    let address = `?folder=${encodeURIComponent(project)}`;
    if (folders) {
      for (const [name, environment] of Object.entries(folders)) {
        fs.symlinkSync(virtualenv(environment), path.join(project, name, 'env'));
      }
      writeFiles(project, { 'all.code-workspace': JSON.stringify({ folders: Object.keys(folders).map((name) => ({ path: name })) }) });
      address = `?workspace=${encodeURIComponent(path.join(project, 'all.code-workspace'))}`;
    }
    server = await startCodeServer(home, { extensions: await extensions(), askForTrust });
    browser = await chromium.launch({ executablePath: tool('chromium'), args: browserFlags, timeout });
    const page = await browser.newPage({ viewport: viewport ?? { width: 1280, height: 800 }, deviceScaleFactor });
    page.setDefaultTimeout(timeout);
    await page.addInitScript(recordAnnouncements);
    await page.goto(server.url + address);
    editor = new Editor(page, project, server.log);
  });

  after(async () => {
    await browser?.close();
    await server?.stop();
  });

  return (name, body) =>
    test(name, async () => {
      if (firstFailure) {
        throw firstFailure;
      }
      try {
        await body(editor);
      } catch (cause) {
        firstFailure = new Error(`Not run, because "${name}" failed in this window.`, { cause });
        throw cause;
      } finally {
        const results = path.join(extensionRoot, 'test-results');
        const stem = name.replace(/\W+/g, '-');
        writeFiles(results, { [`${stem}.log`]: server.log() });
        await editor.page.screenshot({ path: path.join(results, `${stem}.png`) });
      }
    });
}

/** Writes files under a folder. One that starts with "#!" is executable. */
function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}
