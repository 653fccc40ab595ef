// What a user does and sees in a VS Code window. Selectors of the workbench belong here.

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from './tools.mjs';

/** For a gesture that VS Code drops while it is busy: wait this long, then make it again. */
const briefly = { timeout: 5000 };

export class Editor {
  constructor(page, project, log) {
    this.page = page;
    this.keyboard = page.keyboard;
    this.project = project;
    this.log = log;
    this.code = page.locator('.editor-group-container.active .editor-instance');
    this.preview = page.locator('.bulk-edit-panel');
  }

  /** A project file's text on disk. */
  read(name) {
    return fs.readFileSync(path.join(this.project, name), 'utf8');
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.project, name)), { recursive: true });
    fs.writeFileSync(path.join(this.project, name), text);
  }

  /** Opens a file from the explorer, and leaves the keyboard in it. */
  async open(name) {
    await this.keyboard.press('Escape');
    await eventually(async () => {
      await this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true }).dblclick(briefly);
      await this.code.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor(briefly);
    });
  }

  /**
   * Replaces the workspace's settings, and saves them as a user would. VS Code applies them a
   * moment later and all at once, so a new window title among them shows when.
   */
  async setSettings(settings) {
    const title = randomUUID();
    await this.run('Preferences: Open Workspace Settings (JSON)');
    await this.code.locator('.monaco-editor.focused[data-uri$="/settings.json"]').waitFor();
    await this.keyboard.press('ControlOrMeta+a');
    await this.paste(JSON.stringify({ ...settings, 'window.title': title }));
    await this.save();
    await eventually(async () => assert.equal(await this.page.title(), title));
  }

  /** A setting's row in the settings editor. */
  setting(name) {
    return this.page.locator(`.settings-editor .setting-item-contents[data-key="${name}"]`);
  }

  async trustWorkspace() {
    // The palette may lack this command in a window that has just opened.
    await this.page.locator('[id="status.workspaceTrust"]').click();
    const dialog = this.page.locator('.monaco-modal-editor-block');
    const trusted = dialog.locator('.workspace-trust-trusted');
    // The dialog replaces its buttons whenever it hears of an extension or a setting.
    await eventually(async () => {
      if (!(await trusted.isVisible())) {
        await dialog.getByRole('button', { name: /^Trust\b/ }).first().click(briefly);
        await trusted.waitFor(briefly);
      }
    });
    await dialog.getByRole('button', { name: /^Close/ }).first().click();
    await dialog.waitFor({ state: 'detached' });
  }

  async paste(text) {
    await this.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await this.page.evaluate((value) => globalThis.navigator.clipboard.writeText(value), text);
    await this.keyboard.press('ControlOrMeta+v');
    await this.dirtyTab().waitFor();
  }

  dirtyTab() {
    return this.page.locator('.tab.active.dirty');
  }

  async save() {
    await this.keyboard.press('ControlOrMeta+s');
    await this.dirtyTab().waitFor({ state: 'detached' });
  }

  /** Runs a command from the palette. */
  async run(title) {
    const row = this.page.locator('.quick-input-list .monaco-list-row.focused', { hasText: title });
    const input = this.page.locator('.quick-input-box input');
    await eventually(async () => {
      await this.keyboard.press('F1');
      // The palette looks for commands only when its text changes.
      await input.fill('>', briefly);
      await input.fill(`>${title}`, briefly);
      await row.waitFor(briefly);
    });
    await this.keyboard.press('Enter');
  }

  /** A row of the open quick pick. */
  pick(text) {
    return this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  }

  /** The text in the active editor, which must fit on the screen. */
  async text() {
    const lines = await this.code.locator('.view-line').evaluateAll((elements) =>
      elements.sort((a, b) => a.offsetTop - b.offsetTop).map((element) => element.textContent),
    );
    return lines.join('\n').replaceAll('\u00a0', ' ');
  }

  async expectText(want) {
    await eventually(async () => assert.equal(await this.text(), want));
  }

  /** Puts the cursor just after the first occurrence of some text. */
  async moveAfter(text) {
    const lines = await eventually(async () => {
      const all = await this.text();
      assert.ok(all.includes(text), `${text} is not in\n${all}`);
      return all.slice(0, all.indexOf(text) + text.length).split('\n');
    });
    const [line, column] = [lines.length, lines.at(-1).length + 1];
    await this.keyboard.press('Control+g');
    await this.page.locator('.quick-input-box input').fill(`:${line}:${column}`);
    await this.pick(`line ${line}`).click();
    await this.page.locator('.statusbar').getByText(`Ln ${line}, Col ${column}`).waitFor();
  }

  suggestion(text) {
    return this.page.locator('.suggest-widget.visible .monaco-list-row', { hasText: text }).first();
  }

  /** Accepts a suggestion with Enter, once it is the selected one. */
  async accept(text) {
    await this.page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: text }).waitFor();
    await this.keyboard.press('Enter');
  }

  /** Points at a word until its hover shows some text, and returns all of the hover's. */
  hover(word, text) {
    return eventually(async () => {
      await this.page.mouse.move(0, 0);
      await this.code.locator('.view-line').getByText(word).first().hover(briefly);
      return this.code.locator('.monaco-hover:visible', { hasText: text }).innerText(briefly);
    });
  }

  /** Opens the light bulb's menu at the cursor, and returns the row of an action. */
  async codeAction(title) {
    const row = this.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
    await eventually(async () => {
      await this.keyboard.press('Escape');
      await this.keyboard.press('ControlOrMeta+.');
      await row.waitFor(briefly);
    });
    return row;
  }

  async applyCodeAction(title) {
    const box = await (await this.codeAction(title)).boundingBox();
    // The menu ignores the pointer until it has moved.
    await this.page.mouse.move(box.x + 40, box.y + box.height / 2, { steps: 3 });
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  /** Renames what is at the cursor, which the box must offer as `from`. */
  async rename(from, to) {
    const input = this.page.locator('.rename-box input:visible');
    await eventually(async () => {
      await this.keyboard.press('Escape');
      await this.keyboard.press('F2');
      assert.equal(await input.inputValue(briefly), from);
    });
    await input.fill(to);
    await input.press('Enter');
  }

  /** Asks for a rename at the cursor until the editor gives a reason against it that has some text. */
  async expectRefusal(text) {
    await eventually(async () => {
      await this.keyboard.press('Escape');
      await this.keyboard.press('F2');
      await this.page.locator('.monaco-editor-overlaymessage', { hasText: text }).waitFor(briefly);
    });
  }

  /** Peeks at the references of what is at the cursor, until they are in exactly these files. */
  async expectReferences(...files) {
    await eventually(async () => {
      await this.keyboard.press('Escape');
      await this.run('Peek References');
      await this.page.locator('.reference-zone-widget .ref-tree .monaco-list-row').first().waitFor(briefly);
      assert.deepEqual(await this.peekedFiles(), files);
    });
    await this.closePeek();
  }

  /** The files that the peek view lists, each as "folder/name". With one file it lists only the lines. */
  async peekedFiles() {
    const labels = await this.page.locator('.reference-zone-widget .reference-file').evaluateAll((rows) =>
      rows.map((row) => [row.querySelector('.label-description')?.textContent, row.querySelector('.label-name').textContent]),
    );
    return labels.map((parts) => parts.filter(Boolean).join('/')).sort();
  }

  /** Closes the peek view, and leaves the keyboard in the editor. */
  async closePeek() {
    await this.page.locator('.reference-zone-widget').getByRole('button', { name: /^Close/ }).click();
    await this.page.locator('.reference-zone-widget').waitFor({ state: 'detached' });
    await this.run('View: Focus Active Editor Group');
    await this.code.locator('.monaco-editor.focused').waitFor();
  }

  lens(text) {
    return this.code.locator('.codelens-decoration', { hasText: text }).getByText(text);
  }

  /** Saves all files until those on disk have these texts. */
  async expectSaved(files) {
    await eventually(async () => {
      await this.run('File: Save All Files');
      assert.deepEqual(Object.fromEntries(Object.keys(files).map((name) => [name, this.read(name)])), files);
    });
  }

  /** Opens a file by its path, and leaves the keyboard in it. */
  async openPath(name) {
    await eventually(async () => {
      await this.keyboard.press('Escape');
      await this.keyboard.press('ControlOrMeta+p');
      await this.page.locator('.quick-input-box input').fill(path.join(this.project, name), briefly);
      await this.pick(path.basename(name)).click(briefly);
      await this.code.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor(briefly);
    });
  }

  /** Opens the language status until it matches, and returns its text. */
  status(pattern) {
    return eventually(async () => {
      await this.page.mouse.move(0, 0);
      await this.statusButton().click(briefly);
      const text = await this.page.locator('.monaco-hover', { has: this.page.locator('.hover-language-status') }).innerText(briefly);
      assert.match(text, pattern);
      return text;
    });
  }

  /** The braces beside the language mode, which are there while the file has a status item. */
  statusButton() {
    return this.page.locator('[id="status.languageStatus"]');
  }

  /** Waits for a notification of the extension's that matches, and returns all since forgetNotifications. */
  notifications(pattern) {
    return eventually(async () => {
      const all = await this.page.evaluate(() => globalThis.announced);
      const ours = all.filter((text) => /^(Error|Warning|Info): .*infra-lsp/.test(text));
      assert.match(ours.join('\n'), pattern);
      return ours;
    });
  }

  async forgetNotifications() {
    await this.page.evaluate(() => (globalThis.announced = []));
  }

  /** Presses a button of the newest notification that has it, in the list where none times out. */
  async pressInNotification(title) {
    await this.run('Notifications: Show Notifications');
    await this.page.locator('.notifications-center').getByRole('button', { name: title }).first().click();
  }
}

/**
 * Runs in the page, and records what VS Code announces to screen readers. That has every
 * notification, whereas the screen merges equal ones and would hide a repeat.
 */
export function recordAnnouncements() {
  globalThis.announced = [];
  const observer = new globalThis.MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.classList?.contains('monaco-alert')) {
        globalThis.announced.push(...[...addedNodes].map((node) => node.textContent));
      }
    }
  });
  observer.observe(globalThis.document, { childList: true, subtree: true });
}
