import type { Snapshot } from 'typescript/async';
import { memoize } from '#core/model/collections.ts';
import type { Compiler } from './compiler.ts';
import type { Owner, Programs, Workspace } from './programs.ts';
import { NO_TYPES, type Types } from './types.ts';

/** The types of one side of a change. Nothing is started or loaded before the first question. */
export class TypeSession {
  readonly #compiler: Compiler;
  readonly #workspace: Workspace;
  readonly #signal: AbortSignal;
  #loading: Promise<(path: string) => Types> | undefined;
  #programs: Programs | undefined;
  #stopListening: (() => void) | undefined;

  constructor(compiler: Compiler, workspace: Workspace, signal: AbortSignal) {
    this.#compiler = compiler;
    this.#workspace = workspace;
    this.#signal = signal;
  }

  get gaps(): string[] {
    return this.#programs?.gaps ?? [];
  }

  /** Null where no question was put. */
  async filesRead(): Promise<string[] | null> {
    return (await this.#programs?.filesRead()) ?? null;
  }

  about(path: string): Types {
    const loaded = async (): Promise<Types> => (await (this.#loading ??= this.#load()))(path);
    return {
      isLax: async () => (await loaded()).isLax(),
      kindsOf: async (node) => (await loaded()).kindsOf(node),
      asynchronyOf: async (node) => (await loaded()).asynchronyOf(node),
      isNumberList: async (node) => (await loaded()).isNumberList(node),
      calleeOf: async (call, file) => (await loaded()).calleeOf(call, file),
      declarationOf: async (node) => (await loaded()).declarationOf(node),
    };
  }

  /** Gives what the compiler still holds for this side. */
  end(): Snapshot[] {
    this.#stopListening?.();
    return this.#programs ? [this.#programs.snapshot] : [];
  }

  async #load(): Promise<(path: string) => Types> {
    this.#signal.throwIfAborted();
    const { api, connection } = this.#compiler.start();
    const cancel = (): void => connection.close();
    this.#signal.addEventListener('abort', cancel);
    this.#stopListening = () => this.#signal.removeEventListener('abort', cancel);
    const { tree, checkout } = this.#workspace;
    // Git lists the files while the compiler's client loads.
    const [{ loadPrograms }, { Answers }, client] = await Promise.all([
      import('./programs.ts'),
      import('./answers.ts'),
      api,
      tree.list(),
      checkout?.list(),
    ]);
    const programs = await loadPrograms(client, this.#workspace);
    this.#programs = programs;
    const answersOf = memoize(({ program, isLax }: Owner) => new Answers(programs, program, isLax));
    return memoize((path) => {
      const owner = programs.byPath.get(path);
      return owner ? answersOf(owner).about(path) : NO_TYPES;
    });
  }
}
