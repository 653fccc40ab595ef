// Places the boxes and routes the arrows, with the Eclipse Layout Kernel on a thread of its own.

import ELK, { type ELK as Engine, type ElkNode } from 'elkjs/lib/elk-api';
import type { Node, Tree } from './tree';

/** The height of a resource's box, and of the heading of a component's frame. It agrees with graph.css. */
const headingHeight = 44;

const options = {
  'elk.algorithm': 'layered',
  'elk.direction': 'LEFT',
  'elk.padding': `[top=${headingHeight + 6},left=12,bottom=12,right=12]`,
  'elk.spacing.nodeNode': '14',
  'elk.spacing.componentComponent': '16',
  'elk.layered.spacing.nodeNodeBetweenLayers': '28',
  'elk.layered.spacing.edgeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
  'elk.layered.mergeEdges': 'true',
  'elk.layered.thoroughness': '2',
  'elk.aspectRatio': '1',
};

/** The input of a layout. Its nodes have the ids of their resources. */
export function outline(tree: Tree, isOpen: (node: Node) => boolean, widthOf: (node: Node) => number): ElkNode {
  const arrows = tree.arrows();
  let count = 0;
  const contents = (nodes: Node[]): Pick<ElkNode, 'children' | 'edges'> => ({
    children: nodes.map(box),
    edges: nodes.flatMap((source) =>
      [...(arrows.get(source) ?? [])].map((target) => ({ id: `arrow ${count++}`, sources: [source.resource.id], targets: [target.resource.id] })),
    ),
  });
  const box = (node: Node): ElkNode => {
    const { id } = node.resource;
    const width = widthOf(node);
    if (!isOpen(node)) {
      return { id, width, height: headingHeight };
    }
    const heading = { 'elk.nodeSize.constraints': 'MINIMUM_SIZE', 'elk.nodeSize.minimum': `(${width},${headingHeight})` };
    return { id, layoutOptions: { ...options, ...heading }, ...contents(node.children) };
  };
  return { id: 'graph', layoutOptions: { ...options, 'elk.padding': '[top=16,left=16,bottom=16,right=16]' }, ...contents(tree.roots) };
}

export class Layouter {
  private readonly script: Promise<string>;
  private engine?: Engine;
  private last?: { input: string; result: Promise<ElkNode>; done: boolean };

  /** A web view can start a worker only from a blob. */
  constructor(url: string) {
    this.script = fetch(url).then(async (response) => URL.createObjectURL(await response.blob()));
  }

  /** Most edits move nothing, and get the last result. A layout that another overtakes never resolves. */
  async layout(graph: ElkNode): Promise<ElkNode> {
    const workerUrl = await this.script;
    const input = JSON.stringify(graph);
    if (this.last?.input === input) {
      return this.last.result;
    }
    if (!this.engine || !this.last?.done) {
      this.engine?.terminateWorker();
      this.engine = new ELK({ workerUrl, algorithms: ['layered'] });
    }
    const run = { input, result: this.engine.layout(graph), done: false };
    this.last = run;
    return run.result.finally(() => (run.done = true));
  }
}
