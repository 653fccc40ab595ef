import * as vscode from 'vscode';
import { DidChangeConfigurationNotification, ExecuteCommandRequest } from 'vscode-languageclient/node';
import type { Client } from './client';
import { cannotStart, crashed, type Failure, keepsCrashing } from './failure';
import type { Interpreter } from './interpreter';
import { tell } from './messages';
import { type Commands, type FileStatus, statusNotification } from './protocol';
import { Session } from './session';
import { serverProgram, serverSettings } from './settings';

/** The server stays off after this many crashes within this many milliseconds. */
const crashLimit = { count: 3, within: 180_000 };

/** Keeps a server running with the current settings, and says once when it cannot. */
export class Server {
  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly statusReceived = new vscode.EventEmitter<FileStatus>();
  private session?: Session;
  /** The program last tried; unset until something needs the server. */
  private command?: string;
  /** Starts and stops run one after another. */
  private queue = Promise.resolve();
  private crashes: number[] = [];

  /** Why the server is off, if it is. */
  failure?: Failure;
  /** Fires when a server starts or fails; what the previous one said no longer holds. */
  readonly onDidChangeState = this.stateChanged.event;
  readonly onStatus = this.statusReceived.event;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly interpreter: Interpreter,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Starts the server unless that has been tried. */
  start(): void {
    if (this.command === undefined) {
      void this.restart();
    }
  }

  restart(): Promise<void> {
    this.crashes = [];
    return this.replace();
  }

  stop(): Promise<void> {
    return (this.queue = this.queue.then(() => this.close()));
  }

  /** Applies the current settings. Only another program needs another process. */
  async configure(): Promise<void> {
    if (this.command !== undefined && this.command !== serverProgram(this.extension).command) {
      return this.restart();
    }
    // The server answers by asking for each folder's settings. One that has just died asks at its next start.
    const client = await this.running();
    await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null }).catch(() => undefined);
  }

  /** The running server's client, for a command of the user's. If there is none, the user has been told why. */
  async client(): Promise<Client | undefined> {
    const known = this.failure;
    this.start();
    await this.queue;
    if (known && known === this.failure) {
      tell('Error', known.message, ...known.remedies);
    }
    return this.session?.client;
  }

  /** The running server's client, for work that the user has not just asked for. */
  async running(): Promise<Client | undefined> {
    await this.queue;
    return this.session?.client;
  }

  private replace(): Promise<void> {
    this.command = serverProgram(this.extension).command;
    return (this.queue = this.stop().then(() => this.open()));
  }

  private async open(): Promise<void> {
    const program = serverProgram(this.extension);
    this.log.info(`Starting ${program.command}`);
    void this.interpreter.connect();
    this.setFailure(undefined);
    try {
      const session = new Session(program, this.log, (scope) => serverSettings(this.interpreter, scope));
      session.client.onNotification(statusNotification, (status) => this.statusReceived.fire(status));
      await session.start();
      this.session = session;
      void session.ended.then((how) => this.handleExit(session, how));
    } catch (error) {
      this.setFailure(cannotStart(program, error));
    }
  }

  private async close(): Promise<void> {
    const session = this.session;
    this.session = undefined;
    await session?.stop();
  }

  private async handleExit(session: Session, how: string): Promise<void> {
    if (session !== this.session) {
      return; // It was asked to.
    }
    this.log.error(`The server ended with ${how}.`);
    const now = Date.now();
    this.crashes.push(now);
    if (this.crashes.filter((time) => now - time < crashLimit.within).length >= crashLimit.count) {
      await this.stop();
      this.setFailure(keepsCrashing(how));
      return;
    }
    const first = this.crashes.length === 1;
    await this.replace();
    if (first && !this.failure) {
      const { message, remedies } = crashed(how);
      tell('Warning', message, ...remedies);
    }
  }

  private setFailure(failure: Failure | undefined): void {
    this.failure = failure;
    this.stateChanged.fire();
    if (failure) {
      this.log.error(failure.message);
      tell('Error', failure.message, ...failure.remedies);
    }
  }
}

/** Runs one of the server's commands. */
export async function execute<Name extends keyof Commands>(
  client: Client,
  command: Name,
  args: unknown[],
  options: { workDoneToken?: string; cancel?: vscode.CancellationToken } = {},
): Promise<Commands[Name]> {
  const params = { command, arguments: args, workDoneToken: options.workDoneToken };
  return (await client.sendRequest(ExecuteCommandRequest.type, params, options.cancel)) as Commands[Name];
}
