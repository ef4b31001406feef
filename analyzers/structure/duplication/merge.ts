import { overlaps } from '#core/model/file.ts';
import type { Place } from './match.ts';
import type { TokenStream } from './stream.ts';

/** Where some copies of a block run on further than the others, that is still one duplicate. */
export function mergeClones(clones: Place[][]): Place[][] {
  const kept: Place[][] = [];
  const known = new Map<TokenStream, { place: Place; clone: Place[] }[]>();
  const overlapping = (place: Place): { place: Place; clone: Place[] }[] =>
    known.get(place.stream)?.filter((other) => overlaps(other.place, place)) ?? [];

  for (const clone of clones) {
    const home = clone[0] && overlapping(clone[0])[0]?.clone;
    const hosts = new Map(
      clone.map((place) => [place, overlapping(place).find((other) => other.clone === home)?.place]),
    );
    const hasHostForEach = new Set([...hosts.values()].filter(Boolean)).size === clone.length;
    if (hasHostForEach) {
      lengthen(hosts);
    } else {
      kept.push(clone);
      for (const place of clone) known.set(place.stream, [...(known.get(place.stream) ?? []), { place, clone }]);
    }
  }
  return kept;
}

function lengthen(hosts: Map<Place, Place | undefined>): void {
  for (const [place, host] of hosts) {
    if (host && place.size > host.size) Object.assign(host, place, { partner: hosts.get(place.partner ?? place) });
  }
}
