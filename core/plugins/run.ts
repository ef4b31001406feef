import { join } from 'node:path';
import { messageOf } from '../model/errors.ts';
import { type CommandRecord, describeEnding } from '../model/evidence.ts';
import type { ProbeRecorder } from '../review/analyzer.ts';
import { withScratch } from '../snapshot/scratch.ts';
import { admit } from '../trust/trust.ts';
import type { Answer, Call, Codec, Job } from './codec.ts';
import { diffCodec } from './codecs/diff.ts';
import { dispatchCodec } from './codecs/dispatch.ts';
import { jsonCodec } from './codecs/json.ts';
import { sarifCodec } from './codecs/sarif.ts';
import { replyFindingOf } from './findings.ts';
import { invocationOf, POLICY_FOLDER } from './invocation.ts';
import type { PROTOCOLS } from './settings.ts';
import { supervise } from './supervisor.ts';
import { trustRequestOf } from './trust.ts';

const CODECS: Record<(typeof PROTOCOLS)[number], Codec> = {
  diff: diffCodec,
  json: jsonCodec,
  dispatch: dispatchCodec,
  sarif: sarifCodec,
};

type Outcome = Answer & { isTimedOut?: boolean };

async function interpret(record: CommandRecord, codec: Codec, call: Call): Promise<Outcome> {
  if (record.ending === 'timed-out') {
    const advice = 'Set its `timeout`, or GATEHOUSE_ANALYZER_TIMEOUT, to give it longer.';
    return { error: `It ${describeEnding(record)}. ${advice}`, isTimedOut: true };
  }
  if (record.ending !== 'exited') return { error: `It ${describeEnding(record)}.` };
  return codec.read(record, call).catch((error: unknown) => {
    const exit =
      record.exitStatus === 0 || messageOf(error).includes(describeEnding(record))
        ? ''
        : ` It ${describeEnding(record)}.`;
    return { error: `analyzer output invalid: ${messageOf(error).replace(/\.$/, '')}.${exit}` };
  });
}

async function ask(call: Call, recorder: ProbeRecorder): Promise<Outcome> {
  const { protocol = 'diff', install = '' } = call.plugin.manifest;
  const invocation = invocationOf(call);
  if ('missing' in invocation) return { skipped: `\`${invocation.missing}\` is not installed. ${install}`.trim() };
  const { args, input } = await CODECS[protocol].request(call);
  const record = await supervise({ ...invocation, args: [...invocation.args, ...args], input });
  recorder.attach(record);
  return interpret(record, CODECS[protocol], call);
}

async function carryOut(job: Job, recorder: ProbeRecorder): Promise<Outcome> {
  const { source, manifest, policyFiles, fault } = job.plugin;
  if (fault !== null) return { error: fault };
  const isOfChangedFiles = manifest.checkout === 'changed';
  if (isOfChangedFiles && job.files.every(({ partial }) => partial))
    return { skipped: 'It reads whole files, and only the patch’s hunks are known.' };
  const target = await job.snapshot.privateCheckout(isOfChangedFiles ? 'changed' : 'head');
  const files = [...policyFiles, ...(source.kind === 'repository' ? source.folder : [])];
  return withScratch(
    files.map(({ path, bytes, isExecutable }) => [join(POLICY_FOLDER, path), bytes, isExecutable ? 0o700 : 0o600]),
    (scratch) => ask({ ...job, target, scratch }, recorder),
  );
}

function recordOutcome(outcome: Outcome, { plugin, snapshot, files }: Job, recorder: ProbeRecorder): void {
  const name = outcome.name ?? plugin.id;
  for (const evidence of outcome.evidence ?? []) recorder.attach(evidence);
  if ('error' in outcome) {
    recorder.replied({ name, error: outcome.error });
    return recorder.end(outcome.isTimedOut ? 'timed-out' : 'failed', outcome.error);
  }
  if ('skipped' in outcome) {
    recorder.replied({ name, skipped: outcome.skipped });
    return recorder.end('skipped', outcome.skipped);
  }
  const ignored = new Set(snapshot.files.filter(({ role }) => role === 'ignored').map(({ path }) => path));
  const observations = outcome.observations.filter(({ file }) => !ignored.has(file));
  recorder.observe(observations);
  recorder.replied({ name, version: outcome.version, findings: observations.map(replyFindingOf) });
  for (const { path, skipped } of plugin.manifest.files ? files : []) if (skipped) recorder.notAnalysed(path, skipped);
}

export async function runPlugin(job: Job, recorder: ProbeRecorder): Promise<void> {
  const request = await trustRequestOf(job.plugin, job.snapshot);
  if (request && !admit(request, job, recorder)) return recorder.replied({ name: job.plugin.id, error: 'not trusted' });
  const outcome = await carryOut(job, recorder).catch((error: unknown) => {
    job.signal.throwIfAborted();
    return { error: messageOf(error) };
  });
  recordOutcome(outcome, job, recorder);
}
