// What the server adds to the Language Server Protocol.

import { type Location, NotificationType, type Range, RequestType, type WorkspaceEdit } from 'vscode-languageclient/node';
import type { Program, Resource } from './graph-messages';

/** The SDKs that a file uses, and those that it imports in vain. */
export interface Status {
  version: string;
  root: string;
  environment: string;
  packages: { name: string; version: string; path: string }[];
  missing: { import: string; message: string }[];
  usesPulumi: boolean;
  /** The text of `infra-lsp doctor`. */
  report: string;
}

export type FileStatus = Status & { uri: string };

/** Sent when the status of an open file changes. */
export const statusNotification = new NotificationType<FileStatus>('infraLsp/status');

/** A call that a migration left alone. */
export interface Skip {
  uri: string;
  range: Range;
  reason: string;
  message: string;
  advice: string;
}

export interface Migration {
  converted: number;
  files: number;
  skipped: Skip[];
  /** Why some files could not be migrated. The summary gives only the first. */
  errors: string[];
  summary: string;
  /** Present only in a preview. */
  edit?: WorkspaceEdit;
  /** Names a preview, to ask later whether it still holds. */
  plan?: string;
}

export interface Resources {
  programs: Program[];
  graph: { name: string; uri: string; resources: (Omit<Resource, 'place'> & { location: Location })[]; notes: string[] } | null;
  problems: { uri?: string; message: string }[];
}

/** Asks what a program would deploy. */
export const resourcesRequest = new RequestType<{ textDocument: { uri: string }; program: string; stack: string }, Resources | null, void>(
  'infraLsp/resources',
);

/**
 * The server's commands and their results. The language client registers these names with VS Code,
 * which is why the extension's own commands start with `infraLsp.` instead.
 */
export interface Commands {
  'infra-lsp.status': Status;
  'infra-lsp.migrateFile': Migration;
  'infra-lsp.migrateWorkspace': Migration;
  'infra-lsp.checkPlan': boolean;
}
