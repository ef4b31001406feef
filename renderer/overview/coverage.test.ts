import { expect, test } from 'vitest';
import type { FileChange } from '#core/model/file.ts';
import type { Probe } from '#core/model/probe.ts';
import { coverageOf } from './coverage.ts';

function file(path: string, changes: Partial<FileChange> = {}): FileChange {
  const facts = { oldPath: null, added: 1, deleted: 0, binary: false, skipped: null, partial: false };
  return { path, status: 'modified', kind: 'text', role: 'source', ...facts, ...changes };
}

function probe(id: string, changes: Partial<Probe>): Probe {
  const facts = { why: '', gates: [], rules: [], files: [], reason: null, notAnalysed: [], durationMs: 1 };
  return { id, analyzer: id, status: 'ran', ...facts, ...changes };
}

test('a file counts as analysed only when every probe that planned it read it', () => {
  const files = [
    file('notes.md'),
    file('clean.ts'),
    file('half.ts'),
    file('broken.ts'),
    file('lock.json', { role: 'generated' }),
    file('gone.ts', { status: 'deleted' }),
  ];
  const probes = [
    probe('script', {
      files: ['clean.ts', 'half.ts', 'broken.ts'],
      notAnalysed: [{ path: 'broken.ts', reason: 'No parse' }],
    }),
    probe('structure', { status: 'timed-out', files: ['half.ts'] }),
    probe('prose', { status: 'skipped', files: ['notes.md'] }),
  ];
  expect(coverageOf({ files, probes })).toEqual({
    analysed: 1,
    unread: [
      { path: 'broken.ts', reason: 'No parse', isGap: true },
      { path: 'half.ts', reason: 'The structure probe did not finish', isGap: true },
      { path: 'notes.md', reason: 'No rules for this kind of file', isGap: false },
      { path: 'lock.json', reason: 'Generated', isGap: false },
    ],
  });
});
