import type { ChildProcess } from 'node:child_process';
import type * as vscode from 'vscode';
import {
  CloseAction,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
  RevealOutputChannelOn,
} from 'vscode-languageclient/node';
import { addFinish } from './completion';
import { section, type Settings } from './settings';

/** The names that a Pulumi YAML program can have besides Pulumi.yaml. Other tools have such files too. */
export const mainFiles = { scheme: 'file', pattern: '**/Main.{yaml,json}' };

/** The documents that the server is told about: programs, stack files and Pulumi.yaml. */
export const documents = [
  { scheme: 'file', language: 'python' },
  { scheme: 'file', pattern: '**/Pulumi.*.{yaml,yml}' },
  { scheme: 'file', pattern: '**/Pulumi.{yaml,yml}' },
  mainFiles,
];

/**
 * The connection to one server process. It neither restarts the process nor shows errors, because
 * the library would show up to three for one failure, none of them with a remedy.
 */
export class Client extends LanguageClient {
  constructor(child: ChildProcess, log: vscode.LogOutputChannel, settings: (scope?: vscode.Uri) => Settings) {
    super(section, 'infra-lsp', () => Promise.resolve(child), {
      documentSelector: documents,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: () => settings(),
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true, message: 'The connection closed.' }),
      },
      middleware: {
        provideCompletionItem: async (document, position, context, cancel, next) => {
          const line = document.lineAt(position).text;
          const list = await next(document, position, context, cancel);
          (Array.isArray(list) ? list : list?.items)?.forEach((item) => addFinish(item, line));
          return list;
        },
        workspace: {
          configuration: ({ items }) =>
            items.map(({ section: name, scopeUri }) =>
              name === section ? settings(scopeUri ? this.protocol2CodeConverter.asUri(scopeUri) : undefined) : null,
            ),
        },
      },
    });
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { infraLspStatus: true, infraLspSuggestValues: true };
  }
}
