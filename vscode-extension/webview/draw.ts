// Turns a layout into elements. Text of the program goes in only as text nodes and attribute values.

import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api';
import { type Node, remarks, type Tree } from './tree';

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Element | string)[]
): HTMLElementTagNameMap[Tag] {
  const result = document.createElement(tag);
  result.className = className;
  result.append(...children);
  return result;
}

/** "aws:s3/bucket:Bucket" is "aws:s3:Bucket" for short. */
function shortType(type: string): string {
  return type.replace(/\/([^:/]+)(?=:([^:]+)$)/, (part, file: string, name: string) => (file.toLowerCase() === name.toLowerCase() ? '' : part));
}

function subtitle({ resource }: Node): string {
  return [shortType(resource.type), ...remarks(resource)].join(' · ');
}

/** Returns a function that gives the width of a node's box. A longer text is cut off, and is whole in the tooltip. */
export function measurer(): (node: Node) => number {
  const context = document.createElement('canvas').getContext('2d');
  const { fontFamily } = getComputedStyle(document.body);
  const width = (font: string, text: string): number => {
    if (!context) {
      return Infinity;
    }
    context.font = `${font} ${fontFamily}`;
    return context.measureText(text).width;
  };
  return (node) => {
    const text = Math.max(width('600 13px', node.resource.name), width('11px', subtitle(node)));
    return Math.min(Math.ceil((text + 22) / 10) * 10, 320) + (node.size > 0 ? 50 : 0);
  };
}

/** Draws into `root`, and returns the box of each node in sight. */
export function draw(root: HTMLElement, layout: ElkNode, tree: Tree): Map<Node, HTMLElement> {
  const boxes = new Map<Node, HTMLElement>();
  const contents = ({ children = [], edges = [] }: ElkNode): Element[] => [
    ...(edges.length > 0 ? [arrows(edges)] : []),
    ...children.flatMap((placed) => {
      const node = tree.nodes.get(placed.id);
      if (!node) {
        return [];
      }
      const open = Boolean(placed.children?.length);
      const box = element('div', 'box', heading(node, open), ...contents(placed));
      box.classList.toggle('frame', open);
      box.classList.toggle('folded', node.size > 0 && !open);
      box.classList.toggle('uncertain', Boolean(node.resource.doubt));
      box.dataset.id = placed.id;
      const { x = 0, y = 0, width = 0, height = 0 } = placed;
      Object.assign(box.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
      boxes.set(node, box);
      return box;
    }),
  ];
  root.replaceChildren(...contents(layout));
  return boxes;
}

function heading(node: Node, open: boolean): HTMLElement {
  const { name, type, place } = node.resource;
  const label = element('button', 'label', element('span', 'name', name), element('span', 'type', subtitle(node)));
  const needs = node.dependencies.map(({ resource }) => resource.name).join(', ');
  label.title = [name, type, remarks(node.resource).join(', '), needs && `Depends on ${needs}`, place].filter(Boolean).join('\n');
  if (node.size === 0) {
    return element('div', 'heading', label);
  }
  const toggle = element('button', 'toggle', `${open ? '▾' : '▸'} ${node.size}`);
  toggle.ariaLabel = toggle.title = `${open ? 'Fold' : 'Unfold'} ${name}`;
  toggle.ariaExpanded = String(open);
  return element('div', 'heading', toggle, label);
}

function arrows(edges: ElkExtendedEdge[]): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.ariaHidden = 'true';
  for (const { sections = [], sources, targets } of edges) {
    for (const { startPoint, bendPoints = [], endPoint } of sections) {
      const points = [startPoint, ...bendPoints, endPoint];
      const back = (points.at(-2)?.x ?? 0) < endPoint.x ? -6 : 6; // An arrow arrives level.
      const path = document.createElementNS(namespace, 'path');
      path.setAttribute('d', `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}m${back} -4l${-back} 4l${back} 4`);
      Object.assign(path.dataset, { from: sources[0], to: targets[0] });
      svg.append(path);
    }
  }
  return svg;
}
