import { CATEGORIES, type Finding, type Grade, LOCKING_RULE } from '../model/finding.ts';
import { type Condition, type Gate, type GateId, gatesOfCategory, worstResult } from '../model/gate.ts';
import type { Probe } from '../model/probe.ts';
import type { Report } from '../model/run.ts';
import { SECRET_RULE } from '../model/secret.ts';
import { allRan, noneBlocks, noSecretHolds } from './conditions.ts';
import { allAccepted, allPass, allTicked, signed } from './people.ts';

export type GateInput = Pick<Report, 'findings' | 'secrets' | 'probes' | 'team' | 'signOffs' | 'checklist'>;

const MIGRATION_RULES = new Set(['data/irreversible-migration', LOCKING_RULE]);

function probesOf(gate: GateId, { probes }: GateInput): Probe[] {
  return probes.filter((probe) => probe.gates.includes(gate));
}

function findingsOf(gate: GateId, { findings }: GateInput): Finding[] {
  const categories = new Set(CATEGORIES.filter((category) => gatesOfCategory(category).includes(gate)));
  return findings.filter(({ category }) => categories.has(category));
}

function probesRan(gate: GateId, input: GateInput): Condition {
  return allRan('probes-ran', 'Every planned probe ran', probesOf(gate, input));
}

function detectionsRan(input: GateInput): Condition {
  return allRan('detections-ran', 'Every regression detection ran', probesOf('regression-guard', input));
}

function defectConditions(input: GateInput): Condition[] {
  const graded: Record<Grade, Finding[]> = { S1: [], S2: [], S3: [] };
  const [breaches, migrations]: [Finding[], Finding[]] = [[], []];
  for (const finding of findingsOf('review-defects', input)) {
    const isBreach = finding.measure !== null;
    const isAboutMigration = MIGRATION_RULES.has(finding.rule);
    if (isBreach) breaches.push(finding);
    if (isAboutMigration) migrations.push(finding);
    // One that only waits for a person is not open, so it holds its own condition alone where it has one.
    if (finding.blocks || !(isBreach || isAboutMigration)) graded[finding.grade].push(finding);
  }
  return [
    noneBlocks('no-open-s1', 'No open S1 finding', graded.S1),
    noneBlocks('no-open-s2', 'No open S2 finding', graded.S2),
    probesRan('review-defects', input),
    noneBlocks('breaches-carried', 'No uncarried threshold breach', breaches),
    detectionsRan(input),
    noneBlocks('migrations-safe', 'No irreversible or locking migration', migrations),
  ];
}

function securityConditions(input: GateInput): Condition[] {
  const findings = findingsOf('security', input).filter(({ rule }) => rule !== SECRET_RULE);
  return [
    noSecretHolds('no-found-secrets', 'No secret is found', input.secrets, 'fail'),
    noSecretHolds('no-undecided-secrets', 'No secret candidate is undecided', input.secrets, 'waiting'),
    noneBlocks('no-security-findings', 'No open security or authorisation finding', findings),
    probesRan('security', input),
  ];
}

function readabilityConditions(input: GateInput): Condition[] {
  return [
    noneBlocks('no-readability-findings', 'No serious naming or debt finding', findingsOf('review-readability', input)),
    probesRan('review-readability', input),
  ];
}

function regressionConditions(input: GateInput): Condition[] {
  const detections = new Set(probesOf('regression-guard', input).map((probe) => probe.id));
  const matches = detections.size === 0 ? [] : input.findings.filter((finding) => detections.has(finding.probe));
  return [noneBlocks('no-regressions', 'No past bug is detected anew', matches), detectionsRan(input)];
}

function judgementConditions({ signOffs, checklist, team }: GateInput): Condition[] {
  const signOff = signed('reviewer-signed', 'A reviewer signed off this change', signOffs['review-judgement']);
  return team.isStrict ? [allTicked(checklist), signOff] : [signOff];
}

function gateOf(id: GateId, conditions: Condition[]): Gate {
  return { id, result: worstResult(conditions), conditions };
}

export function evaluateGates(input: GateInput): Gate[] {
  const others = [
    gateOf('review-defects', defectConditions(input)),
    gateOf('security', securityConditions(input)),
    gateOf('review-readability', readabilityConditions(input)),
    gateOf('regression-guard', regressionConditions(input)),
    gateOf('review-judgement', judgementConditions(input)),
  ];
  const leadSigned = signed('lead-signed', 'A lead signed off this change', input.signOffs.engineering);
  return [...others, gateOf('engineering', [allPass(others), allAccepted(input.findings), leadSigned])];
}
