// The resources by parent, and the part of them that is in sight.

import type { Resource } from '../src/graph-messages';

export interface Node {
  resource: Resource;
  parent?: Node;
  children: Node[];
  /** How many resources are inside, at any depth. */
  size: number;
  dependencies: Node[];
  dependents: Node[];
}

export class Tree {
  readonly nodes = new Map<string, Node>();
  readonly roots: Node[] = [];

  constructor(resources: Resource[]) {
    for (const resource of resources) {
      const parent = resource.parent === undefined ? undefined : this.nodes.get(resource.parent);
      const node: Node = { resource, parent, children: [], size: 0, dependencies: [], dependents: [] };
      this.nodes.set(resource.id, node);
      (parent?.children ?? this.roots).push(node);
      ancestors(node).forEach((ancestor) => ancestor.size++);
    }
    for (const node of this.nodes.values()) {
      node.dependencies = node.resource.dependsOn.flatMap((id) => this.nodes.get(id) ?? []);
      node.dependencies.forEach((dependency) => dependency.dependents.push(node));
    }
  }

  /**
   * For each node, the siblings that it or something inside it depends on. Arrows join only siblings, so
   * each component can be laid out alone, which keeps a large graph quick and its arrows few.
   */
  arrows(): Map<Node, Set<Node>> {
    const arrows = new Map<Node, Set<Node>>();
    for (const node of this.nodes.values()) {
      const from = [...ancestors(node), node];
      for (const dependency of node.dependencies) {
        const to = [...ancestors(dependency), dependency];
        const fork = from.findIndex((step, i) => step !== to[i]);
        const [source, target] = [from[fork], to[fork]];
        if (source && target) {
          arrows.set(source, (arrows.get(source) ?? new Set<Node>()).add(target));
        }
      }
    }
    for (const [source, targets] of arrows) {
      if ((source.parent?.children ?? this.roots).length > crowded) {
        dropImplied(targets, arrows);
      }
    }
    return arrows;
  }
}

/** Among more siblings than this, an arrow is left out where others lead the same way. Long arrows cost a layout most. */
const crowded = 60;

/** Removes each of one node's targets that it reaches through another. */
function dropImplied(targets: Set<Node>, arrows: Map<Node, Set<Node>>): void {
  for (const target of [...targets]) {
    targets.delete(target);
    const reached = new Set(targets);
    for (const node of reached) {
      arrows.get(node)?.forEach((next) => reached.add(next));
    }
    if (!reached.has(target)) {
      targets.add(target);
    }
  }
}

/** From the top down. */
export function ancestors(node: Node): Node[] {
  return node.parent ? [...ancestors(node.parent), node.parent] : [];
}

/** What `infra-lsp resources` would remark on the resource. */
export function remarks({ doubt, kind, unknownParent }: Resource): string[] {
  return [doubt, remarkOfKind[kind], unknownParent && 'parent not known'].filter((remark) => typeof remark === 'string');
}

const remarkOfKind: Record<string, string | undefined> = { existing: 'existing', packaged: 'children not shown' };
