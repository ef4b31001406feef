import type { SharedFacts } from '../history/runs.ts';
import type { SharedEntry } from '../model/approval.ts';
import { describeReason } from '../model/decision.ts';
import type { AnalysisContext, Analyzer } from '../review/analyzer.ts';
import { type Masker, maskDeep } from '../review/masking.ts';
import { keyOf } from '../review/pairing.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { decodeText } from '../text/decode.ts';
import { DECISIONS_FOLDER } from './folder.ts';
import type { SharedDecision } from './format.ts';
import { matcher, type Subjects } from './match.ts';

interface SharedFile {
  path: string;
  text: string;
  isAdded: boolean;
}

export interface Reading {
  analyzers: readonly Analyzer[];
  context: AnalysisContext;
  masker: Masker;
}

/** The base’s files count too, so that a change cannot delete or reword a refusal. */
async function readFiles({ head, headTree, baseTree, policyTree }: Snapshot): Promise<SharedFile[]> {
  const files = new Map<string, SharedFile>();
  for (const tree of head === null ? [baseTree, headTree] : [baseTree, policyTree, headTree]) {
    for (const { path, bytes } of await tree.filesAt(DECISIONS_FOLDER)) {
      const text = decodeText(bytes) ?? '';
      const key = keyOf(path, text);
      if (/\.json$/i.test(path) && !files.has(key)) files.set(key, { path, text, isAdded: tree === headTree });
    }
  }
  return [...files.values()];
}

function entryOf(path: string, decision: SharedDecision): SharedEntry {
  const { subject, action, by } = decision;
  const about =
    subject.type === 'change'
      ? subject.key.replace(/\/\w+$/, '')
      : `${subject.rule} at ${subject.file}:${subject.line}`;
  const reason = decision.writing?.what ?? describeReason(decision);
  return { path, summary: `${about}: ${action} by ${by.name}${reason && `. ${reason}`}` };
}

/** A decision about another file, or an earlier change, is simply not this run's business. */
function isExpected({ subject }: SharedDecision, { files }: Snapshot): boolean {
  return (
    subject.type === 'finding' && files.some(({ path, oldPath }) => path === subject.file || oldPath === subject.file)
  );
}

export interface SharedFolder {
  sound: (SharedFile & { decision: SharedDecision })[];
  /** A file that is malformed is noted, and grants nothing. */
  notes: string[];
}

export async function readSharedFolder(snapshot: Snapshot, masker: Masker): Promise<SharedFolder> {
  const files = await readFiles(snapshot);
  if (files.length === 0) return { sound: [], notes: [] };
  const { parseShared } = await import('./format.ts');
  const parsed = files.map((file) => ({ ...file, ...parseShared(file.text) }));
  const notes = parsed.flatMap((file) =>
    'problem' in file ? [`${file.path}:${file.line}: ${file.problem}. It grants nothing.`] : [],
  );
  const sound = parsed.filter((file) => 'decision' in file);
  for (const { decision } of sound) decision.writing &&= maskDeep(decision.writing, masker);
  return { sound, notes: maskDeep(notes, masker) };
}

/** Finds the subject in this run of each shared decision. */
export async function matchShared({ sound }: SharedFolder, subjects: Subjects, reading: Reading): Promise<SharedFacts> {
  const { context, masker } = reading;
  const shared: SharedFacts = { decisions: [], added: [], unmatched: [] };
  if (sound.length === 0) return shared;
  const subjectOf = await matcher(
    sound.map(({ decision }) => decision),
    subjects,
    reading,
  );
  for (const { path, isAdded, decision } of sound) {
    const { formatVersion: _version, reason, ...record } = decision;
    const subject = await subjectOf(decision);
    const entry = maskDeep(entryOf(path, decision), masker);
    if (isAdded) shared.added.push(entry);
    if (subject === null && (isAdded || isExpected(decision, context.snapshot))) shared.unmatched.push(entry);
    // The base's version of a decision comes first, and stands.
    if (subject !== null && !shared.decisions.some(({ id }) => id === record.id))
      shared.decisions.push({ ...record, subject, reason: masker.text(reason) });
  }
  return shared;
}
