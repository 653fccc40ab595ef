// What the extension and the page of the resource graph tell each other.

export interface Resource {
  id: string;
  type: string;
  name: string;
  kind: string;
  doubt?: string;
  /** An id. A parent comes before its children. */
  parent?: string;
  unknownParent?: boolean;
  dependsOn: string[];
  /** Its file and line, for the user to read. */
  place: string;
}

export interface Program {
  name: string;
  uri: string;
  stacks: string[];
}

/** Everything that the page shows. */
export interface Scene {
  programs: Program[];
  /** The URI of the program, and the stack's name or "". */
  program: string;
  stack: string;
  resources: Resource[];
  /** Why resources may be missing. */
  notes: string[];
}

export type PageMessage = { kind: 'ready' } | { kind: 'open'; id: string } | { kind: 'choose'; program: string; stack: string };
