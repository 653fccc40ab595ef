// The page of the resource graph: what is folded, found and pointed at.

import type { PageMessage, Scene } from '../src/graph-messages';
import { draw, element, measurer } from './draw';
import { Layouter, outline } from './layout';
import { ancestors, type Node, Tree } from './tree';
import { Viewport } from './viewport';

/** A graph of more resources starts with its components folded. */
const foldAbove = 60;

const host = acquireVsCodeApi();
const send = (message: PageMessage): void => host.postMessage(message);
const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const programs = part('program') as HTMLSelectElement;
const stacks = part('stack') as HTMLSelectElement;
const find = part('find') as HTMLInputElement;
const graph = part('graph');
const viewport = new Viewport(part('viewport'), part('canvas'), graph);
const layouter = new Layouter(document.body.dataset.worker ?? '');

let scene: Scene | undefined;
let tree = new Tree([]);
let boxes = new Map<Node, HTMLElement>();
/** Whether components are open, unless `toggled` has their id. Unset until the program has resources. */
let openByDefault: boolean | undefined;
const toggled = new Set<string>();
let matches: Node[] = [];
let current = -1;
let drawings = 0;

const isOpen = (node: Node): boolean => node.size > 0 && openByDefault !== toggled.has(node.resource.id);

function toggle({ resource: { id } }: Node): void {
  if (!toggled.delete(id)) {
    toggled.add(id);
  }
}

/** The box of a node, or of the folded component that hides it. */
function boxOf(node: Node): HTMLElement | undefined {
  return boxes.get(node) ?? (node.parent && boxOf(node.parent));
}

function nodeAt(target: EventTarget | null): Node | undefined {
  const id = target instanceof Element ? target.closest('.heading')?.parentElement?.dataset.id : undefined;
  return id === undefined ? undefined : tree.nodes.get(id);
}

function receive(next: Scene): void {
  if (JSON.stringify(next) === JSON.stringify(scene)) {
    return;
  }
  if (next.program !== '' && next.program !== scene?.program) {
    openByDefault = undefined;
    toggled.clear();
    viewport.reset();
  }
  scene = next;
  tree = new Tree(next.resources);
  if (next.resources.length > 0) {
    openByDefault ??= next.resources.length <= foldAbove;
  }
  const names = next.programs.find(({ uri }) => uri === next.program)?.stacks ?? [];
  const stackNames = new Set(['', ...names, next.stack]);
  fill(programs, next.program, next.programs.map(({ name, uri }) => new Option(name, uri)));
  fill(stacks, next.stack, [...stackNames].map((name) => new Option(name || 'Any stack', name)));
  part('notes').replaceChildren(...next.notes.map((note) => Object.assign(element('li', '', note), { title: note })));
  void redraw();
}

function fill(select: HTMLSelectElement, value: string, options: HTMLOptionElement[]): void {
  select.replaceChildren(...options);
  select.value = value;
  select.hidden = options.length < 2;
}

async function redraw(): Promise<void> {
  const turn = ++drawings;
  part('viewport').ariaBusy = 'true';
  try {
    const layout = await layouter.layout(outline(tree, isOpen, measurer()));
    if (turn !== drawings) {
      return;
    }
    const focused = document.hasFocus() ? document.activeElement : null;
    const focusedNode = nodeAt(focused);
    boxes = draw(graph, layout, tree);
    viewport.resize({ width: layout.width ?? 0, height: layout.height ?? 0 });
    if (focused && focusedNode) {
      boxes.get(focusedNode)?.querySelector<HTMLElement>(`.${focused.className}`)?.focus();
    }
    search();
  } catch (error) {
    part('count').textContent = `The graph could not be drawn: ${String(error)}`;
  }
  part('viewport').ariaBusy = 'false';
}

function mark(name: string, elements: (Element | undefined)[]): void {
  graph.querySelectorAll(`.${name}`).forEach((marked) => marked.classList.remove(name));
  elements.forEach((marked) => marked?.classList.add(name));
}

/** Marks the resources that have every word of the query in their name or type. */
function search(): void {
  const words = find.value.toLowerCase().split(/\s+/).filter(Boolean);
  const all = [...tree.nodes.values()];
  matches = words.length > 0 ? all.filter(({ resource }) => words.every((word) => `${resource.name} ${resource.type}`.toLowerCase().includes(word))) : [];
  mark('match', matches.map(boxOf));
  mark('current', matches.filter((_, i) => i === current).map(boxOf));
  const total = `${all.length} ${all.length === 1 ? 'resource' : 'resources'}`;
  part('count').textContent = words.length > 0 ? `${matches.length} of ${total}` : total;
}

async function goToMatch(step: number): Promise<void> {
  current = (Math.max(current + step, -1) + matches.length) % (matches.length || 1);
  const node = matches[current];
  if (node) {
    ancestors(node).filter((ancestor) => !isOpen(ancestor)).forEach(toggle);
    await redraw();
    viewport.reveal(boxOf(node)?.firstElementChild ?? graph);
  }
}

/** Shows exactly what a resource depends on and what depends on it, which an arrow to a frame does not. */
function highlight({ target }: Event): void {
  const node = nodeAt(target);
  const id = node?.resource.id;
  mark('related', node ? [...node.dependencies, ...node.dependents].map(boxOf) : []);
  mark('active', [...graph.querySelectorAll('path')].filter(({ dataset }) => dataset.from === id || dataset.to === id));
}

function setAll(open: boolean): void {
  openByDefault = open;
  toggled.clear();
  void redraw();
}

graph.addEventListener('click', ({ target }) => {
  const node = nodeAt(target);
  if (node && (target as Element).closest('.toggle')) {
    toggle(node);
    void redraw();
  } else if (node) {
    send({ kind: 'open', id: node.resource.id });
  }
});
part('viewport').addEventListener('pointerover', highlight);
graph.addEventListener('focusin', highlight);
find.addEventListener('input', () => {
  current = -1;
  search();
});
find.addEventListener('keydown', ({ key, shiftKey }) => key === 'Enter' && void goToMatch(shiftKey ? -1 : 1));
programs.addEventListener('change', () => send({ kind: 'choose', program: programs.value, stack: '' }));
stacks.addEventListener('change', () => send({ kind: 'choose', program: scene?.program ?? '', stack: stacks.value }));
part('fold').addEventListener('click', () => setAll(false));
part('unfold').addEventListener('click', () => setAll(true));
part('in').addEventListener('click', () => viewport.zoom(1.25));
part('out').addEventListener('click', () => viewport.zoom(0.8));
part('fit').addEventListener('click', () => viewport.fit());
window.addEventListener('message', ({ data }: MessageEvent<Scene>) => receive(data));
send({ kind: 'ready' });
