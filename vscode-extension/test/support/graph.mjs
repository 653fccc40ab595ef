// What a user does and sees in the resource graph. Selectors of its page belong here.

import assert from 'node:assert/strict';
import { eventually } from './tools.mjs';

export class Graph {
  constructor(editor) {
    this.page = editor.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  /** The box of a resource, by its name. */
  box(name) {
    return this.page.locator('.name').getByText(name, { exact: true }).locator('xpath=../../..');
  }

  /** Clicks a resource's name. */
  open(name) {
    return this.page.locator('.name').getByText(name, { exact: true }).click();
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  /** The names in sight, each after those of the frames around it. `selector` narrows the boxes down. */
  names(selector = '') {
    return this.page.locator(`.box${selector}`).evaluateAll((boxes) => {
      const path = (box) => (box ? [...path(box.parentElement.closest('.box')), box.querySelector('.name').textContent] : []);
      return boxes.map((box) => path(box).join(' > ')).sort();
    });
  }

  expect(names, selector) {
    return eventually(async () => assert.deepEqual(await this.names(selector), [...names].sort()));
  }

  /** Each arrow, as the names at its ends. */
  arrows() {
    return this.page.locator('path').evaluateAll((paths) => {
      const boxes = [...globalThis.document.querySelectorAll('.box')];
      const name = (id) => boxes.find((box) => box.dataset.id === id).querySelector('.name').textContent;
      return paths.map(({ dataset }) => `${name(dataset.from)} -> ${name(dataset.to)}`).sort();
    });
  }

  footer(text) {
    return this.page.locator('footer').getByText(text).waitFor();
  }
}
