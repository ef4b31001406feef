import { join } from 'node:path';
import { type Comparison, overlayOf } from './comparison.ts';
import { makeScratch, removeScratch } from './scratch.ts';
import type { CheckoutPart } from './snapshot.ts';
import type { Side, Store } from './store.ts';

/** A snapshot's private checkouts. They hold values that are not masked. */
export class PrivateCheckouts {
  readonly #store: Store | null;
  readonly #comparison: Comparison;
  readonly #made = new Map<string, Promise<string>>();
  #scratch: Promise<string> | undefined;

  constructor(store: Store | null, comparison: Comparison) {
    this.#store = store;
    this.#comparison = comparison;
  }

  get(part: CheckoutPart, copy?: string, leftOut: readonly string[] = []): Promise<string> {
    const name = copy === undefined ? part : `${part}-${copy}`;
    const folder = this.#made.get(name) ?? this.#make(part, name, leftOut);
    this.#made.set(name, folder);
    return folder;
  }

  async remove(): Promise<void> {
    await Promise.allSettled(this.#made.values());
    const [scratch] = await Promise.allSettled([this.#scratch]);
    if (scratch.status === 'fulfilled' && scratch.value) await removeScratch(scratch.value);
  }

  /** A file of which only a patch's hunks are known is left out, since a tool would take its gaps for real. */
  #sideOf(part: CheckoutPart, leftOut: readonly string[]): Side {
    const { changes } = this.#comparison;
    const side = part === 'changed' ? { commit: null, overlay: overlayOf(changes) } : this.#comparison[part];
    const sketches = changes.flatMap(({ partialEdits, before, after }) => (partialEdits ? [before, after] : []));
    const gaps = [...sketches.flatMap((version) => version?.path ?? []), ...leftOut].map(
      (path) => [path, null] as const,
    );
    return { commit: side.commit, overlay: new Map([...(side.overlay ?? []), ...gaps]) };
  }

  async #make(part: CheckoutPart, name: string, leftOut: readonly string[]): Promise<string> {
    const [scratch, { writeCheckout }] = await Promise.all([
      (this.#scratch ??= makeScratch()),
      import('./write-checkout.ts'),
    ]);
    const folder = join(scratch, name);
    await writeCheckout(this.#store, this.#sideOf(part, leftOut), folder);
    return folder;
  }
}
